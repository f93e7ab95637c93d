"""A window's end of the engine. It imports no physics, and waits for no reply."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from typing import Any, Protocol

from kluster3d.engine.frames import Frame
from kluster3d.engine.intents import Intent, NextFrame, OpenTable
from kluster3d.engine.queries import Answered, Asked, Query, Result
from kluster3d.runtime.child_main import GRACE_S
from kluster3d.runtime.child_process import ChildProcess, ProcessLostError
from kluster3d.text import current_language

Request = OpenTable | Intent | NextFrame | Asked
Reply = Frame | Answered


class Link(Protocol):
    """To an engine, wherever it runs. `send` and `receive` raise ProcessLostError once it has gone."""

    def send(self, request: Request, /) -> None: ...
    def receive(self, timeout_s: float, /) -> Reply | None: ...
    def close(self, patience_s: float, /) -> None: ...


def engine_process() -> Link:
    return ChildProcess("kluster3d.engine.server:serve")


class EngineClient:
    """A lost engine takes its table and its open queries with it. The next request starts another."""

    def __init__(self, connect: Callable[[], Link] = engine_process) -> None:
        self._connect = connect
        self._link: Link | None = None
        self._numbers = count(1)
        self.last_table_id = 0
        self._open_queries: dict[int, Future[Any]] = {}
        self.frames: list[Frame] = []  # that have come, for the table to take
        self.losses: list[ProcessLostError] = []

    def new_table_id(self) -> int:
        self.last_table_id = next(self._numbers)
        return self.last_table_id

    def send(self, request: Request) -> None:
        try:
            self._link = self._link or self._connect()
            self._link.send(request)
        except ProcessLostError as error:
            self._lose(error)

    def ask(self, query: Query[Result]) -> Future[Result]:
        number = next(self._numbers)
        future = Future[Result]()
        self._open_queries[number] = future
        self.send(Asked(number, query, current_language()))
        return future

    def poll(self) -> None:
        """Take in whatever has come."""
        try:
            while self._link and (reply := self._link.receive(0)):
                if isinstance(reply, Frame):
                    self.frames.append(reply)
                elif reply.error:
                    self._open_queries.pop(reply.number).set_exception(reply.error)
                else:
                    self._open_queries.pop(reply.number).set_result(reply.result)
        except ProcessLostError as error:
            self._lose(error)

    def close(self) -> None:
        """This waits for the last save."""
        if self._link:
            self._link.close(GRACE_S)
            self._link = None

    def _lose(self, cause: ProcessLostError) -> None:
        self._link = None
        self.losses.append(cause)
        while self._open_queries:
            self._open_queries.popitem()[1].set_exception(ProcessLostError(f"the engine stopped: {cause}"))
