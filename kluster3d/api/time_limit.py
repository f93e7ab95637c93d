"""A limit on the time that a user's own player takes, where it runs in the caller's process."""

import ctypes
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from queue import SimpleQueue
from threading import Event, Thread, current_thread, main_thread
from typing import Any, TypeVar

from kluster3d.model.errors import BadInputError

Result = TypeVar("Result")

MOVE_SECONDS = 60.0
_LONGEST_S = 1e6  # timers overflow on much more
_REPEAT_S = 0.1


class Overdue(BaseException):
    """Not an Exception, so that the player's own handlers let it through."""


def checked_limit(move_seconds: float | None) -> float | None:
    """None is no limit."""
    if move_seconds is not None and not (isinstance(move_seconds, int | float) and move_seconds >= 0):
        raise BadInputError(f"a move's time limit is in seconds, or 0 for none; not {move_seconds!r}")
    return move_seconds if move_seconds and move_seconds < _LONGEST_S else None


class TimeLimit:
    """Work stays on the main thread, to which a player may be tied, if a signal can interrupt it there.

    Otherwise it all runs on one thread that can be abandoned. An executor's would be joined at exit.
    """

    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = Thread(target=copy_context().run, args=(self._serve,), daemon=True)

    def run(self, work: Callable[[], Result]) -> Result:
        """Or raise Overdue."""
        if self.seconds is None:
            return work()
        if sys.platform != "win32" and current_thread() is main_thread():
            return _interrupted_after(self.seconds, work)
        if not self._thread.ident:
            self._thread.start()
        result: Future[Result] = Future()
        self._jobs.put((work, result))
        try:
            if not wait([result], self.seconds).done:
                raise Overdue
        finally:
            if not result.done():  # this stops a loop in Python, which would slow the program for good
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))
        return result.result()

    def close(self) -> None:
        self._jobs.put(None)

    def _serve(self) -> None:
        for work, result in iter(self._jobs.get, None):
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)


def _interrupted_after(seconds: float, work: Callable[[], Result]) -> Result:
    """By SIGURG, which nothing else heeds. A player may be using the alarm to time itself."""
    finished = Event()
    overdue = Event()
    working = True

    def interrupt(*_: object) -> None:
        if working and overdue.is_set():
            raise Overdue

    def watch() -> None:
        while not finished.wait(_REPEAT_S if overdue.is_set() else seconds):
            overdue.set()
            signal.pthread_kill(main_thread().ident or 0, signal.SIGURG)

    earlier = signal.signal(signal.SIGURG, interrupt)
    try:
        Thread(target=watch, daemon=True).start()
        result = work()
    finally:
        working = False
        finished.set()
        signal.signal(signal.SIGURG, earlier or signal.SIG_DFL)
    if overdue.is_set():  # it swallowed the interruption, so its answer would depend on the machine's speed
        raise Overdue
    return result
