"""Holds a room as it is built: painted surfaces, and the lamps that light them. The floor is at z = 0.

What is seen to glow lights nothing, and the lamps are never seen. So a hundred bulbs cost no noise.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from kluster3d.look.solids import grid_faces
from kluster3d.model.geometry import Floats, Ints, Vec2, Vec3
from models.rooms.maker.shapes import rounded_box, tube

# The finish "light" only glows, and casts no shadow.
Finish = Literal["matt", "satin", "waxed", "gloss", "metal", "light"]
T = TypeVar("T")

WALL = 3.0  # m from the table's middle
CEILING = 2.75  # m above the floor
TABLE_HEIGHT = 0.74  # m above the floor


def linear(srgb: str) -> Floats:
    return np.asarray((np.array(list(bytes.fromhex(srgb))) / 255) ** 2.2)


@dataclass(frozen=True)
class Paint:
    srgb: str
    finish: Finish = "matt"
    glow: float = 0.0  # times its colour
    mottle: float = 0.07


@dataclass(frozen=True, eq=False)
class Surface:
    vertices: Floats
    faces: Ints
    colours: Floats
    paint: Paint


@dataclass(frozen=True, eq=False)
class Lamp:
    kind: Literal["point", "spot", "panel", "sun"]
    frame: Floats  # 4×4. A panel spans ±1 in its x and y; it, a spot and the sun shine along z
    strength: Floats  # intensity, radiance or irradiance


class Stage:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.surfaces: list[Surface] = []
        self.lamps: list[Lamp] = []
        self._frame = np.eye(4)
        self._waves = self.random.normal(size=(3, 12)) * np.geomspace(2, 30, 12)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random.integers(len(choices)))]

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0, tilt: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Build there. Things face −y; `turn`, `tilt` and `roll` are degrees about z, x and y."""
        outer = self._frame
        step = np.eye(4)
        step[:3, :3] = Rotation.from_euler("ZXY", (turn, tilt, roll), degrees=True).as_matrix()
        step[:3, 3] = x, y, z
        self._frame = outer @ step
        yield
        self._frame = outer

    def facing(self, bearing: float, distance: float = WALL) -> AbstractContextManager[None]:
        """Build on the floor at that bearing, turned towards the table."""
        angle = np.radians(bearing)
        return self.at(distance * np.sin(angle), distance * np.cos(angle), turn=-bearing)

    def aimed(self, bearing: float, elevation: float, distance: float) -> AbstractContextManager[None]:
        """Build in the air at that bearing and elevation, tilted towards the table."""
        angle, rise = np.radians((bearing, elevation))
        x, y = distance * np.cos(rise) * np.array([np.sin(angle), np.cos(angle)])
        return self.at(x, y, TABLE_HEIGHT + distance * np.sin(rise), turn=-bearing, tilt=elevation)

    def add(self, grids: Floats, paint: Paint, at: ArrayLike = (0, 0, 0), tint: ArrayLike = 1.0) -> None:
        """Add surfaces. `tint` multiplies the paint, and is broadcast against the points."""
        grids = grids + np.asarray(at)
        rows, columns = grids.shape[-3:-1]
        vertices = grids.reshape(-1, 3) @ self._frame[:3, :3].T + self._frame[:3, 3]
        faces = grid_faces(rows, columns) + np.arange(0, len(vertices), rows * columns)[:, None, None]
        blotches = np.sin(vertices @ self._waves + np.arange(12)).sum(axis=1, keepdims=True) / 6**0.5
        colours = np.broadcast_to(linear(paint.srgb) * np.asarray(tint), grids.shape).reshape(-1, 3)
        self.surfaces.append(
            Surface(vertices, faces.reshape(-1, 3), colours * np.exp(paint.mottle * blotches), paint)
        )

    def box(self, at: Vec3, size: Vec3, paint: Paint, radius: float = 0.004) -> None:
        """Add a box, the middle of whose underside is `at`."""
        self.add(rounded_box(size, radius), paint, at, self.between(0.9, 1.08))

    def rod(self, line: ArrayLike, radius: float, paint: Paint) -> None:
        self.add(tube(line, radius), paint)

    def point_lamp(self, at: Vec3, srgb: str, intensity: float) -> None:
        with self.at(*at):
            self.lamps.append(Lamp("point", self._frame, linear(srgb) * intensity))

    def spot_lamp(self, at: Vec3, srgb: str, intensity: float, tilt: float = 0) -> None:
        """Add a lamp that shines down, and towards +y by the tilt."""
        with self.at(*at, tilt=180 + tilt):
            self.lamps.append(Lamp("spot", self._frame, linear(srgb) * intensity))

    def panel_lamp(self, at: Vec3, size: Vec2, srgb: str, radiance: float) -> None:
        """Add an upright panel that shines towards −y."""
        with self.at(*at, tilt=90):
            frame = self._frame * (size[0] / 2, size[1] / 2, 1, 1)
            self.lamps.append(Lamp("panel", frame, linear(srgb) * radiance))

    def sun(self, bearing: float, elevation: float, srgb: str, irradiance: float) -> None:
        with self.aimed(bearing, elevation, 1), self.at(tilt=90):
            self.lamps.append(Lamp("sun", self._frame, linear(srgb) * irradiance))
