"""This package is the command line. Heavy imports wait for the command that needs them."""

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

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main() -> None:
    """Run the command. A failure is told in one line, with status 2 for bad input and 1 for anything else."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal cannot show is no reason to fail
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            from kluster3d.cli.commands import program

            load_cpp_runtime()
            with warnings.catch_warnings(action="always", category=MeshWarning):
                warnings.showwarning = _show_warning
                program(prog_name="kluster3d")
        finally:
            _flush(sys.stdout)
    except BadInputError as error:
        _fail(str(error), 2)
    except KlusterError as error:
        _fail(str(error), 1)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        sys.exit(1)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            _fail_unexpectedly(error)
        _fail(f"cannot write {error.filename or 'the output'} ({error.strerror}); make room", 1)
    except Exception as error:
        _fail_unexpectedly(error)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"kluster3d: warning: {message}", file=sys.stderr)


def _flush(stream: TextIO | None) -> None:
    """Flush a stream. What cannot be written is dropped, or Python would complain again as it exits."""
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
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
