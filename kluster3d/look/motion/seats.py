"""Where the players sit."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan2, cos, pi, radians, remainder, sin

import numpy as np

from kluster3d.look.hands.look import HandLook
from kluster3d.model.geometry import MM, Floats, Vec2

# Clockwise, and to the sides, where a wide window has room.
_BEARINGS_DEG = {1: (180,), 2: (180, 0), 3: (203, 152, 0), 4: (203, 152, 28, -23)}
# The first seat is at the left of the picture, where a left hand shows its pinch.
SEAT_LOOKS = (
    HandLook("tan", "wine", left=True),
    HandLook("fair", "navy"),
    HandLook("dark", "forest"),
    HandLook("olive", "mustard"),
)
_NO_CORD = 143 * MM
_ELBOW_OUT = 0.33
_ELBOW_ASIDE = 0.25  # where an elbow is at ease: beyond the cord, and from the body's middle


def seat_bearings(players: int) -> list[float]:
    """A sandbox, which has no players, has the seat of a lone one."""
    return [radians(bearing) for bearing in _BEARINGS_DEG[max(1, players)]]


def cord_reach(cord: Floats, bearing: float) -> float:
    """How far from the middle the cord lies before a seat."""
    distances = np.hypot(*cord.T)
    ahead = distances[cord @ (cos(bearing), sin(bearing)) > 0.75 * distances]
    return float(ahead.max()) if len(ahead) else _NO_CORD


@dataclass(frozen=True)
class Seat:
    """One arm of a player."""

    bearing: float  # from the middle of the table
    look: HandLook
    reach: float = _NO_CORD  # of the cord before it
    elbow_room: float = 1.0  # less beside a neighbour

    @property
    def side(self) -> int:
        """1 for a right arm, and −1 for a left."""
        return -1 if self.look.left else 1

    def spot(self, out: float, aside: float) -> Vec2:
        """Beyond the cord, and towards the arm's own side."""
        x = cos(self.bearing)
        y = sin(self.bearing)
        out = self.reach + out
        aside = aside * self.side * self.elbow_room
        return out * x - aside * y, out * y + aside * x

    @property
    def elbow(self) -> Vec2:
        return self.spot(_ELBOW_OUT, _ELBOW_ASIDE)

    def heading(self, to: Vec2) -> float:
        """Of a forearm that reaches there at ease. It never wraps round."""
        x, y = to[0] - self.elbow[0], to[1] - self.elbow[1]
        ahead = -x * cos(self.bearing) - y * sin(self.bearing)
        leftwards = x * sin(self.bearing) - y * cos(self.bearing)
        return self.bearing + pi + atan2(leftwards, max(ahead, 0.3))


def seats_of(looks: Sequence[HandLook], reaches: Sequence[float]) -> list[Seat]:
    bearings = seat_bearings(len(reaches))
    seats = []
    for bearing, look, reach in zip(bearings, looks, reaches, strict=False):
        beside = (remainder(other - bearing, 2 * pi) * (-1 if look.left else 1) for other in bearings)
        seats.append(Seat(bearing, look, reach, 0.2 if any(0 < angle < pi / 3 for angle in beside) else 1.0))
    return seats
