"""What one hand has in it, and what it does next."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import dist

from kluster3d.look.motion.activity import Task
from kluster3d.look.motion.obstacles import MeshOf, Poses, radius_of
from kluster3d.model.geometry import MM, Pose, Vec2

_LINGER_S = 0.8  # a fault lies where it fell, for all to see
_MOST_CLUMPS = 4
_FREE_ABOVE = 48 * MM  # from there a stone can go into the palm, which frees the fingers for the cord


class Doing(Enum):
    LEAVE = auto()
    FETCH = auto()  # an empty hand goes for stones
    HOLD = auto()  # it brings the stone to where the simulation has it, and follows
    PAUSE = auto()
    COLLECT = auto()  # it touches its stones to a further clump, which then hangs from them
    STOW = auto()
    CORD = auto()


# An errand takes this long, and so much longer for each metre.
_TIMES_S = {
    Doing.LEAVE: (0.45, 0.7),
    Doing.FETCH: (0.33, 0.6),
    Doing.HOLD: (0.30, 0.7),
    Doing.PAUSE: (1e-3, 0),
    Doing.COLLECT: (0.28, 0.8),
    Doing.STOW: (0.42, 0.9),
    Doing.CORD: (0.2, 0.6),
}
USUAL_S = 0.45


@dataclass(frozen=True)
class Errand:
    doing: Doing = Doing.LEAVE
    stones: tuple[int, ...] = ()  # those that it goes for, with the one to pinch first

    @property
    def more_before_task(self) -> int:
        """How many errands lie between this one and a task, apart from gathering."""
        return {Doing.HOLD: 0, Doing.CORD: 0, Doing.FETCH: 1, Doing.STOW: 2}.get(self.doing, 3)

    def duration_s(self, distance: float) -> float:
        least_s, per_metre_s = _TIMES_S[self.doing]
        return least_s + per_metre_s * distance


@dataclass(frozen=True)
class Handful:
    """The stones that are one hand's business."""

    carried: Poses = field(default_factory=dict)  # the pinched one first
    clumps: tuple[Poses, ...] = ()  # out of play, and yet to be gathered
    lingering_s: float = 0.0

    @property
    def waiting(self) -> tuple[Poses, ...]:
        """The stones of a fault that are still where it left them."""
        return (self.carried, *self.clumps) if self.lingering_s else self.clumps

    def with_taken(self, taken: Poses, mesh_of: MeshOf, origin: Vec2) -> "Handful":
        """Clumps are gathered from the furthest from `origin` to the nearest."""
        carried = self.carried
        clumps = list(self.clumps)
        for clump in _clumps({**carried, **taken}, mesh_of):
            if clump.keys() & carried.keys():
                carried = {**carried, **clump}
            else:
                clumps.append(dict(sorted(clump.items(), key=lambda item: _grip_rank(item[1], clump))))
        clumps.sort(key=lambda clump: -dist(next(iter(clump.values())).position[:2], origin))
        return Handful(carried, tuple(clumps[:_MOST_CLUMPS]), _LINGER_S if clumps else _LINGER_S / 2)

    def without(self, stones: Container[int]) -> "Handful":
        clumps = ({s: pose for s, pose in clump.items() if s not in stones} for clump in self.clumps)
        carried = {stone: pose for stone, pose in self.carried.items() if stone not in stones}
        return replace(self, carried=carried, clumps=tuple(filter(None, clumps)))

    def errand(self, task: Task | None) -> Errand:
        wanted = () if task is None or task.stone is None else (task.stone,)
        clump = tuple(self.clumps[0]) if self.clumps else ()
        if clump and not self.carried:
            return Errand(Doing.FETCH, clump) if clump == wanted or not self.lingering_s else Errand()
        if self.carried and (clump or tuple(self.carried) != wanted):
            if self.lingering_s:
                return Errand(Doing.PAUSE)
            return Errand(Doing.COLLECT, clump) if clump else Errand(Doing.STOW)
        ready = task and (task.begun or self.carried or not wanted)  # given time, it first palms its stone
        if task and ready and task.cord_at and (not task.pose or task.pose.position[2] > _FREE_ABOVE):
            return Errand(Doing.CORD)
        return Errand(Doing.HOLD if self.carried else Doing.FETCH, wanted) if wanted else Errand()


def _clumps(poses: Poses, mesh_of: MeshOf) -> list[dict[int, Pose]]:
    def touch(a: int, b: int) -> bool:
        return dist(poses[a].position, poses[b].position) < radius_of(mesh_of(a)) + radius_of(mesh_of(b))

    clumps: list[list[int]] = []
    for stone in poses:
        met = [clump for clump in clumps if any(touch(stone, other) for other in clump)]
        clumps = [*(clump for clump in clumps if clump not in met), [*(s for c in met for s in c), stone]]
    return [{stone: poses[stone] for stone in clump} for clump in clumps]


def _grip_rank(pose: Pose, clump: Poses) -> float:
    """The best stone to pinch is high up and near the middle."""
    spread = sum(dist(pose.position, other.position) for other in clump.values()) / len(clump)
    return 0.4 * spread - pose.position[2]
