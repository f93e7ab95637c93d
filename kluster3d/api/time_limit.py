"""This limits the time that a user's own player takes, where it runs in the caller's process.

Python has no one way to stop a function, so there are two, each on a documented interface.

- On the main thread of a POSIX system, a signal interrupts the player (`signal.pthread_kill`). Only a signal
  also breaks into a sleep or a wait, and the player stays on the main thread, to which it may be tied. The
  signal is SIGURG, which is ignored by default, because a player may be using SIGALRM to time itself.
- Python runs signal handlers only on the main thread, and Windows has no `pthread_kill`. Elsewhere the player
  therefore runs on a thread that the caller can abandon. `PyThreadState_SetAsyncExc`, of Python's stable C
  API, then ends that thread, since an endless loop on it would slow the program for good.
"""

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
_REPEAT_S = 0.1  # between interruptions, for a player that swallows one


class Overdue(BaseException):
    """The time is up. This is no Exception, so that the player's own handlers let it through."""


def checked_limit(move_seconds: float | None) -> float | None:
    """Return a limit in seconds, or None for no limit. Refuse anything but a number from 0 up."""
    if move_seconds is not None and not (isinstance(move_seconds, int | float) and move_seconds >= 0):
        raise BadInputError(f"a move's time limit is in seconds, or 0 for none; not {move_seconds!r}")
    return move_seconds if move_seconds and move_seconds < _LONGEST_S else None


class TimeLimit:
    """A time limit runs one piece of work after another, and stops any that takes too long.

    Work that cannot stay on the main thread all runs on one daemon thread. An executor's thread would not do,
    since it is joined at exit.
    """

    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = Thread(target=copy_context().run, args=(self._serve,), daemon=True)

    def run(self, work: Callable[[], Result]) -> Result:
        """Return what the work returns, or raise Overdue if it takes too long."""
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
            if not result.done():
                _raise_exit_in(self._thread)
        return result.result()

    def close(self) -> None:
        self._jobs.put(None)

    def _serve(self) -> None:
        for work, result in iter(self._jobs.get, None):
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)


def _raise_exit_in(thread: Thread) -> None:
    """Make a thread raise SystemExit as soon as it next runs Python code."""
    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))


def _interrupted_after(seconds: float, work: Callable[[], Result]) -> Result:
    """Run the work on the main thread, and have a signal raise Overdue in it once the time is up."""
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
