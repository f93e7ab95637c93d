"""The parent starts a child process, talks to it and ends it here. `child_main.py` is the child's end."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

from kluster3d.model.errors import KlusterError
from kluster3d.runtime.child_main import LOGGED_ERROR_STATUS, run
from kluster3d.runtime.error_log import log_file
from kluster3d.text.translation import tr

_EXIT_PATIENCE_S = 1


class ProcessLostError(KlusterError):
    """A child could not start, or has ended."""


class ProcessFailedError(ProcessLostError):
    """A child has ended on an unexpected error, which it has logged."""


class ChildProcess:
    def __init__(self, main: str) -> None:
        """Start a process that calls a function with its `Parent`.

        `main` names the function as "module:function", so that only the child imports it.
        """
        context = multiprocessing.get_context("spawn")  # a fork would share the window and the threads' locks
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=run, args=(main, theirs), daemon=True)
        try:
            with theirs, _without_the_users_program():
                self._process.start()
        except OSError as error:
            raise ProcessLostError(f"its process cannot start ({error.strerror})") from None

    @property
    def ended(self) -> bool:
        return not self._process.is_alive()

    def send(self, message: object) -> None:
        try:
            self._pipe.send(message)
        except OSError:
            raise self._lost() from None

    def receive(self, timeout_s: float | None = None) -> Any:
        """Return the child's next message, or None if nothing has come within the time."""
        try:
            return self._pipe.recv() if self._pipe.poll(timeout_s) else None
        except (OSError, EOFError):
            raise self._lost() from None

    def close(self, patience_s: float = 0.0) -> None:
        """Give the child some time to finish. Then kill it, with any processes that it has started."""
        self._pipe.close()
        self._process.join(patience_s)
        if sys.platform != "win32" and self._process.pid and not self.ended:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()

    def _lost(self) -> ProcessLostError:
        self.close(_EXIT_PATIENCE_S)  # for its own status, not that of our kill
        status = self._process.exitcode or 0
        if status == LOGGED_ERROR_STATUS:
            return ProcessFailedError(tr("an unexpected error, which is logged in {path}", path=log_file()))
        how = f"with status {status}" if status >= 0 else f"by signal {-status}"
        return ProcessLostError(f"its process ended {how}")


@contextmanager
def _without_the_users_program() -> Iterator[None]:
    """Hide the user's script and its folder from a child that is starting.

    Otherwise the child would run the script again, and take a stray random.py for the library's.
    """
    main = sys.modules["__main__"]
    had_safe_path = "PYTHONSAFEPATH" in os.environ
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not had_safe_path:
            os.environ.pop("PYTHONSAFEPATH", None)
