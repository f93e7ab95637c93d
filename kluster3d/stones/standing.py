"""Which facet a stone stands on in each stance."""

from collections.abc import Sequence
from itertools import product
from math import radians, sin
from typing import get_args

import numpy as np

from kluster3d.model.geometry import Floats, cross
from kluster3d.model.stance import Pole, Stance
from kluster3d.stones.facets import Facet

STANDINGS: list[tuple[Stance, Pole]] = list(product(get_args(Stance), get_args(Pole)))
SHAKY = radians(4)  # a facet that is less steady is no use to stand on
_SLANTS = sin(radians(15)), sin(radians(65))  # |normal z| of facets that hold the pole 25° to 75° off upright
_X, _Y, _Z = np.eye(3)


def standing_orientations(facets: Sequence[Facet]) -> Floats:
    """A quaternion for each of STANDINGS, at yaw 0 and tilt 0."""
    from scipy.spatial.transform import Rotation  # slow to import

    edge = nearest_facet(facets, [_Y, -_Y])
    end = nearest_facet(facets, [_X, -_X])
    slant = slant_among(facets)
    sides = {"edge": edge, "end": end, "slant": slant.normal if slant else edge}
    frames = []
    for stance, pole in STANDINGS:
        pole_axis = _Z if pole == "north" else -_Z
        down = nearest_facet(facets, [-pole_axis]) if stance == "flat" else sides[stance]
        forward = _X if stance == "flat" else pole_axis
        forward = forward - (forward @ down) * down
        forward /= np.linalg.norm(forward)
        frames.append([forward, cross(forward, down), -down])
    return Rotation.from_matrix(np.array(frames)).as_quat()


def slant_among(facets: Sequence[Facet]) -> Facet | None:
    slants = (facet for facet in facets if _SLANTS[0] < abs(facet.normal[2]) < _SLANTS[1])
    return next((facet for facet in slants if facet.steadiness > 2 * SHAKY), None)


def nearest_facet(facets: Sequence[Facet], downs: list[Floats]) -> Floats:
    """Normal of the firm facet that best fits one of `downs`; the first of them if no facet is near."""

    def fit(facet: Facet) -> float:
        off_axis = np.arccos(min(1.0, max(float(facet.normal @ down) for down in downs)))
        if off_axis > radians(40):
            return -np.inf
        # A facet that would tip the pole is further from the stance than one that only turns the outline.
        pole_error = abs(np.arcsin(np.clip(facet.normal[2], -1, 1)) - np.arcsin(downs[0][2]))
        return float(facet.steadiness - 0.2 * off_axis - pole_error - (facet.steadiness < SHAKY))

    best = max(facets, key=fit, default=None)
    return best.normal if best and np.isfinite(fit(best)) else downs[0]
