"""Turns a stance, pole, yaw and tilt into a pose for one particular stone."""

from functools import lru_cache
from itertools import product
from math import atan2, degrees, radians, sin
from typing import get_args

import numpy as np
from scipy.spatial.transform import Rotation

from kluster3d.model.geometry import Floats, Pose, Quat, Vec2, axes_of, quat, turned
from kluster3d.model.stance import Attitude, Pole, Stance
from kluster3d.stones.hull import Facet
from kluster3d.stones.shape import Shape

_X, _Y, _Z = np.eye(3)
_SLANTS = (
    sin(radians(15)),
    sin(radians(65)),
)  # |normal z| of facets that hold the pole 25° to 75° off upright
_SHAKY = radians(4)


def orientation_of(shape: Shape, attitude: Attitude) -> Quat:
    lean = Rotation.from_euler("yz", [attitude.tilt_deg, attitude.yaw_deg], degrees=True)
    return quat((lean * _standing(shape, attitude.stance, attitude.pole)).as_quat())


def resting_height(shape: Shape, orientation: Quat) -> float:
    """Height of the centre of mass when the stone, so turned, just touches the table."""
    return -float(turned(shape.hull, orientation)[:, 2].min())


def resting_pose(shape: Shape, attitude: Attitude, at: Vec2) -> Pose:
    orientation = orientation_of(shape, attitude)
    return Pose((*at, resting_height(shape, orientation)), orientation)


def attitude_of(shape: Shape, orientation: Quat) -> Attitude:
    """The stance, pole and yaw that come nearest to an orientation."""
    nearest = (0.0, Attitude())
    for stance, pole in product(get_args(Stance), get_args(Pole)):
        _, _, z, w = (
            (Rotation.from_quat(orientation) * _standing(shape, stance, pole).inv()).as_quat().tolist()
        )
        yaw_deg = round(degrees(2 * atan2(z, w)) + 180) % 360 - 180
        nearest = max(nearest, (z * z + w * w, Attitude(stance, pole, yaw_deg)), key=lambda fit: fit[0])
    return nearest[1]


def lasting_orientation(shape: Shape, orientation: Quat) -> Quat:
    """How a stone, let go so turned on a bare table, will come to lie: back on its facet, or fallen flat."""
    down = -axes_of(orientation)[:, 2]
    firm = (f for f in shape.facets if f.steadiness > _SHAKY and f.normal @ down > np.cos(f.steadiness))
    normal = next((facet.normal for facet in firm), _nearest_facet(shape, [np.copysign(1, down[2]) * _Z]))
    settling = Rotation.align_vectors(-_Z, turned(normal, orientation))[0]
    return quat((settling * Rotation.from_quat(orientation)).as_quat())


def slanted_facet(shape: Shape) -> Facet | None:
    slants = (f for f in shape.facets if _SLANTS[0] < abs(f.normal[2]) < _SLANTS[1])
    return next((facet for facet in slants if facet.steadiness > 2 * _SHAKY), None)


@lru_cache(maxsize=256)
def _standing(shape: Shape, stance: Stance, pole: Pole) -> Rotation:
    """The stance at yaw 0 and tilt 0."""
    pole_axis = _Z if pole == "north" else -_Z
    if stance == "flat":
        down, forward = _nearest_facet(shape, [-pole_axis]), _X
    elif stance == "slant" and (slant := slanted_facet(shape)):
        down, forward = slant.normal, pole_axis
    else:
        down, forward = _nearest_facet(shape, [_X, -_X] if stance == "end" else [_Y, -_Y]), pole_axis
    forward = forward - (forward @ down) * down
    forward /= np.linalg.norm(forward)
    return Rotation.from_matrix([forward, np.cross(forward, down), -down])


def _nearest_facet(shape: Shape, downs: list[Floats]) -> Floats:
    """Normal of the firm facet that best fits one of `downs`; the first of them if no facet is near."""

    def fit(facet: Facet) -> float:
        off_axis = np.arccos(min(1.0, max(float(facet.normal @ down) for down in downs)))
        if off_axis > radians(40):
            return -np.inf
        # A facet that would tip the pole is further from the stance than one that only turns the outline.
        pole_error = abs(np.arcsin(np.clip(facet.normal[2], -1, 1)) - np.arcsin(downs[0][2]))
        return float(facet.steadiness - 0.2 * off_axis - pole_error - (facet.steadiness < _SHAKY))

    best = max(shape.facets, key=fit)
    return best.normal if np.isfinite(fit(best)) else downs[0]
