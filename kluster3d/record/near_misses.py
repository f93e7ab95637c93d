"""A near miss is a clean turn in which a stone on the table crept and stopped."""

from dataclasses import dataclass
from math import dist

from kluster3d.model.commands import Pinch
from kluster3d.model.geometry import MM
from kluster3d.model.history import Turn
from kluster3d.record.game_record import GameRecord

_SEEN_FROM = 0.5 * MM  # the least travel that a player notices


@dataclass(frozen=True)
class NearMiss:
    stone: int
    travel: float


def near_miss_in(turn: Turn) -> NearMiss | None:
    """Return the stone that crept furthest in a clean turn, unless the cord may have pushed it."""
    if turn.faults or any(isinstance(command, Pinch) for _, command in turn.commands):
        return None
    before = turn.start.layout.stones
    after = turn.end.layout.stones
    stayed = [stone for stone in before if stone in after]
    misses = [NearMiss(stone, dist(before[stone].position, after[stone].position)) for stone in stayed]
    seen = [miss for miss in misses if miss.travel > _SEEN_FROM]
    return max(seen, key=lambda miss: miss.travel, default=None)


def closest_call(record: GameRecord) -> tuple[int, float] | None:
    """Return the clean turn that left its stone nearest to another, and how far apart their centres were."""
    calls = []
    for index, turn in enumerate(record.turns):
        poses = turn.end.layout.stones
        if not turn.faults and turn.placed in poses:
            own = poses[turn.placed].position
            others = [pose.position for stone, pose in poses.items() if stone != turn.placed]
            calls += [(index, dist(own, other)) for other in others]
    return min(calls, key=lambda call: call[1], default=None)
