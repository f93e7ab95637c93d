"""A position, as the tactics see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kluster3d.model.geometry import Pose
from kluster3d.model.table import Layout, Table
from kluster3d.physics.state import StoneStates, lying_states
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Stone


@dataclass(frozen=True, eq=False)
class StillTable:
    stones: Sequence[Stone]
    layout: Layout
    table: Table

    @staticmethod
    def of(record: GameRecord, layout: Layout | None = None) -> "StillTable":
        return StillTable(record.setup.stones, layout or record.end.layout, record.setup.table)

    def with_stone(self, stone: int, pose: Pose) -> "StillTable":
        return replace(self, layout=replace(self.layout, stones={**self.layout.stones, stone: pose}))

    def states(self, extra: Sequence[Stone] = ()) -> StoneStates:
        """A record for each stone on the table, in order, with its load. Those of `extra` follow, absent."""
        stones = [*(self.stones[stone] for stone in self.layout.stones), *extra]
        return lying_states(stones, dict(enumerate(self.layout.stones.values())))
