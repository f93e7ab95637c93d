"""This code runs in a child process, which `child_process.py` starts from the parent."""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import sleep
from typing import Any

from kluster3d.runtime.error_log import log_error

GRACE_S = 3.0  # after the parent has gone, to finish a save
LOGGED_ERROR_STATUS = 70  # sysexits.h's status for an error in the program itself


class Parent:
    """This is the child's link to its parent.

    What the parent sends is read at once, on a thread, so that it never waits for a busy child.
    """

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._sending = Lock()
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    def receive(self, wait: bool = True) -> Any:
        """Return the next message, or None if nothing has come. Raise EOFError once the parent has gone."""
        try:
            return pickle.loads(self._inbox.get(wait))
        except Empty:
            return None

    def send(self, message: object) -> None:
        """Send a message to the parent. Any thread may call this."""
        with self._sending, suppress(OSError):
            self._pipe.send(message)

    def _listen(self) -> None:
        """Read messages until the pipe closes, and then end the process.

        The pipe closes however the parent ends, even by a kill.
        """
        with suppress(OSError, EOFError):
            while True:
                self._inbox.put(self._pipe.recv_bytes())
        self._inbox.put(b"")  # Unpickling no bytes raises EOFError in `receive`.
        sleep(GRACE_S)
        os._exit(0)


def run(main: str, pipe: Connection) -> None:
    """Run the child's function, and end the process with a status that says how it went."""
    if sys.platform == "win32":  # Ctrl-C is the parent's to answer
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()
    multiprocessing.current_process().daemon = False  # it may start processes of its own
    parent = Parent(pipe)
    try:
        resolve_name(main)(parent)
    except EOFError:
        os._exit(0)  # with no wait for threads
    except BaseException as error:
        traceback.print_exc()
        if log_error(error):
            os._exit(LOGGED_ERROR_STATUS)
    os._exit(1)
