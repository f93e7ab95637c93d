"""The empty bag, lying on its side, and its knotted drawstring."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import cos, sin

import numpy as np

from kluster3d.look.cord.braid import braid_material
from kluster3d.look.cord.fibres import fibre_material, fray, fuzz
from kluster3d.look.cord.knot import ARRIVING, LEAVING
from kluster3d.look.cord.strand import Strand, smoothed
from kluster3d.look.materials import Print
from kluster3d.look.pouch.cloth import bag, draped
from kluster3d.look.pouch.linen import linen_material
from kluster3d.look.pouch.pattern import CHANNEL
from kluster3d.look.solids import Detail, Part, joined
from kluster3d.model.geometry import MM, Floats, Pose, Vec2, axes_of, vec3
from kluster3d.model.table import CORD_RADIUS

_STRING_RADIUS = 1.35 * MM
_STRING_COLOUR = (0.66, 0.59, 0.46)
_STRING_GRIDS = (19, 4), (54, 7), (190, 16)  # rings and sides
_KNOT = Pose((38 * MM, 36 * MM, 0), (0, 0, sin(0.125), cos(0.125)))
# In mm, from where they leave the channel: each end's way to the knot.
_LEADS = (
    (
        (-1.5, -4, 0),
        (-1.5, 1, 0),
        (-2.5, 7, -3),
        (-4.5, 13, -7),
        (-7, 20, -9.5),
        (-8.6, 26, -10),
        (-8.2, 30, -10),
    ),
    ((1.5, -4, 0), (1.5, 1, 0), (2.4, 7, -3.5), (4.4, 13, -8), (7.2, 20, -10), (9, 27, -10), (8.3, 32, -10)),
)
_BLOBS = (-34, 2, 3, 26, 42, 3), (4, -7, 7, 28, 33, 7), (43, -13, 9, 16, 24, 8), (37, 40, 4, 4, 4, 3)  # mm


@dataclass(frozen=True)
class Pouch:
    at: Vec2
    heading: float = 2.75  # rad, of its mouth
    opened: bool = False  # or else drawn half shut
    printed: Print | None = None
    dye: str | None = None  # a colour, as #RRGGBB

    def parts(self, detail: Detail) -> list[Part]:
        parts = _unplaced(detail, self.opened, self.printed, self.dye)
        return [replace(part, solid=part.solid.placed(self._pose)) for part in parts]

    @property
    def blobs(self) -> tuple[Floats, Floats]:
        """A few ellipsoids that fill it, half shut: their centres, and each one's three half axes as rows."""
        blobs = np.array(_BLOBS) * MM
        return self._pose.carry(blobs[:, :3]), blobs[:, 3:, None] * axes_of(self._pose.orientation)

    @property
    def hulls(self) -> list[Floats]:
        """Points on its body, on its neck and on the knot, each of which is about convex."""
        cloth, string = (part.solid.vertices for part in _unplaced(0, self.opened, None, None))
        neck = cloth[:, 0] > 22 * MM
        knot = string[np.linalg.norm(string - _knot(self.opened).position, axis=1) < 9 * MM]
        return [self._pose.carry(points) for points in (cloth[~neck], cloth[neck], knot)]

    @property
    def _pose(self) -> Pose:
        return Pose((*self.at, 0.0), (0, 0, sin(self.heading / 2), cos(self.heading / 2)))


@lru_cache(maxsize=8)
def _unplaced(detail: Detail, opened: bool, printed: Print | None, dye: str | None) -> list[Part]:
    strands = _strands(opened)
    (rings, sides) = _STRING_GRIDS[detail]
    tubes = [s.tube(s.length * np.linspace(0, 1, rings) ** 0.75, sides, detail == 2)[0] for s in strands]
    parts = [
        Part("pouch", bag(detail, opened), linen_material(1536 if detail == 2 else 1024, printed, dye)),
        Part("drawstring", joined(tubes), braid_material(_STRING_COLOUR, detail == 2)),
    ]
    if detail:
        fibres = [fray(s, s.length, 1)[0] for s in strands]
        fibres += [fuzz(s, 0, s.length, 4000)[0] for s in strands if detail == 2]
        parts.append(Part("drawstring fibres", joined(fibres), fibre_material(_STRING_COLOUR)))
    return parts


def _outlet(opened: bool) -> Floats:
    return np.asarray(draped(np.array(CHANNEL), np.array((0.0, 1.0)), opened)[:, 0, :3].mean(axis=0))


def _knot(opened: bool) -> Pose:
    shift = (_outlet(opened) - _outlet(False)) * (MM, MM, 0)
    return replace(_KNOT, position=vec3(shift + _KNOT.position))


def _strands(opened: bool) -> list[Strand]:
    """They are tied as the cord is."""
    outlet = _outlet(opened)
    knot = _knot(opened)
    strands = []
    drop = 1, 1, outlet[2] / _outlet(False)[2]
    for seed, (lead, path) in enumerate(zip(_LEADS, (ARRIVING, LEAVING), strict=True)):
        tied = knot.carry(path[3:] * _STRING_RADIUS / CORD_RADIUS)
        points = np.vstack([(outlet + np.multiply(lead, drop)) * MM, tied])
        points[:, 2] = np.maximum(points[:, 2], _STRING_RADIUS)
        strands.append(Strand.along(smoothed(points, 3), _STRING_RADIUS, seed))
    return strands
