"""Finds the facet on which a stone stands in each stance, and all the sides that bear it."""

from collections.abc import Sequence
from itertools import product
from math import pi, radians, sin
from typing import get_args

import numpy as np

from kluster3d.model.geometry import Floats, cross
from kluster3d.model.stance import Pole, Stance
from kluster3d.stones.facets import Facet, facet_towards

POLES: tuple[Pole, ...] = get_args(Pole)
STANDINGS: list[tuple[Stance, Pole]] = list(product(get_args(Stance), POLES))
SHAKY = radians(4)  # A facet that is less steady is no use to stand on.

# These bound the share of a slanted facet's normal that lies along the pole axis.
_LEAST_SLANT = sin(radians(15))
_MOST_SLANT = sin(radians(65))
_FURTHEST_FROM_STANCE = radians(40)
_X, _Y, _Z = np.eye(3)


def standing_orientations(facets: Sequence[Facet], vertices: Floats) -> Floats:
    """Return a quaternion for each of STANDINGS, at yaw 0 and tilt 0."""
    edge = _side_along(_Y, facets, vertices)
    slant = slant_among(facets)
    sides = {"edge": edge, "end": _side_along(_X, facets, vertices), "slant": slant.normal if slant else edge}
    frames = []
    for stance, pole in STANDINGS:
        if stance == "flat":
            frames.append(_frame(nearest_facet(facets, [-_axis_of(pole)]), _X))
        else:
            frames.append(_frame(sides[stance], _axis_of(pole)))
    return _quaternions(frames)


def side_orientations(facets: Sequence[Facet], vertices: Floats) -> Floats:
    """Return a quaternion for each bearing side and each of POLES, at yaw 0 and tilt 0.

    Stored scenes name a side by its place in this order. The side of the stance `edge` comes first, and the
    others follow anticlockwise as seen from the north pole.
    """
    edge = _side_along(_Y, facets, vertices)

    def turn_from_edge(normal: Floats) -> float:
        return float((np.arctan2(normal[1], normal[0]) - np.arctan2(edge[1], edge[0])) % (2 * pi))

    normals = sorted((facet.normal for facet in facets if _bears(facet, vertices)), key=turn_from_edge)
    frames = [_frame(normal, _axis_of(pole)) for normal in normals for pole in POLES]
    return _quaternions(frames).reshape(-1, len(POLES), 4)


def slant_among(facets: Sequence[Facet]) -> Facet | None:
    slants = (facet for facet in facets if _LEAST_SLANT < abs(facet.normal[2]) < _MOST_SLANT)
    return next((facet for facet in slants if facet.steadiness > 2 * SHAKY), None)


def nearest_facet(facets: Sequence[Facet], downs: list[Floats]) -> Floats:
    """Return the normal of the firm facet that best fits one of `downs`, or the first if none is near."""

    def fit(facet: Facet) -> float:
        off_axis = np.arccos(min(1.0, max(float(facet.normal @ down) for down in downs)))
        if off_axis > _FURTHEST_FROM_STANCE:
            return -np.inf
        # A facet that would tip the pole is further from the stance than one that only turns the outline.
        pole_error = abs(np.arcsin(np.clip(facet.normal[2], -1, 1)) - np.arcsin(downs[0][2]))
        shakiness = 1.0 if facet.steadiness < SHAKY else 0.0
        return float(facet.steadiness - 0.2 * off_axis - pole_error - shakiness)

    best = max(facets, key=fit, default=None)
    return best.normal if best and np.isfinite(fit(best)) else downs[0]


def _side_along(axis: Floats, facets: Sequence[Facet], vertices: Floats) -> Floats:
    """Return the normal of the side to stand on with an axis upright. A true flat goes before a chord."""
    near = (facet for facet in facets if abs(facet.normal @ axis) > np.cos(_FURTHEST_FROM_STANCE))
    flats = [facet for facet in near if abs(facet.normal[2]) < _LEAST_SLANT and _bears(facet, vertices)]
    return nearest_facet(flats or facets, [axis, -axis])


def _bears(facet: Facet, vertices: Floats) -> bool:
    """Tell whether a facet of the hull is a firm side, and no mere chord across a rounded edge."""
    if abs(facet.normal[2]) >= _MOST_SLANT or facet.steadiness <= SHAKY:
        return False
    return facet_towards(vertices, facet.normal).steadiness > SHAKY


def _axis_of(pole: Pole) -> Floats:
    return np.asarray(_Z if pole == "north" else -_Z)


def _frame(down: Floats, forward: Floats) -> Floats:
    """Return the turn that points `down` at the table, and `forward` as nearly as it can along x."""
    level = forward - (forward @ down) * down
    level /= np.linalg.norm(level)
    return np.array([level, cross(level, down), -down])


def _quaternions(frames: list[Floats]) -> Floats:
    from scipy.spatial.transform import Rotation  # It is slow to import.

    return Rotation.from_matrix(np.array(frames)).as_quat() if frames else np.zeros((0, 4))
