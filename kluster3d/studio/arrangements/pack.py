"""The product as a shop shows it: a clump, loose stones, the coiled cord, the open pouch, and what stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import radians

import numpy as np
import shapely
from scipy.spatial.transform import Rotation

from kluster3d.formats.scene import GAME_STONES
from kluster3d.look.cord.coil import coiled
from kluster3d.look.paperware import Paperware
from kluster3d.look.pouch import Pouch
from kluster3d.model.display import PictureShape
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, quat, vec2, vec3
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.snapshot import Snapshot
from kluster3d.model.stance import Attitude
from kluster3d.stones.shape import Stone
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.subject import Subject

_CLEARANCE = 6 * MM  # between any two things
_STONES_APART = 1.25  # times as far as they must be
_STEP = 3 * MM
_BOOKLET_HEADING = radians(10)
_BOOKLET_FROM_BOX = (-0.122, 0.03)  # m

Spot = tuple[float, float, float]  # x and y in mm, and a heading in degrees


@dataclass(frozen=True)
class Product:
    stones: Sequence[Stone]
    cord_mm: float
    has_pouch: bool
    paperware: tuple[Paperware, ...]  # the box first

    @property
    def stone_ids(self) -> range:
        return range(min(len(self.stones), GAME_STONES))


@dataclass(frozen=True)
class _Places:
    pouch: Spot
    coil: Spot  # it heads towards its knot
    clump: Spot
    loose: tuple[float, float, float, float]  # an ellipse, in mm: its middle, and its half width and depth
    standing: Spot  # the box, or without one the booklet


# By the picture's shape, and by whether there is a box.
_PLACES: dict[tuple[PictureShape, bool], _Places] = {
    ("wide", False): _Places((-112, 38, -28), (112, 28, 35), (-8, -8, 20), (0, -48, 140, 24), (5, 70, 0)),
    ("square", False): _Places(
        (-42, 100, -38), (58, 12, 62), (-48, -16, -24), (0, -74, 95, 34), (75, 100, -12)
    ),
    ("upright", False): _Places(
        (-12, 165, -42), (12, 42, 42), (-8, -48, -14), (0, -105, 62, 55), (10, 230, 0)
    ),
    ("wide", True): _Places((-135, 22, -24), (125, 5, 30), (-8, -18, 10), (0, -62, 155, 22), (0, 62, -14)),
    ("square", True): _Places(
        (-68, 38, -30), (72, -18, 35), (-42, -62, -10), (8, -104, 105, 32), (66, 92, -18)
    ),
    ("upright", True): _Places(
        (-55, 50, -26), (48, -42, 48), (-56, -60, -62), (0, -128, 88, 40), (45, 122, -16)
    ),
}


def pack(
    product: Product, shape: PictureShape, seed: int, clump: dict[int, Pose], pouch: Pouch | None
) -> Subject:
    """Lay the product out. `pouch` is one that has been given a place."""
    places = _PLACES[shape, any(thing.name == "box" for thing in product.paperware)]
    coil = coiled(product.cord_mm * MM)
    cord = pose_at(places.coil).carry(coil * (1, 1, 0))[:, :2]
    if product.has_pouch:
        pouch = Pouch(pouch.at if pouch else vec2(places.pouch, MM), radians(places.pouch[2]), opened=True)
    subject = Subject(product.stones, Snapshot(0.0, {}, None, cord), pouch, cord_lifts=coil[:, 2])
    hulls = np.vstack([pose.carry(product.stones[stone].shape.hull) for stone, pose in clump.items()])
    place = pose_at(places.clump)
    shift = pose_at((*vec2(way_out(place.carry(hulls), subject, (0, -1)) / MM), 0))
    subject = _with_stones(
        subject, {stone: moved(moved(pose, place), shift) for stone, pose in clump.items()}
    )
    at, heading = vec2(places.standing, MM), radians(places.standing[2])
    for thing in product.paperware:
        thing = replace(thing, at=at, heading=heading)
        subject = with_standing(subject, thing, (-1, 0) if subject.paperware else (0, 1))
        # The booklet goes further left than it must, or the box would hide its edge.
        at, heading = vec2(np.add(subject.paperware[-1].at, _BOOKLET_FROM_BOX)), _BOOKLET_HEADING
    return _scattered(subject, [k for k in product.stone_ids if k not in clump], places.loose, seed)


def with_standing(subject: Subject, thing: Paperware, way: Vec2) -> Subject:
    """Add a box or a booklet, moved that way until it is clear of all else."""
    at = vec2(thing.at + way_out(thing.corners, subject, way))
    return replace(subject, paperware=(*subject.paperware, replace(thing, at=at)))


def way_out(points: Floats, subject: Subject, way: Vec2) -> Floats:
    """Return the least move in that direction which takes some points clear of all that the subject has."""
    taken = subject.footprint
    corners = shapely.get_coordinates(shapely.MultiPoint(points[:, :2]).convex_hull)
    shifts = (np.array(way) * _STEP * steps for steps in count())
    clear = (s for s in shifts if shapely.distance(taken, shapely.Polygon(corners + s)) > _CLEARANCE)
    return np.asarray(next(clear))


def moved(pose: Pose, by: Pose) -> Pose:
    turn = Rotation.from_quat(by.orientation) * Rotation.from_quat(pose.orientation)
    return Pose(vec3(by.carry(np.array([pose.position]))[0]), quat(turn.as_quat()))


def pose_at(spot: Spot) -> Pose:
    return Pose((*vec2(spot, MM), 0.0), quat(Rotation.from_euler("z", spot[2], degrees=True).as_quat()))


def _with_stones(subject: Subject, poses: dict[int, Pose]) -> Subject:
    return replace(subject, snapshot=replace(subject.snapshot, stones={**subject.snapshot.stones, **poses}))


def _scattered(subject: Subject, stones: list[int], ellipse: tuple[float, ...], seed: int) -> Subject:
    """Add each stone at the free spot that is nearest to the ellipse's middle, and never behind a thing."""
    random = RandomStream("pack", seed)
    offsets = np.array([(random.between(-2, 2), random.between(-8, 1.5)) for _ in range(6000)])
    spots = (offsets[np.hypot(*offsets.T).clip(0.8).argsort(kind="stable")] * ellipse[2:] + ellipse[:2]) * MM
    room = shapely.distance(subject.footprint, shapely.points(spots)) - _CLEARANCE
    poses = {}
    for index, stone in enumerate(stones):
        shape = subject.stones[stone].shape
        spot = spots[(room > shape.radius * _STONES_APART).argmax()]
        attitude = Attitude("edge" if index % 4 == 1 else "flat", yaw_deg=random.between(-60, 60))
        poses[stone] = resting_pose(shape, attitude, vec2(spot))
        room = np.minimum(room, np.linalg.norm(spots - spot, axis=1) - shape.radius * _STONES_APART)
    return _with_stones(subject, poses)
