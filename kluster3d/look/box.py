"""A retail box of printed card, standing on its edge."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import cos, sin

import numpy as np

from kluster3d.look.colours import linear
from kluster3d.look.materials import Material, Print, colour_map
from kluster3d.look.solids import Part, Solid, grid_faces, joined, unit
from kluster3d.model.geometry import MM, Floats, Pose, Vec2

WIDTH = 104 * MM
HEIGHT = 128 * MM
DEPTH = 44 * MM
_FOLD = 0.9 * MM  # the radius of its edges
_HALF = np.array((WIDTH, DEPTH, HEIGHT)) / 2
_SHEET = np.array((WIDTH + DEPTH, HEIGHT + DEPTH))
# The print is a sheet: the front with a side to its right, and the top under the front.
# Each face has its right and down, and the corner of its panel there.
_FACES = (
    ((1, 0, 0), (0, 0, -1), (0, 0)),
    ((-1, 0, 0), (0, 0, -1), (0, 0)),
    ((0, 1, 0), (0, 0, -1), (WIDTH, 0)),
    ((0, -1, 0), (0, 0, -1), (WIDTH, 0)),
    ((1, 0, 0), (0, -1, 0), (0, HEIGHT)),
    ((1, 0, 0), (0, 1, 0), (0, HEIGHT)),
)


@dataclass(frozen=True)
class Box:
    at: Vec2
    heading: float  # rad; at 0, its front faces −y
    printed: Print

    @property
    def parts(self) -> list[Part]:
        part = _unplaced(self.printed)
        return [replace(part, solid=part.solid.placed(self._pose))]

    @property
    def corners(self) -> Floats:
        return self._pose.carry(np.array(list(product((-1, 1), repeat=3))) * _HALF)

    @property
    def _pose(self) -> Pose:
        return Pose((*self.at, HEIGHT / 2), (0, 0, sin(self.heading / 2), cos(self.heading / 2)))


@lru_cache(maxsize=2)
def _unplaced(printed: Print) -> Part:
    colours = colour_map(0.88 * linear(np.asarray(printed.picture, np.float32)[..., :3] / 255))
    faces = [_face(np.array(right), np.array(down), corner) for right, down, corner in _FACES]
    return Part("box", joined(faces), Material("card", "varnished", (1, 1, 1), 0.42, colours, specular=0.7))


def _face(right: Floats, down: Floats, corner: Vec2) -> Solid:
    outward = np.cross(down, right)
    (half_width, half_height) = abs(np.array([right, down])) @ _HALF
    inset = np.array((0, 0.5, 1, 1.5)) * _FOLD
    x, y = np.meshgrid(*(np.append(inset - half, (half - inset)[::-1]) for half in (half_width, half_height)))
    flat = np.outer(x, right) + np.outer(y, down) + outward * _HALF
    core = flat.clip(_FOLD - _HALF, _HALF - _FOLD)
    normals = unit(flat - core)
    uvs = (np.column_stack([x.ravel(), y.ravel()]) * 0.99 + (half_width, half_height) + corner) / _SHEET
    grounded = np.interp(flat[:, 2] + HEIGHT / 2, (0, 1.5 * _FOLD), (0.15, 1))
    return Solid(core + normals * _FOLD, normals, grid_faces(*x.shape)[:, ::-1], uvs, grounded)
