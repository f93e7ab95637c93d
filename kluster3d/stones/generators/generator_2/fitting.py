"""Brings a lump to size, with each footing below its centre of mass."""

from dataclasses import replace

import numpy as np

from kluster3d.model.geometry import Floats, Ints
from kluster3d.stones.generators.generator_2.cuts import Cut, surface
from kluster3d.stones.generators.generator_2.flats import cleared, slant_height
from kluster3d.stones.generators.generator_2.kinds import Blank, Lump
from kluster3d.stones.generators.generator_2.vectors import lengths
from kluster3d.stones.generators.generator_2.warps import warped
from kluster3d.stones.mass import mass_properties

LONGEST = 25.0
_ROUGH_VOLUME = 0.96  # the rough mesh's share of the fine one's
_SHARPEST = 3.0  # radius of a corner, as the rough mesh sees it
_OVERSHOOTS = 1.0, 1.6, 1.6, 1.3  # for each round: the centre follows a slant that moves


def fitted(lump: Lump, blank: Blank, rough_rays: Floats, rough_faces: Ints) -> Lump:
    cuts = lump.cuts
    centre = np.zeros(3)
    stretch = np.ones(3)
    for overshoot in _OVERSHOOTS:
        cuts = [_moved(cut, stretch, centre, blank.half_size[2], overshoot) for cut in cuts]
        lump = Lump(cleared(cuts, centre), lump.warps)
        points, normals = surface(lump.cuts, rough_rays)
        cuts += _blunting(points, normals, rough_faces)
        points = warped(lump.warps, points)
        solid = mass_properties(points.T[rough_faces])
        centre = solid.centre
        stretch = stretch_to(blank, points, solid.volume / _ROUGH_VOLUME)
    return lump


def stretch_to(blank: Blank, points: Floats, volume: float) -> Floats:
    """Along each axis. A slant fixes a lump's width, so that one grows in length alone, while it can."""
    length, _, height = np.ptp(points, axis=1)
    up = 2 * blank.half_size[2] / height
    area = blank.volume / volume / up
    along = min(area if blank.slant else area**0.5, LONGEST / length)
    return np.array([along, area / along, up])


def _blunting(points: Floats, normals: Floats, faces: Ints) -> list[Cut]:
    """The barrel takes most from the sharpest corner."""
    curvatures = _areas(normals, faces) / _areas(points, faces)
    if curvatures.max() < _SHARPEST**-2:
        return []
    normal = normals[:, faces[curvatures.argmax()]].sum(axis=1)
    normal /= np.linalg.norm(normal)
    return [Cut(normal, float((normal @ points).max()) + 0.2, 4.0, (0.08, 0.08), yields=True)]


def _areas(points: Floats, faces: Ints) -> Floats:
    a, b, c = points.T[faces.T]
    return lengths(np.cross(b - a, c - a).T)


def _moved(cut: Cut, stretch: Floats, centre: Floats, half_height: float, overshoot: float) -> Cut:
    reach = float(np.linalg.norm(cut.normal * stretch))
    distance = cut.distance * reach
    if cut.stance == "slant":
        headroom = half_height - np.sign(cut.normal[2]) * centre[2]
        wanted = float(centre @ cut.normal) + slant_height(cut.normal, headroom)
        distance = cut.distance + overshoot * (wanted - cut.distance)
    bow = cut.bows[0] * reach**3 / stretch.prod() ** 2
    return replace(cut, distance=distance, bows=(bow, cut.bows[1]))
