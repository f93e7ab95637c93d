"""From a grasp, which is a few numbers, to the bones of a hand and its arm."""

from functools import cache
from math import atan2, cos, radians, sin, sqrt
from typing import NamedTuple

import numpy as np

from kluster3d.look.hands import skeleton
from kluster3d.look.hands.skeleton import REST_ANGLES, REST_CAPSULE_ENDS, TIP_CAPSULES, digit_frames
from kluster3d.look.motion.seats import Seat
from kluster3d.model.geometry import MM, Floats, Vec3, cross

TIP_RADII = skeleton.CAPSULE_RADII[TIP_CAPSULES]
NARROWEST = float(TIP_RADII[:2].sum()) - MM
WIDEST = 72 * MM  # between the fingertips' centres
_GAPS = 12

# Each row is a digit's spread, root flexion, twist, middle flexion and tip flexion, in degrees.
_RELAXED = np.radians(
    [
        (40, 30, -104, 12, 14),
        (5, 20, 0, 27, 11),
        (-1, 21, 0, 32, 13),
        (-6, 19, 0, 33, 14),
        (-13, 13, 0, 30, 15),
    ]
)
_STRAINED = np.radians(
    [(0, 0, 0, 8, -16), (0, -3, 0, 16, -24), (1, -7, 0, -5, -5), (-2, -11, 0, -8, -7), (-6, -16, 0, -11, -9)]
)
_RAISED = np.radians([(0, -27, 0, -9, -4), (-1, -27, 0, -9, -5), (-3, -24, 0, -9, -6)])
_CURLED = np.radians([(-1, 74, 0, 100, 50), (-2, 76, 0, 100, 50), (-3, 78, 0, 96, 50)])
RAISED_BY = 30 * MM
_LYING_PITCH = radians(9)
_LYING_ROLL = radians(-9)
_LYING_WRIST = 27 * MM
_LOWEST_ELBOW = 0.056
_SHOULDER_HEIGHT = 0.36


class Grasp(NamedTuple):
    """Thumb and index finger face each other along a level line, whose middle is x, y, z."""

    x: float
    y: float
    z: float
    gap: float
    yaw: float  # from the thumb to the index finger
    roll: float = 0.0  # about that line; it raises the little finger
    strain: float = 0.0
    relaxed: float = 0.0  # 1 gives up the pinch
    lying: float = 0.0  # 1 has the heel of the hand on the table
    curl: float = 0.0  # of the spare fingers

    @property
    def centre(self) -> Vec3:
        return self.x, self.y, self.z

    def towards(self, other: "Grasp", share: float) -> "Grasp":
        return Grasp(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def frame(self, side: int) -> Floats:
        """Rows: towards the little finger, along the line, up, and the centre."""
        x, y, s, c = cos(self.yaw), sin(self.yaw), sin(self.roll), cos(self.roll)
        across = (side * y * c, -side * x * c, s, 0)
        up = (-side * y * s, side * x * s, c, 0)
        return np.array([across, (x, y, 0, 0), up, (*self.centre, 1)])


def _pinch_in_palm() -> Floats:
    thumb, index = REST_CAPSULE_ENDS[TIP_CAPSULES[:2], 1]
    along = (index - thumb) / np.linalg.norm(index - thumb)
    across = cross(along, np.array((0.0, 0.0, 1.0)))
    across /= np.linalg.norm(across)
    return np.column_stack([[across, along, cross(across, along), (thumb + index) / 2], (0, 0, 0, 1)])


_PINCH_IN_PALM = _pinch_in_palm()
PALM_IN_PINCH = np.linalg.inv(_PINCH_IN_PALM)
PINCH_SKEW = atan2(*_PINCH_IN_PALM[1, :2])  # from the palm's heading, towards the little finger
_TIPS = np.einsum(
    "di,dij->dj",
    np.c_[REST_CAPSULE_ENDS[TIP_CAPSULES, 1], np.ones(5)],
    np.linalg.inv(skeleton.REST_FRAMES[:, 2]),
)


def fingertips(angles: Floats) -> Floats:
    """Their centres (..., 5, 3), in the palm's frame."""
    return np.asarray(np.einsum("di,...dij->...dj", _TIPS, digit_frames(angles)[..., 2, :, :3]))


def curled(angles: Floats, curl: float | Floats) -> Floats:
    """The spare fingers' angles."""
    return np.asarray(angles[2:] + (_CURLED - angles[2:]) * curl)


@cache
def _pinches() -> Floats:
    """At ease and strained, for each gap: the angles nearest to rest that put both fingertips on the line."""
    gaps = np.linspace(NARROWEST, WIDEST, _GAPS)
    goals = _PINCH_IN_PALM[3, :3] + np.multiply.outer(np.outer(gaps, (-0.5, 0.5)), _PINCH_IN_PALM[1, :3])
    liked = np.tile(REST_ANGLES, (2, _GAPS, 1, 1))
    liked[1] += _STRAINED
    liked[:, :, 2:] += 0.5 * _RAISED * ((gaps - 27 * MM) / WIDEST)[:, None, None]  # they open with the index
    freedom = np.array([(1, 1, 0.5, 1, 1), (0.5, 1, 0.1, 1, 0.7)])
    nudges = 1e-4 * np.vstack([np.zeros(5), np.eye(5)])[:, None, None, None]
    angles = liked.copy()
    for _ in range(8):
        tips = fingertips(angles + nudges)[..., :2, :]
        slopes = np.moveaxis(tips[1:] - tips[0], 0, -1) / 1e-4 * freedom[:, None]
        step = np.linalg.pinv(slopes, 1e-3) @ (goals - tips[0])[..., None]
        angles[..., :2, :] += (step[..., 0] * freedom).clip(-0.3, 0.3)
        angles = angles.clip(skeleton.LEAST_ANGLES, skeleton.MOST_ANGLES)
    return angles


def palm_of(grasp: Grasp, side: int) -> Floats:
    if not grasp.lying:
        return np.asarray(PALM_IN_PINCH @ grasp.frame(side))
    s, c = sin(_LYING_PITCH * grasp.lying), cos(_LYING_PITCH * grasp.lying)
    t, d = sin(_LYING_ROLL * grasp.lying), cos(_LYING_ROLL * grasp.lying)
    tilt = np.array([(d, -t * s, t * c, 0), (0, c, s, 0), (-t, -d * s, d * c, 0), (0, 0, 0, 1)])
    palm = np.asarray(tilt @ PALM_IN_PINCH @ grasp.frame(side))
    palm[3, 2] += (_LYING_WRIST + grasp.z - palm[3, 2]) * grasp.lying
    return palm


def bones_of(grasp: Grasp, seat: Seat, raised: Floats) -> Floats:
    """`raised` is how far each spare finger lifts, as a share of `RAISED_BY`."""
    place = max(0.0, min(_GAPS - 1.000001, (grasp.gap - NARROWEST) / (WIDEST - NARROWEST) * (_GAPS - 1)))
    narrower = _pinches()[:, int(place)]
    wider = _pinches()[:, int(place) + 1]
    at_ease, strained = narrower + (wider - narrower) * (place % 1)
    angles = at_ease + (strained - at_ease) * grasp.strain
    angles += (_RELAXED - angles) * grasp.relaxed
    angles[2:] += _RAISED * raised[:, None]
    angles[2:] = curled(angles, grasp.curl)
    palm = palm_of(grasp, seat.side)
    shoulder = np.array((*seat.spot(*seat.arm.shoulder), _SHOULDER_HEIGHT))
    angles = np.maximum(angles, skeleton.LEAST_ANGLES)
    return skeleton.pose_bones(angles, palm, _elbow(palm, seat, grasp.lying), shoulder)


def _elbow(palm: Floats, seat: Seat, lying: float) -> Floats:
    """Between where a straight wrist would put it and where it is at ease, and off the table."""
    wrist = palm[3, :3]
    length = skeleton.FOREARM_LENGTH
    at_ease = np.array((*seat.elbow, seat.arm.elbow_height)) - wrist
    straight = skeleton.REST_ELBOW @ palm[:3, :3]
    yields = seat.arm.wrist_yields * min(1.0, max(0.0, at_ease @ straight / length**2))
    arm = straight * (1 - yields) + at_ease * (yields * length / sqrt(at_ease @ at_ease + 1e-9))
    arm *= length / sqrt(arm @ arm)
    arm[2] *= 1 - lying  # A hand that rests has its elbow down too.
    arm[2] = max(arm[2], _LOWEST_ELBOW - wrist[2])
    return np.asarray(wrist + arm)
