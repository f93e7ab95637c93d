"""What the simulation is doing, as far as the hands need to know."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import exp, inf

import numpy as np

from kluster3d.model.commands import CARRY_HEIGHT
from kluster3d.model.geometry import MM, Pose, Vec2
from kluster3d.model.history import Tally
from kluster3d.model.snapshot import Snapshot

_IN_HAND_BELOW = 45 * MM  # lower than this, the fingers are always on the stone
_LOWERING_SPEED = 0.45  # m/s
# The simulation carries a stone well clear of the field, which from a chair is level with the eye.
_TRUE_BELOW = 36 * MM  # lower than this, a stone is always shown where it is
_HIGHEST_SHOWN = 54 * MM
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

    def carried_low(self) -> "Activity":
        """Gives the same, with any stone that is carried high brought down to just above the others."""
        snapshot = self.snapshot
        if snapshot.held is not None:
            held_pose = _lowered(snapshot.stones[snapshot.held])
            snapshot = replace(snapshot, stones={**snapshot.stones, snapshot.held: held_pose})
        tasks = {
            seat: replace(task, pose=task.pose and _lowered(task.pose)) for seat, task in self.tasks.items()
        }
        return Activity(snapshot, self.tally, tasks)

    def is_like(self, other: "Activity") -> bool:
        mine = self.snapshot
        theirs = other.snapshot
        return (self.tasks, self.tally, mine.held, mine.stones) == (
            other.tasks,
            other.tally,
            theirs.held,
            theirs.stones,
        ) and np.array_equal(mine.cord, theirs.cord)


def shown_height(height: float) -> float:
    """Gives the height at which a hand that carries low shows a stone."""
    if height <= _TRUE_BELOW:
        return height
    room = _HIGHEST_SHOWN - _TRUE_BELOW
    return _HIGHEST_SHOWN - room * exp((_TRUE_BELOW - height) / room)


def _lowered(pose: Pose) -> Pose:
    x, y, z = pose.position
    return Pose((x, y, shown_height(z)), pose.orientation)
