"""The things that a hand touches or keeps clear of, as points on their surfaces."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache

import numpy as np

from kluster3d.look.cord import knot_spheres
from kluster3d.look.cord.shape import Places, as_places
from kluster3d.model.geometry import MM, Floats, Pose
from kluster3d.model.table import CORD_RADIUS
from kluster3d.stones.mesh import Mesh

MeshOf = Callable[[int], Mesh]
Poses = Mapping[int, Pose]
_POINTS_A_RADIUS = 11  # so a fingertip sinks less than 0.1 mm between them
_CORD_REACH = CORD_RADIUS + 0.4 * MM  # with its kinks
_SKIRT = 4.0  # a ball that is about to meet a stone starts over it, this steeply


@lru_cache(maxsize=256)
def surface_points(mesh: Mesh) -> Floats:
    """Evenly spread, however large or small the triangles. The furthest from the middle comes first."""
    spacing = np.linalg.norm(mesh.vertices, axis=1).max() / _POINTS_A_RADIUS
    corners = mesh.vertices[mesh.coarse_faces]
    cuts = np.ceil(np.linalg.norm(corners - corners[:, [1, 2, 0]], axis=2).max(axis=1) / spacing).astype(int)
    found = [mesh.vertices]
    for count in np.unique(cuts[cuts > 1]).tolist():
        a, b = np.triu_indices(count + 1)
        found.append((np.column_stack([a, b - a, count - b]) / count @ corners[cuts == count]).reshape(-1, 3))
    points = np.concatenate(found)
    points = points[np.argsort(-np.einsum("ij,ij->i", points, points), kind="stable")]
    cells = np.floor(points / spacing) @ (1, 64, 64**2)
    return np.asarray(points[np.sort(np.unique(cells, return_index=True)[1])])


@lru_cache(maxsize=128)
def posed_points(mesh: Mesh, pose: Pose) -> Floats:
    return pose.carry(surface_points(mesh))


@lru_cache(maxsize=256)
def radius_of(mesh: Mesh) -> float:
    return float(np.linalg.norm(surface_points(mesh)[0]))


@lru_cache(maxsize=512)
def _bounds(mesh: Mesh, pose: Pose) -> tuple[float, ...]:
    return *pose.position, radius_of(mesh), float(posed_points(mesh, pose)[:, 2].max())


def points_of(mesh_of: MeshOf, poses: Poses) -> Floats:
    return np.concatenate([posed_points(mesh_of(stone), pose) for stone, pose in poses.items()])


class Obstacles:
    """The table, the cord and some stones."""

    def __init__(self, mesh_of: MeshOf, poses: Poses, cord: Floats) -> None:
        self.mesh_of = mesh_of
        self.poses = poses
        self.cord = cord

    @cached_property
    def bounds(self) -> Floats:
        """For each stone, then each ball of the knot: its centre, its radius and the height of its top."""
        stones = [_bounds(self.mesh_of(stone), pose) for stone, pose in self.poses.items()]
        return np.vstack([np.reshape(stones, (-1, 5)), self._shape[2]])

    def and_also(self, poses: Poses) -> "Obstacles":
        more = Obstacles(self.mesh_of, {**poses, **self.poses}, self.cord)
        more.bounds = np.vstack([[_bounds(self.mesh_of(s), pose) for s, pose in poses.items()], self.bounds])
        return more

    def apart_from(self, stones: Collection[int]) -> Floats:
        """The bounds of the other stones, and of the knot's body."""
        others = [index for index, stone in enumerate(self.poses) if stone not in stones]
        return np.asarray(self.bounds[others + [len(self.poses)] * bool(len(self.cord))])

    def centres(self, stones: Collection[int]) -> Floats:
        return np.asarray(
            self.bounds[[index for index, stone in enumerate(self.poses) if stone in stones], :3]
        )

    def from_cord(self, spots: Floats) -> Floats:
        """How far each is from the centre line, seen from above."""
        if not len(self.cord):
            return np.full(len(spots), np.inf)
        joints, links, _ = self._shape
        offsets = as_places(spots)[:, None] - joints
        return np.asarray(np.abs(offsets - (offsets / links).real.clip(0, 1) * links).min(axis=1))

    def lift(
        self, centres: Floats, radii: Floats, pressed_radii: Floats, touched: Collection[int], has_cord: bool
    ) -> float:
        """Gives how far these balls must rise to be clear.

        They may lie against the `touched` stones. Only a stone presses them in, to `pressed_radii`, or the
        cord if the hand has it.
        """
        bottoms = centres[:, 2] - radii
        lift = max(0.0, -float(bottoms.min()))
        if (low := bottoms < CORD_RADIUS + _CORD_REACH).any():
            cord_radii = pressed_radii if has_cord else radii
            over = _rise(self.from_cord(centres[low]), cord_radii[low] + _CORD_REACH)
            lift = max(lift, float((CORD_RADIUS + over - centres[low, 2]).max()))
        x, y, _, reach, top = self.bounds.T
        apart = np.hypot(centres[:, :1] - x, centres[:, 1:2] - y) - pressed_radii[:, None]
        near = (apart < reach + top / _SKIRT) & (bottoms[:, None] < top)
        stones = list(self.poses)
        for index in np.flatnonzero(near.any(axis=0)).tolist():
            balls = centres[near[:, index]]
            sizes = pressed_radii[near[:, index], None]
            if index < len(stones):
                stone = stones[index]
                points = posed_points(self.mesh_of(stone), self.poses[stone])
            else:
                stone = -1
                points = self.bounds[index, None, :3]
                sizes = sizes + reach[index]
            level = (points[:, 0] - balls[:, :1]) ** 2 + (points[:, 1] - balls[:, 1:2]) ** 2
            above = points[:, 2] - balls[:, 2:]
            if stone not in touched or (level + above**2 < sizes**2).any():
                lift = max(lift, float((above + _rise(np.sqrt(level), sizes)).max()))
        return lift

    @cached_property
    def _shape(self) -> tuple[Places, Places, Floats]:
        return _cord_shape(np.asarray(self.cord, float).tobytes())


@lru_cache(maxsize=2)
def _cord_shape(cord: bytes) -> tuple[Places, Places, Floats]:
    """Its joints, its links, and the bounds of its knot."""
    joints = np.frombuffer(cord).reshape(-1, 2)
    places = as_places(joints)
    (centres, radii) = knot_spheres(joints)
    return places, np.roll(places, -1) - places + 1e-12, np.c_[centres, radii, centres[:, 2] + radii]


def _rise(apart: Floats, radii: Floats) -> Floats:
    """Of a ball's centre above a point that it rests on, and falling steeply beyond the ball's edge."""
    within = np.minimum(apart, 0.97 * radii)
    return np.asarray(np.sqrt(radii**2 - within**2) - _SKIRT * (apart - within))
