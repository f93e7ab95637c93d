"""A position, as the tactics see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kluster3d.game.record import Record
from kluster3d.model.geometry import Pose
from kluster3d.model.table import Layout
from kluster3d.physics.magnets import update_loads
from kluster3d.physics.records import ASLEEP
from kluster3d.physics.state import StoneStates
from kluster3d.stones.shape import Stone


@dataclass(frozen=True, eq=False)
class Situation:
    stones: Sequence[Stone]
    layout: Layout
    friction: float

    @staticmethod
    def of(record: Record, layout: Layout | None = None) -> "Situation":
        return Situation(record.setup.stones, layout or record.end.layout, record.setup.table.friction)

    def with_stone(self, stone: int, pose: Pose) -> "Situation":
        return replace(self, layout=replace(self.layout, stones={**self.layout.stones, stone: pose}))

    def states(self, extra: Sequence[Stone] = ()) -> StoneStates:
        """A record for each stone on the table, in order, with its load. Those of `extra` follow, absent."""
        states = StoneStates([*(self.stones[stone] for stone in self.layout.stones), *extra])
        for index, pose in enumerate(self.layout.stones.values()):
            states.enter(index, pose, ASLEEP)
        update_loads(states.records, True)
        return states
