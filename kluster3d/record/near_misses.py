"""Clean turns in which a stone on the table crept and stopped."""

from dataclasses import dataclass
from math import dist

from kluster3d.model.commands import Pinch
from kluster3d.model.geometry import MM
from kluster3d.model.history import Turn
from kluster3d.record.game_record import GameRecord

_SEEN_FROM = 0.5 * MM


@dataclass(frozen=True)
class NearMiss:
    stone: int
    travel: float


def near_miss_in(turn: Turn) -> NearMiss | None:
    """Of the stone that went furthest. One that the cord may have pushed does not count."""
    if turn.faults or any(isinstance(command, Pinch) for _, command in turn.commands):
        return None
    before = turn.start.layout.stones
    after = turn.end.layout.stones
    misses = [NearMiss(s, dist(before[s].position, after[s].position)) for s in before if s in after]
    return max((miss for miss in misses if miss.travel > _SEEN_FROM), key=lambda m: m.travel, default=None)


def closest_call(record: GameRecord) -> tuple[int, float] | None:
    """The clean turn that left its stone nearest to another, and how far apart their centres were."""
    calls = []
    for index, turn in enumerate(record.turns):
        poses = turn.end.layout.stones
        if not turn.faults and turn.placed in poses:
            own = poses[turn.placed].position
            calls += [(index, dist(own, pose.position)) for s, pose in poses.items() if s != turn.placed]
    return min(calls, key=lambda call: call[1], default=None)
