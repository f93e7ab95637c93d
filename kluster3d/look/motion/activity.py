"""What the simulation is doing, as far as the hands need to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

import numpy as np

from kluster3d.model.commands import CARRY_HEIGHT
from kluster3d.model.geometry import MM, Pose, Vec2
from kluster3d.model.history import Tally
from kluster3d.model.snapshot import Snapshot

_IN_HAND_BELOW = 45 * MM
_LOWERING_SPEED = 0.45  # lower than this, a stone is always shown where it is
LOWERING_S = (CARRY_HEIGHT - _IN_HAND_BELOW) / _LOWERING_SPEED


@dataclass(frozen=True)
class Task:
    """What one player's hand is wanted for. The simulation's own hand appears there with no travel."""

    stone: int | None = None
    pose: Pose | None = None
    cord_at: Vec2 | None = None
    load: float = 0.0  # on the stone, in its own weights
    due_s: float = inf  # the hand must be there by then
    begun: bool = True  # a recording also tells what is about to begin

    @property
    def held(self) -> dict[int, Pose]:
        return {self.stone: self.pose} if self.pose and self.stone is not None else {}

    @property
    def is_overdue(self) -> bool:
        return self.begun and not self.due_s


@dataclass(frozen=True, eq=False)
class Activity:
    snapshot: Snapshot
    tally: Tally | None
    tasks: Mapping[int, Task] = field(default_factory=dict)  # by seat

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        tally: Tally | None,
        cord_at: Vec2 | None = None,
        load: float = 0.0,
        due_s: float = inf,
    ) -> "Activity":
        """With the mover's task alone."""
        pose = None if snapshot.held is None else snapshot.stones[snapshot.held]
        if pose and pose.position[2] < CARRY_HEIGHT - 3 * MM:
            due_s = max(0.0, pose.position[2] - _IN_HAND_BELOW) / _LOWERING_SPEED
        task = Task(snapshot.held, pose, cord_at, load, due_s)
        return cls(snapshot, tally, {tally.to_play if tally else 0: task} if pose or cord_at else {})

    def is_like(self, other: "Activity") -> bool:
        mine = self.snapshot
        theirs = other.snapshot
        return (self.tasks, self.tally, mine.held, mine.stones) == (
            other.tasks,
            other.tally,
            theirs.held,
            theirs.stones,
        ) and np.array_equal(mine.cord, theirs.cord)
