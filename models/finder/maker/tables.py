"""Random tables, and their photographs by the studio's renderers."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray

from kluster3d.formats.scene import GAME_STONES, CordSection, SetSection
from kluster3d.formats.shot import Camera
from kluster3d.look.description import Arrangement, Scenery, StoneStyle
from kluster3d.look.materials import Material
from kluster3d.look.optics import Optics, Size, shot_optics
from kluster3d.look.room import Room
from kluster3d.look.solids import Part, Solid, grid_faces
from kluster3d.model.display import CORD_COLOUR, RoomName
from kluster3d.model.furnishings import Surface
from kluster3d.model.geometry import MM, Floats, Pose, vec2
from kluster3d.model.stance import Attitude
from kluster3d.record.cord_outline import lay_cord, resized
from kluster3d.render.back_ends import BackEnd
from kluster3d.render.renderer import Assignment
from kluster3d.render.tone_mapping import Finish, Pixels
from kluster3d.stones.sets import StoneSet
from kluster3d.stones.stances import resting_pose
from kluster3d.studio.camera.framing import fitted

Laid = tuple[Floats, Mapping[int, Pose]]  # the cord, and the stones

MOST_SLANT_DEG = 40
_HALF_TABLE = 0.6  # m
_LEAST_APART = 34 * MM
_STANDING_SHARE = 0.35
_A4 = (0.21, 0.297)  # m
_PAPER = Material("paper", "cloth", (0.8, 0.8, 0.78), 0.9, two_sided=True)


@dataclass(frozen=True, eq=False)
class Truth:
    """What lies on a table, in metres."""

    cord: Floats
    centres: Floats
    is_standing: NDArray[np.bool_]
    angles: Floats  # of each stone's length
    lengths: Floats


@dataclass(frozen=True, eq=False)
class Photograph:
    pixels: Pixels
    optics: Optics
    truth: Truth


@dataclass(frozen=True)
class Sitting:
    """What stays the same for several photographs."""

    surface: Surface
    room: RoomName
    set_seed: int
    back_end: BackEnd
    size: Size
    passes: int
    has_sheet: bool


def random_cord(rng: np.random.Generator) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    waves = np.sum(
        [rng.uniform(0, 0.2) / k * np.cos(k * turn + rng.uniform(0, 7)) for k in range(2, 6)], axis=0
    )
    outline = np.column_stack([np.cos(turn), np.sin(turn)]) * (1 + waves)[:, None] * 100
    return np.array(lay_cord(resized(CordSection(points_mm=outline.tolist()), rng.uniform(650, 1000)))[0])


def random_spots(cord: Floats, rng: np.random.Generator) -> Floats:
    """Return spots in a loop, of which some are right at its rim."""
    inside = shapely.Polygon(cord).buffer(-12 * MM)
    spots: list[Floats] = []
    wanted = rng.integers(3, 19)
    for spot in rng.uniform(cord.min(axis=0), cord.max(axis=0), (300, 2)):
        is_free = all(np.hypot(*(spot - other)) > _LEAST_APART for other in spots)
        if is_free and len(spots) < wanted and shapely.contains_xy(inside, *spot):
            spots.append(spot)
    return np.array(spots)


def photographs(
    sitting: Sitting, count: int, rng: np.random.Generator, tables: Iterator[Laid] | None = None
) -> Iterator[Photograph]:
    """Yield pictures of those tables, or else of random ones."""
    stones = StoneSet(SetSection(generator=3, seed=sitting.set_seed), ())
    colour = CORD_COLOUR if rng.random() < 0.6 else f"#{rng.integers(1 << 24):06X}"
    room = Room(sitting.room, round(rng.uniform(0, 360)))
    scenery = Scenery(lambda stone: stones[stone].shape, sitting.surface, _HALF_TABLE, None, room, colour)
    assignment = Assignment(
        scenery, sitting.size, Finish(), 8, sitting.passes, 0.22, True, False, (), True, False
    )
    with closing(sitting.back_end.open(assignment)) as renderer:
        for _ in range(count):
            cord, poses = next(tables) if tables else _random_table(stones, rng)
            sheets = [_sheet_beside(cord, rng)] if sitting.has_sheet else []
            seen = np.vstack(
                [np.pad(1.15 * cord, ((0, 0), (0, 1))), *(sheet.solid.vertices for sheet in sheets)]
            )
            optics = _random_optics(seen, sitting.size, rng)
            things = Arrangement(
                {stone: StoneStyle(pose) for stone, pose in poses.items()}, cord, aids=sheets
            )
            pixels = renderer.render(partial(_frozen, things, optics), lambda _: None)()
            yield Photograph(pixels, optics, _truth_of(stones, poses, cord))


def _random_table(stones: StoneSet, rng: np.random.Generator) -> Laid:
    cord = random_cord(rng)
    spots = random_spots(cord, rng)
    poses = {}
    for stone, spot in zip(rng.permutation(GAME_STONES).tolist(), spots, strict=False):
        shape = stones[stone].shape
        poses[stone] = resting_pose(shape, _random_attitude(len(shape.sides), rng), vec2(spot))
    return cord, poses


def _truth_of(stones: StoneSet, poses: Mapping[int, Pose], cord: Floats) -> Truth:
    outlines = [pose.carry(stones[stone].shape.hull) for stone, pose in poses.items()]
    ways = [np.linalg.eigh(np.cov(outline[:, :2].T))[1][:, 1] for outline in outlines]
    return Truth(
        cord,
        np.array([pose.position[:2] for pose in poses.values()]),
        np.array([outline[:, 2].max() > 11.5 * MM for outline in outlines]),
        np.array([np.arctan2(y, x) for x, y in ways]),
        np.array([np.ptp(outline[:, :2] @ way) for outline, way in zip(outlines, ways, strict=True)]),
    )


def _frozen(things: Arrangement, optics: Optics, _: float) -> tuple[Arrangement, Optics]:
    return things, optics


def _random_attitude(sides: int, rng: np.random.Generator) -> Attitude:
    yaw_deg = rng.uniform(-180, 180)
    if rng.random() < _STANDING_SHARE:
        return Attitude("edge", "north", yaw_deg, side=int(rng.integers(sides)))
    return Attitude("flat", "north" if rng.random() < 0.5 else "south", yaw_deg)


def _sheet_beside(cord: Floats, rng: np.random.Generator) -> Part:
    corners = (np.indices((2, 2)).reshape(2, -1).T - 0.5) * _A4 @ (1, 1j) * np.exp(1j * rng.uniform(0, 7))
    way = np.exp(1j * rng.uniform(0, 7))
    joints = cord @ (1, 1j)
    corners += way * ((joints / way).real.max() - (corners / way).real.min() + rng.uniform(0.03, 0.06))
    vertices = np.column_stack([corners.real, corners.imag, np.full(4, 0.2 * MM)])
    return Part(
        "sheet",
        Solid(vertices, np.tile((0.0, 0, 1), (4, 1)), grid_faces(2, 2)[:, ::-1], vertices[:, :2]),
        _PAPER,
    )


def _random_optics(seen: Floats, size: Size, rng: np.random.Generator) -> Optics:
    """Return a phone's camera that has all those points in view, and is turned to suit them."""
    pitch_deg = 90 - rng.uniform(0, MOST_SLANT_DEG)
    lens = Camera(pitch_deg=pitch_deg, lens_mm=rng.uniform(22, 40), f_number=128)
    fill = rng.uniform(0.8, 0.94)
    cameras = [fitted(lens.with_values(yaw_deg=yaw), seen, size, fill=fill) for yaw in rng.uniform(0, 360, 3)]
    return shot_optics(min(cameras, key=lambda camera: camera.distance_mm), size)
