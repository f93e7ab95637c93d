"""Arguments in, messages out. Heavy imports wait for the command that needs them."""

import errno
import io
import os
import sys
import traceback
import warnings
from contextlib import suppress
from typing import NoReturn, TextIO

from kluster3d.model.errors import BadInputError, KlusterError, MeshWarning
from kluster3d.runtime.system import load_cpp_runtime, show_alert, was_double_clicked

_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show is no reason to fail
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            from kluster3d.cli.commands import program

            load_cpp_runtime()
            with warnings.catch_warnings(action="always", category=MeshWarning):
                warnings.showwarning = lambda message, *_, **__: print(
                    f"kluster3d: warning: {message}", file=sys.stderr
                )
                program(prog_name="kluster3d")
        finally:
            _flush(sys.stdout)
    except KlusterError as error:
        _fail(str(error), 2 if isinstance(error, BadInputError) else 1)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        sys.exit(1)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            _fail_unexpectedly(error)
        _fail(f"cannot write {error.filename or 'the output'} ({error.strerror}); make room", 1)
    except Exception as error:
        _fail_unexpectedly(error)


def _flush(stream: TextIO | None) -> None:
    """Python flushes again as it exits, and would complain again, so what cannot be written is dropped."""
    try:
        if stream:
            stream.flush()
    except OSError:
        assert stream
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _fail_unexpectedly(error: Exception) -> NoReturn:
    """Log an error that is a fault of the program's own, and say where the log is."""
    from kluster3d.runtime.error_log import report_of

    report = report_of(error)
    with suppress(OSError):
        traceback.print_exception(error)
    _fail(report, 1)


def _fail(message: str, status: int) -> NoReturn:
    """Tell the user, in a box if there is no terminal, and exit with that status."""
    with suppress(OSError):  # stderr may be on the same full disk
        try:
            print(f"kluster3d: {message}", file=sys.stderr)
        finally:
            _flush(sys.stderr)
    if was_double_clicked():
        show_alert(message)
    sys.exit(status)
