"""A seated player's body: a torso in a jumper, and the arm that does not play, lying on the table.

A body is one rigid thing, so that it costs next to nothing to draw. In its own frame the origin is the middle
of the player's edge of the table top, +x points away from the table, and +y is to the player's right.
"""

from dataclasses import dataclass, replace
from functools import cache
from math import cos, sin

import numpy as np

from kluster3d.look.hands import skeleton
from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skinned import hand_parts
from kluster3d.look.motion.posture import Grasp, bones_of
from kluster3d.look.motion.seats import Seat
from kluster3d.look.motion.turning import easy_yaw
from kluster3d.look.people.jumper import jumper
from kluster3d.look.solids import Detail, Part
from kluster3d.model.geometry import MM, Floats, Pose

_SPARE_HAND_AT = (-0.095, 0.075)  # between its thumb and its index finger, for a right arm
_SPARE_ELBOW_REACH = -0.17  # A seat's arm is at ease relative to the cord, which is taken to lie here.
# These are the hand, the forearm, and the end of each finger, which shades the table where it touches.
_SHADOW_CAPSULES = (*(slice(tip - 1, tip + 1) for tip in skeleton.TIP_CAPSULES), slice(3, 18), slice(18, 20))
_BALL = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])


@dataclass(frozen=True)
class ShownBody:
    """A body as it is to be drawn. Its `look` is that of the hand that plays."""

    look: HandLook
    bearing: float  # of its seat, from the middle of the table
    recoil: float = 0.0  # how far it has drawn back from the table
    rise: float = 0.0

    def pose(self, table_half_size: float) -> Pose:
        distance = table_half_size + self.recoil
        position = (distance * cos(self.bearing), distance * sin(self.bearing), self.rise)
        return Pose(position, (0.0, 0.0, sin(self.bearing / 2), cos(self.bearing / 2)))


@cache
def body_parts(look: HandLook, detail: Detail) -> list[Part]:
    """Return the torso, the spare hand and its sleeve, in the body's own frame."""
    bones = _spare_arm_bones(look.left)
    arm = [replace(part, solid=part.solid.posed(bones)) for part in hand_parts(look, detail)]
    return [jumper(look.sleeve, detail), *arm]


def shadow_hulls(look: HandLook) -> list[Floats]:
    """Return the corners of convex bodies that stand in for the spare arm, to cast its shadow."""
    ends, radii = skeleton.capsules(_spare_arm_bones(look.left))
    corners = ends[:, :, None] + radii[:, None, None, None] * _BALL
    return [corners[capsules].reshape(-1, 3) for capsules in _SHADOW_CAPSULES]


@cache
def _spare_arm_bones(plays_left: bool) -> Floats:
    seat = Seat(0.0, HandLook(left=not plays_left), _SPARE_ELBOW_REACH)
    x, y = _SPARE_HAND_AT
    centre = (x, y * seat.side, 0.0)
    grasp = Grasp(*centre, 40 * MM, easy_yaw(seat, centre), relaxed=1.0, lying=1.0)
    bones = bones_of(grasp, seat, raised=np.zeros(3))
    ends, radii = skeleton.capsules(bones)
    bones[:, 3, 2] -= (ends[:18, :, 2] - radii[:18, None]).min()  # The hand just touches the table.
    return bones
