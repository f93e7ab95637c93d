"""Where the players sit."""

from dataclasses import dataclass
from math import atan2, cos, pi, radians, sin

import numpy as np

from kluster3d.look.hands.look import HandLook
from kluster3d.model.geometry import MM, Floats, Vec2

# An onlooker has the first seat at the left of the picture, where a left hand shows its pinch.
SEAT_LOOKS = (
    HandLook("tan", "wine", left=True),
    HandLook("fair", "navy"),
    HandLook("dark", "forest"),
    HandLook("olive", "mustard"),
)
_NO_CORD = 143 * MM


@dataclass(frozen=True)
class Arm:
    """Where an arm is at ease. Places are in metres beyond the cord, and aside from the body's middle."""

    elbow: Vec2
    shoulder: Vec2
    least_ahead: float  # a spot that is less far before the elbow is reached as if it were this far
    elbow_height: float
    wrist_yields: float  # how far the wrist bends, so that the elbow stays at ease: from 0 to 1


_AS_OTHERS_SEE_IT = Arm(
    elbow=(0.33, 0.25), shoulder=(0.46, 0.19), least_ahead=0.3, elbow_height=0.12, wrist_yields=0.45
)
# The window's eye is much nearer the table than a person's, and a true arm would fill its picture.
_AS_ITS_OWNER_SEES_IT = Arm(
    elbow=(0.2, 0.42), shoulder=(0.4, 0.6), least_ahead=0.3, elbow_height=0.0, wrist_yields=0.6
)


@dataclass(frozen=True)
class Seating:
    """How the players sit round the table: each at a side of their own, clockwise from the first."""

    first_deg: float  # the first seat's bearing from the middle of the table
    stacks_aside: bool  # each player's stones lie to their right, and not straight before them

    def bearings(self, players: int) -> list[float]:
        """Gives each seat's, in radians. A sandbox, which has no players, has the seat of a lone one."""
        step_deg = 180 if players == 2 else 90
        return [radians(self.first_deg - seat * step_deg) for seat in range(max(1, players))]


# A camera of yaw 0 is an onlooker's, who has the first player at the left, or else is that player's own.
FOR_AN_ONLOOKER = Seating(180.0, stacks_aside=False)
FOR_THE_PLAYERS = Seating(-90.0, stacks_aside=True)


def seat_bearings(players: int) -> list[float]:
    """Gives the bearings of the seats in the studio's pictures."""
    return FOR_AN_ONLOOKER.bearings(players)


def cord_reach(cord: Floats, bearing: float) -> float:
    """Gives how far from the middle the cord lies, round about that bearing."""
    distances = np.hypot(*cord.T)
    ahead = distances[cord @ (cos(bearing), sin(bearing)) > 0.75 * distances]
    return float(ahead.max()) if len(ahead) else _NO_CORD


@dataclass(frozen=True)
class Seat:
    """One arm of a player."""

    bearing: float  # from the middle of the table
    look: HandLook
    reach: float = _NO_CORD  # of the cord before it
    is_viewers: bool = False  # the picture is seen from this seat

    @property
    def arm(self) -> Arm:
        return _AS_ITS_OWNER_SEES_IT if self.is_viewers else _AS_OTHERS_SEE_IT

    @property
    def side(self) -> int:
        """1 for a right arm, and −1 for a left."""
        return -1 if self.look.left else 1

    def spot(self, out: float, aside: float) -> Vec2:
        """Gives the spot that lies so far beyond the cord, and so far towards the arm's own side."""
        x = cos(self.bearing)
        y = sin(self.bearing)
        out = self.reach + out
        aside = aside * self.side
        return out * x - aside * y, out * y + aside * x

    @property
    def elbow(self) -> Vec2:
        return self.spot(*self.arm.elbow)

    def heading(self, to: Vec2) -> float:
        """Gives the heading of a forearm that reaches there at ease. It never wraps round."""
        x = to[0] - self.elbow[0]
        y = to[1] - self.elbow[1]
        ahead = -x * cos(self.bearing) - y * sin(self.bearing)
        leftwards = x * sin(self.bearing) - y * cos(self.bearing)
        return self.bearing + pi + atan2(leftwards, max(ahead, self.arm.least_ahead))
