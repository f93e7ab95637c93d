"""Turns a stance, pole, yaw and tilt into a pose for one particular stone."""

from dataclasses import replace
from math import atan2, copysign, cos, degrees, radians, sin, sqrt

import numpy as np

from kluster3d.model.geometry import Pose, Quat, Vec2, axes_of, quat, tilt_deg, turned
from kluster3d.model.stance import Attitude
from kluster3d.stones.facets import Facet
from kluster3d.stones.shape import Shape
from kluster3d.stones.standing import SHAKY, STANDINGS, nearest_facet, slant_among

_UP = np.array([0.0, 0.0, 1.0])
_SNAPS_WITHIN_DEG = 3


def orientation_of(shape: Shape, attitude: Attitude) -> Quat:
    standing = shape.standings[STANDINGS.index((attitude.stance, attitude.pole))]
    return leaning(quat(standing), attitude.yaw_deg, attitude.tilt_deg)


def leaning(orientation: Quat, yaw_deg: float, lean_deg: float) -> Quat:
    """Leant towards x, and then turned about the upright."""
    yaw = radians(yaw_deg) / 2
    lean = radians(lean_deg) / 2
    turn = _product((0.0, 0.0, sin(yaw), cos(yaw)), (0.0, sin(lean), 0.0, cos(lean)))
    return _unit(_product(turn, orientation))


def face_tilt_deg(shape: Shape, attitude: Attitude) -> float:
    """The tilt that players are shown: of the face against the table, 0 lying flat and 90 standing."""
    return tilt_deg(orientation_of(shape, attitude))


def at_face_tilt(shape: Shape, attitude: Attitude, wanted_deg: float) -> Attitude:
    """The same stance, leant until its face has that tilt. Near the stance's own tilt, it is not leant."""
    own = replace(attitude, yaw_deg=0.0, tilt_deg=0.0)
    if abs(wanted_deg - face_tilt_deg(shape, own)) < _SNAPS_WITHIN_DEG:
        return replace(attitude, tilt_deg=0.0)
    forward, _, up = axes_of(orientation_of(shape, own))[2]
    pole_deg = (degrees(atan2(forward, up)) + 100) % 180 - 100  # from the upright; a standing one's is -90
    side = 1 if attitude.stance == "flat" else copysign(1, pole_deg)
    return replace(attitude, tilt_deg=round(side * wanted_deg - pole_deg, 1))


def resting_height(shape: Shape, orientation: Quat) -> float:
    """Height of the centre of mass when the stone, so turned, just touches the table."""
    return -float(turned(shape.hull, orientation)[:, 2].min())


def resting_pose(shape: Shape, attitude: Attitude, at: Vec2) -> Pose:
    orientation = orientation_of(shape, attitude)
    return Pose((*at, resting_height(shape, orientation)), orientation)


def attitude_of(shape: Shape, orientation: Quat) -> Attitude:
    """The stance, pole and yaw that come nearest to an orientation."""
    nearest = (0.0, Attitude())
    for (stance, pole), standing in zip(STANDINGS, shape.standings, strict=True):
        _, _, z, w = _unit(_product(_unit(orientation), quat(standing * (-1, -1, -1, 1))))
        yaw_deg = round(degrees(2 * atan2(z, w)) + 180) % 360 - 180
        nearest = max(nearest, (z * z + w * w, Attitude(stance, pole, yaw_deg)), key=lambda fit: fit[0])
    return nearest[1]


def lasting_orientation(shape: Shape, orientation: Quat) -> Quat:
    """How a stone, let go so turned on a bare table, will come to lie: back on its facet, or fallen flat."""
    from scipy.spatial.transform import Rotation  # slow to import

    down = -axes_of(orientation)[:, 2]
    firm = (f for f in shape.facets if f.steadiness > SHAKY and f.normal @ down > np.cos(f.steadiness))
    normal = next(
        (facet.normal for facet in firm), nearest_facet(shape.facets, [np.copysign(1, down[2]) * _UP])
    )
    settling = Rotation.align_vectors(-_UP, turned(normal, orientation))[0]
    return quat((settling * Rotation.from_quat(orientation)).as_quat())


def slanted_facet(shape: Shape) -> Facet | None:
    return slant_among(shape.facets)


def _product(second: Quat, first: Quat) -> Quat:
    """One turn after another, without the wait for scipy's import."""
    (a, b, c, d) = second
    (x, y, z, w) = first
    return (
        d * x + w * a + (b * z - c * y),
        d * y + w * b + (c * x - a * z),
        d * z + w * c + (a * y - b * x),
        d * w - a * x - b * y - c * z,
    )


def _unit(turn: Quat) -> Quat:
    x, y, z, w = turn
    length = sqrt(x * x + y * y + z * z + w * w)
    return x / length, y / length, z / length, w / length
