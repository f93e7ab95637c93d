"""The engine itself, and the loop of its process."""

import gc
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter

from kluster3d.engine.client import Reply, Request
from kluster3d.engine.frames import Notice
from kluster3d.engine.intents import NextFrame, OpenTable
from kluster3d.engine.queries import Answered, Asked, CloseTable
from kluster3d.engine.query_handlers import answer
from kluster3d.engine.session import GameSession
from kluster3d.model.errors import KlusterError
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.child_main import Parent
from kluster3d.runtime.error_log import log_error
from kluster3d.text import use_language

_MOST_WORK_S = 0.012  # before a frame is sent, so that a big collapse is seen as it goes
_QUERY_THREADS = 4
_THREAD_TURN_S = 0.001  # with Python's 5 ms, a frame would wait long behind a thinking bot


class Engine:
    """`reply` is called from any thread."""

    def __init__(
        self,
        reply: Callable[[Reply], None],
        now: Callable[[], float] = perf_counter,
        most_work_s: float = _MOST_WORK_S,
    ) -> None:
        self._reply = reply
        self._now = now
        self._most_work_s = most_work_s
        self._threads = ThreadPoolExecutor(_QUERY_THREADS)
        self.session: GameSession | None = None

    def handle(self, request: Request) -> None:
        match request:
            case Asked(number, CloseTable(table_id)):
                is_open = self.session and self.session.id == table_id
                self._reply(Answered(number, self.close_table() if is_open else []))
            case Asked(_, query, language):
                use_language(language)
                work = partial(self._answer, request, self.session.record if self.session else None)
                if query.writes:
                    work()
                else:
                    self._threads.submit(work)
            case OpenTable():
                self.close_table()
                self.session = GameSession(request, self._now)
            case NextFrame():
                if self.session:
                    self.session.tick()
                    self.session.run(self._most_work_s)
                    self._reply(self.session.frame())
            case intent if self.session:
                self.session.apply(intent)

    def close_table(self) -> list[Notice]:
        if not self.session:
            return []
        notices = self.session.close()
        self.session = None
        gc.collect()  # a session holds much memory in few objects, which Python is in no hurry to free
        return notices

    def _answer(self, asked: Asked, record: GameRecord | None) -> None:
        try:
            self._reply(Answered(asked.number, answer(asked.query, record)))
        except KlusterError as error:
            self._reply(Answered(asked.number, error=error))
        except Exception as error:
            log_error(error)  # some answers are never read
            self._reply(Answered(asked.number, error=RuntimeError(traceback.format_exc())))


def serve(parent: Parent) -> None:
    sys.setswitchinterval(_THREAD_TURN_S)
    engine = Engine(parent.send)
    try:
        while True:
            is_behind = engine.session and engine.session.is_behind
            if request := parent.receive(wait=not is_behind):
                engine.handle(request)
            elif engine.session:
                engine.session.run(_MOST_WORK_S / 4)
    except EOFError:
        engine.close_table()
        raise
