"""A position while it is being edited, with what is needed to undo each change."""

from dataclasses import dataclass, replace
from math import dist

import numpy as np

from kluster3d.formats.scene import GAME_STONES, GameSection
from kluster3d.model.geometry import Floats, Vec2, vec2
from kluster3d.model.levels import BOT_PREFIX, Level
from kluster3d.model.loop import loop_length
from kluster3d.model.tracing import TracedStone, Tracing
from kluster3d.rules.deal import even_sizes
from kluster3d.text import tr

_GRABBED_WITHIN_MM = 13


@dataclass(frozen=True)
class Opponents:
    """The player has the first seat."""

    players: int = 2
    hand_sizes: tuple[int, ...] | None = None  # Until they are given, the stones left are shared evenly.
    to_move: int = 0
    level: Level | None = "thumb"  # of the others, who are people if it is None

    def sizes(self, stones_down: int) -> tuple[int, ...]:
        return self.hand_sizes or tuple(
            even_sizes(max(self.players, GAME_STONES - stones_down), self.players)
        )

    def names(self) -> list[str]:
        return [tr("You"), *(tr("Player {number}", number=seat + 1) for seat in range(1, self.players))]

    def game(self, stones_down: int) -> GameSection:
        others = self.names()[1:]
        players = (
            tr("Player {number}", number=1),
            *(BOT_PREFIX + self.level if self.level else name for name in others),
        )
        return GameSection(
            players=players, hand_sizes=self.sizes(stones_down), first=self.to_move, grip="real"
        )


class Edits:
    def __init__(self, tracing: Tracing, seating: Opponents) -> None:
        self.tracing = tracing
        self.seating = seating
        self.picture_scale = 1.0  # by which the photograph has been stretched
        self.chosen: int | None = None  # the index of a stone
        self._history = [(tracing, 1.0)]

    @property
    def game(self) -> GameSection:
        return self.seating.game(len(self.tracing.stones))

    @property
    def cord_length_mm(self) -> float:
        return loop_length(np.array(self.tracing.cord_mm)) if self.tracing.cord_mm else 0.0

    def remember(self) -> None:
        """End one step of undoing."""
        if self._history[-1] != (now := (self.tracing, self.picture_scale)):
            self._history.append(now)

    def undo(self) -> None:
        self.remember()
        self._history = self._history[:-1] or self._history
        self.tracing, self.picture_scale = self._history[-1]
        self.chosen = None

    def stone_at(self, at_mm: Vec2) -> int | None:
        distances = {index: dist(stone.at_mm, at_mm) for index, stone in enumerate(self.tracing.stones)}
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest is not None and distances[nearest] < _GRABBED_WITHIN_MM else None

    def add_stone(self, at_mm: Vec2) -> None:
        self.chosen = len(self.tracing.stones)
        self.tracing = replace(self.tracing, stones=(*self.tracing.stones, TracedStone(at_mm)))

    def put_chosen(self, stone: TracedStone | None) -> None:
        """Change the chosen stone, which is then no longer in doubt, or with None, remove it."""
        assert self.chosen is not None
        stones = list(self.tracing.stones)
        stones[self.chosen : self.chosen + 1] = [replace(stone, is_doubtful=False)] if stone else []
        self.tracing = replace(self.tracing, stones=tuple(stones))
        if not stone:
            self.chosen = None

    def put_cord(self, points_mm: Floats) -> None:
        self.tracing = replace(self.tracing, cord_mm=tuple(map(vec2, points_mm)))

    def resize_cord(self, length_mm: float) -> None:
        cord = np.array(self.tracing.cord_mm)
        middle = cord.mean(axis=0)
        self.put_cord(middle + (cord - middle) * length_mm / self.cord_length_mm)

    def rescale(self, cord_length_mm: float) -> None:
        """Stretch the photograph and all that is on it, so that the loop has that length."""
        factor = cord_length_mm / self.cord_length_mm
        stones = tuple(replace(stone, at_mm=vec2(stone.at_mm, factor)) for stone in self.tracing.stones)
        self.tracing = Tracing(tuple(vec2(point, factor) for point in self.tracing.cord_mm), stones)
        self.picture_scale *= factor
