"""Keeps the answer to a changing query up to date, so that the picture never waits."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from kluster3d.engine.client import EngineClient
from kluster3d.engine.queries import Query
from kluster3d.model.errors import KlusterError

Shown = TypeVar("Shown")


class LatestAnswer(Generic[Shown]):
    """Queries that come while the engine is busy with one are skipped, except the last."""

    def __init__(self, engine: EngineClient, convert: Callable[[Any], Shown] = lambda answer: answer) -> None:
        self._engine = engine
        self._convert = convert
        self._asked: object = None
        self._waiting: Future[object] | None = None
        self.answer: Shown | None = None
        self.is_current = False

    def ask(self, query: Query[object]) -> Shown | None:
        """Call it each frame. Returns the newest answer, which may be to an earlier query."""
        if self._waiting and self._waiting.done():
            try:
                self.answer = self._convert(self._waiting.result())
            except KlusterError:  # the engine was lost
                self._asked = None
            self._waiting = None
        if not self._waiting and query != self._asked:
            self._asked = query
            self._waiting = self._engine.ask(query)
        self.is_current = not self._waiting
        return self.answer
