"""Each player's stones, which lie face to face in stacks at their seat."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, cos, hypot, pi, sin, sqrt

import numpy as np

from kluster3d.look.motion.obstacles import MeshOf, radius_of, surface_points
from kluster3d.look.motion.seats import FOR_AN_ONLOOKER, Seating, cord_reach
from kluster3d.model.geometry import MM, Floats, Pose, Quat, Vec2, quat, turned
from kluster3d.model.history import Hand
from kluster3d.model.random_stream import RandomStream
from kluster3d.stones.mesh import Mesh

Stack = tuple[int, ...]
_ABREAST = {1: 3, 2: 2, 3: 1, 4: 1}  # stacks, by the number of players; any more lie behind
_LONGEST = 92 * MM
_END_TO_END = 112 * MM
_FROM_CORD = 34 * MM
_NEAREST_CORD = 16 * MM
_FINGER_ROOM = 22 * MM
_ASKEW = 0.13  # rad
_BEFORE_THE_CHEST = 0.6  # rad round the cord from a seat, which stacks that lie aside leave free
_CELL = 1.2 * MM


@dataclass(frozen=True)
class Stacks:
    """A stone keeps its place for as long as it is its player's, even while it is held."""

    mesh_of: MeshOf
    by_seat: tuple[tuple[Stack, ...], ...]
    reaches: tuple[float, ...]  # of the cord before each seat
    seating: Seating
    radius: float = 12 * MM  # of the largest stone

    @classmethod
    def dealt(
        cls, mesh_of: MeshOf, hands: Sequence[Hand], cord: Floats, seating: Seating = FOR_AN_ONLOOKER
    ) -> "Stacks":
        by_seat = []
        for hand in hands:
            count = max(1, min(len(hand), ceil(_length(mesh_of, hand) / _LONGEST)))
            by_seat.append(tuple(tuple(part.tolist()) for part in np.array_split(np.array(hand, int), count)))
        reaches = tuple(_reach(cord, bearing, seating) for bearing in seating.bearings(len(hands)))
        radius = max((radius_of(mesh_of(stone)) for hand in hands for stone in hand), default=cls.radius)
        return cls(mesh_of, tuple(by_seat), reaches, seating, radius)

    @property
    def bearings(self) -> list[float]:
        """The bearing of each seat from the middle of the table."""
        return self.seating.bearings(len(self.by_seat))

    def holding(self, hands: Sequence[Hand]) -> "Stacks":
        """Stones that a player has gained join the shortest stack together, as far as it has room."""
        by_seat = []
        for hand, old in zip(hands, self.by_seat, strict=True):
            stacks = [tuple(stone for stone in stack if stone in hand) for stack in old]
            growing = None
            for stone in sorted(set(hand).difference(*stacks)):
                if growing is None or not self._has_room(stacks[growing], stone):
                    growing = min(range(len(stacks)), key=lambda index: len(stacks[index]))
                if not self._has_room(stacks[growing], stone):
                    stacks, growing = [*stacks, ()], len(stacks)
                stacks[growing] += (stone,)
            by_seat.append(tuple(stacks))
        return replace(self, by_seat=tuple(by_seat))

    def clear_of(self, cord: Floats, just: bool = False) -> "Stacks":
        """They only ever move outwards, and so stay put for most of a game. `just` is for a moving cord."""
        reaches = []
        for bearing, old in zip(self.bearings, self.reaches, strict=True):
            new = _reach(cord, bearing, self.seating)
            pushed = max(old, new - _FROM_CORD + _NEAREST_CORD)
            reaches.append(pushed if just or new < old + 15 * MM else new)
        return replace(self, reaches=tuple(reaches))

    def poses(self, absent: Collection[int] = ()) -> dict[int, Pose]:
        """A stack closes up where a stone is `absent`."""
        poses: dict[int, Pose] = {}
        for seat, stacks in enumerate(self.by_seat):
            for index, stack in enumerate(stacks):
                present = tuple(stone for stone in stack if stone not in absent)
                poses |= _laid(self.mesh_of, present, *self._place(seat, index))
        return poses

    def depth(self, seat: int) -> float:
        """How far beyond the cord the seat's stacks reach."""
        rows = ceil(len(self.by_seat[seat]) / _ABREAST[len(self.by_seat)]) if self.by_seat else 1
        return _FROM_CORD + rows * (2 * self.radius + _FINGER_ROOM) - _FINGER_ROOM

    def label_point(self, seat: int) -> Vec2:
        """Gives a spot just behind the seat's first stack."""
        (x, y), _ = self._place(seat, 0)
        further = 1 + 4 * self.radius / hypot(x, y)
        return x * further, y * further

    def _has_room(self, stack: Stack, stone: int) -> bool:
        return not stack or _length(self.mesh_of, (*stack, stone)) <= _LONGEST

    def _place(self, seat: int, index: int) -> tuple[Vec2, float]:
        """Gives a stack's middle and its heading."""
        abreast = _ABREAST[len(self.by_seat)]
        row, column = divmod(index, abreast)
        out = self.reaches[seat] + _FROM_CORD + self.radius + row * (2 * self.radius + _FINGER_ROOM)
        if self.seating.stacks_aside:
            round_the_cord = _BEFORE_THE_CHEST + (column + 0.5) * _END_TO_END / out
        else:
            round_the_cord = ((0,), (-0.5, 0.5), (0, -1, 1))[abreast - 1][column] * _END_TO_END / out
        bearing = self.bearings[seat] + round_the_cord
        askew = _ASKEW * sin(2.4 * index + 4 * seat + 1)
        return (out * cos(bearing), out * sin(bearing)), bearing + pi / 2 + askew


def _reach(cord: Floats, bearing: float, seating: Seating) -> float:
    """Gives how far from the middle the cord lies, before a seat and where its stacks are."""
    reach = cord_reach(cord, bearing)
    if seating.stacks_aside:
        return max(reach, cord_reach(cord, bearing + 2 * _BEFORE_THE_CHEST))
    return reach


def _length(mesh_of: MeshOf, stones: Sequence[int]) -> float:
    return sum(float(np.ptp(surface_points(mesh_of(stone))[:, 2])) for stone in stones)


@lru_cache(maxsize=64)
def _laid(mesh_of: MeshOf, stack: Stack, middle: Vec2, heading: float) -> dict[int, Pose]:
    steps = (_spacing(mesh_of(a), mesh_of(b)) for a, b in pairwise(stack))
    places = [0.0, *accumulate(steps)]
    poses = {}
    s, c = sin(heading / 2), cos(heading / 2)
    for stone, place in zip(stack, places, strict=False):
        (x, y, z, w), aside, height = _on_edge(mesh_of(stone))
        along = place - places[-1] / 2
        at = (
            middle[0] + along * cos(heading) - aside * sin(heading),
            middle[1] + along * sin(heading) + aside * cos(heading),
        )
        poses[stone] = Pose((*at, height), (c * x - s * y, c * y + s * x, c * z + s * w, c * w - s * z))
    return poses


@lru_cache(maxsize=256)
def _on_edge(mesh: Mesh) -> tuple[Quat, float, float]:
    """Its turn with north along x and its centre lowest; how far it lies out of line; its centre's height."""
    points = surface_points(mesh)
    rolls = np.linspace(0, 2 * pi, 90, endpoint=False)
    depths = (points[:, :2] @ np.array([np.cos(rolls), -np.sin(rolls)])).max(axis=0)
    half = float(rolls[depths.argmin()]) / 2
    orientation = quat(np.array([sin(half), cos(half), sin(half), cos(half)]) * sqrt(0.5))
    aside = RandomStream("aside", round(radius_of(mesh), 7)).between(-1.1, 1.1) * MM
    return orientation, aside, -float(turned(mesh.vertices, orientation)[:, 2].min())


@lru_cache(maxsize=256)
def _faces(mesh: Mesh) -> dict[complex, tuple[float, float]]:
    """Seen along its stack: in each small square, where it begins and ends."""
    orientation, aside, height = _on_edge(mesh)
    points = turned(surface_points(mesh), orientation) + np.array((0, aside, height))
    points = points[points[:, 0].argsort()]
    cells = (np.floor(points[:, 1:] / _CELL) @ (1, 1j)).tolist()
    along = points[:, 0].tolist()
    ends = dict(zip(cells, along, strict=True))
    return {cell: (start, ends[cell]) for cell, start in zip(cells[::-1], along[::-1], strict=True)}


@lru_cache(maxsize=1024)
def _spacing(first: Mesh, second: Mesh) -> float:
    """Between their centres, when they touch."""
    behind = _faces(first)
    ahead = _faces(second)
    overlaps = (behind[cell][1] - ahead[cell][0] for cell in behind.keys() & ahead.keys())
    return max(overlaps, default=radius_of(first) + radius_of(second))
