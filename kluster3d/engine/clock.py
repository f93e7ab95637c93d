"""How many beats are due. Their size never changes, so a slow machine slows the game instead."""

from collections.abc import Callable

from kluster3d.model.table import BEAT_S

_MOST_CATCH_UP_S = 0.15


class BeatClock:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._read_at = now()
        self._speed = 1.0
        self._owed_s = 0.0

    @property
    def beat_is_due(self) -> bool:
        return self._owed_s >= BEAT_S

    def tick(self, haste: float = 1) -> float:
        """Returns the real time that has passed."""
        before = self._read_at
        self._read_at = self._now()
        elapsed_s = min(self._read_at - before, _MOST_CATCH_UP_S)
        self._owed_s = min(self._owed_s + elapsed_s * self._speed * haste, _MOST_CATCH_UP_S)
        return elapsed_s

    def count_beat(self) -> None:
        self._owed_s -= BEAT_S

    def drop_due_beats(self) -> None:
        self._owed_s = 0.0

    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self._read_at = self._now()

    def step(self) -> None:
        self._speed = 0.0
        self._owed_s = BEAT_S
