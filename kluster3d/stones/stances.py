"""Turns a stance, side, pole, yaw and tilt into a pose for one particular stone."""

from dataclasses import replace
from math import atan2, copysign, cos, degrees, radians, sin, sqrt

import numpy as np

from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import Floats, Pose, Quat, Vec2, axes_of, quat, tilt_deg, turned
from kluster3d.model.stance import Attitude
from kluster3d.stones.facets import Facet
from kluster3d.stones.shape import Shape
from kluster3d.stones.standing import POLES, SHAKY, STANDINGS, nearest_facet, slant_among
from kluster3d.text import tr

_UP = np.array([0.0, 0.0, 1.0])
_SNAPS_WITHIN_DEG = 3


def orientation_of(shape: Shape, attitude: Attitude) -> Quat:
    return leaning(quat(_upright(shape, attitude)), attitude.yaw_deg, attitude.tilt_deg)


def side_tilts_deg(shape: Shape) -> list[float]:
    """Return the tilt at which a stone stands on each side that bears it. `Attitude.side` indexes this."""
    return [tilt_deg(quat(north_forward)) for north_forward, _ in shape.sides]


def leaning(orientation: Quat, yaw_deg: float, lean_deg: float) -> Quat:
    """Return an orientation leant towards x, and then turned about the upright."""
    yaw = radians(yaw_deg) / 2
    lean = radians(lean_deg) / 2
    turn = _product((0.0, 0.0, sin(yaw), cos(yaw)), (0.0, sin(lean), 0.0, cos(lean)))
    return _unit(_product(turn, orientation))


def face_tilt_deg(shape: Shape, attitude: Attitude) -> float:
    """Return the tilt that players are shown, which is 0 for a face that lies flat and 90 for one upright."""
    return tilt_deg(orientation_of(shape, attitude))


def at_face_tilt(shape: Shape, attitude: Attitude, wanted_deg: float) -> Attitude:
    """Return the same stance, leant until its face has a tilt. Near its own tilt, it is not leant."""
    own = replace(attitude, yaw_deg=0.0, tilt_deg=0.0)
    if abs(wanted_deg - face_tilt_deg(shape, own)) < _SNAPS_WITHIN_DEG:
        return replace(attitude, tilt_deg=0.0)
    forward, _, up = axes_of(orientation_of(shape, own))[2]
    pole_deg = (degrees(atan2(forward, up)) + 100) % 180 - 100  # This is near -90 for a standing stone.
    way = 1 if attitude.stance == "flat" else copysign(1, pole_deg)
    return replace(attitude, tilt_deg=round(way * wanted_deg - pole_deg, 1))


def resting_height(shape: Shape, orientation: Quat) -> float:
    """Return the height of the centre of mass when the stone, so turned, just touches the table."""
    return -float(turned(shape.hull, orientation)[:, 2].min())


def resting_pose(shape: Shape, attitude: Attitude, at: Vec2) -> Pose:
    orientation = orientation_of(shape, attitude)
    return Pose((*at, resting_height(shape, orientation)), orientation)


def attitude_of(shape: Shape, orientation: Quat) -> Attitude:
    """Return the stance, pole and yaw that come nearest to an orientation, and the side if it needs one."""
    stances = [Attitude(stance, pole) for stance, pole in STANDINGS]
    sides = [Attitude("edge", pole, side=side) for side in range(len(shape.sides)) for pole in POLES]
    fits = []
    for attitude in (*stances, *sides):
        _, _, z, w = _unit(_product(_unit(orientation), quat(_upright(shape, attitude) * (-1, -1, -1, 1))))
        yaw_deg = round(degrees(2 * atan2(z, w)) + 180) % 360 - 180
        fits.append((z * z + w * w, replace(attitude, yaw_deg=yaw_deg)))
    return max(fits, key=lambda fit: fit[0])[1]


def lasting_orientation(shape: Shape, orientation: Quat) -> Quat:
    """Return how a stone that is let go on a bare table comes to lie: back on its facet, or fallen flat."""
    from scipy.spatial.transform import Rotation  # It is slow to import.

    down = -axes_of(orientation)[:, 2]
    firm = (f for f in shape.facets if f.steadiness > SHAKY and f.normal @ down > np.cos(f.steadiness))
    normal = next(
        (facet.normal for facet in firm), nearest_facet(shape.facets, [np.copysign(1, down[2]) * _UP])
    )
    settling = Rotation.align_vectors(-_UP, turned(normal, orientation))[0]
    return quat((settling * Rotation.from_quat(orientation)).as_quat())


def slanted_facet(shape: Shape) -> Facet | None:
    return slant_among(shape.facets)


def _upright(shape: Shape, attitude: Attitude) -> Floats:
    """Return the quaternion of an attitude before it is tilted and turned."""
    if attitude.side is None:
        return np.asarray(shape.standings[STANDINGS.index((attitude.stance, attitude.pole))])
    if attitude.side >= len(shape.sides):
        raise BadInputError(
            tr(
                "there is no side {side}: sides count from 0, and this stone stands on {count}",
                side=attitude.side,
                count=len(shape.sides),
            )
        )
    return np.asarray(shape.sides[attitude.side, POLES.index(attitude.pole)])


def _product(second: Quat, first: Quat) -> Quat:
    """Return one turn after another, without the wait for scipy's import."""
    a, b, c, d = second
    x, y, z, w = first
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
