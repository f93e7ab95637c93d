"""No hand sets a stone down exactly where it means to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, log, radians, sin, sqrt
from statistics import NormalDist

from kluster3d.formats.scene import Hover, Move, Place, Wait
from kluster3d.model.random_stream import RandomStream
from kluster3d.tactics.position import Plan

_SPREAD = 12
# Of the turn's and the tilt's errors: which rank goes with each rank of the miss, so that none go together
_ANGLE_RANKS = (5, 8, 2, 11, 0, 7, 10, 3, 6, 1, 9, 4)


@dataclass(frozen=True)
class Miss:
    """One error of the hand."""

    x_mm: float
    y_mm: float
    yaw_deg: float
    tilt_deg: float

    def of(self, move: Move) -> Move:
        if isinstance(move, Wait):
            return move
        changes: dict[str, object] = {"path_mm": [self._shifted(point) for point in move.path_mm]}
        if isinstance(move, Place | Hover):
            changes |= {"yaw_deg": move.yaw_deg + self.yaw_deg, "tilt_deg": move.tilt_deg + self.tilt_deg}
        if isinstance(move, Place):
            changes["at_mm"] = self._shifted(move.at_mm)
        return move.with_values(**changes)

    def _shifted(self, point: Sequence[float]) -> tuple[float, ...]:
        return point[0] + self.x_mm, point[1] + self.y_mm, *point[2:]


@dataclass(frozen=True)
class HandJitter:
    """Standard deviations."""

    position_mm: float
    angle_deg: float

    def shake(self, plan: Plan, rng: RandomStream) -> Plan:
        return [self.draw(rng).of(move) if isinstance(move, Place) else move for move in plan]

    def draw(self, rng: RandomStream) -> Miss:
        x, y, yaw, tilt = (NormalDist().inv_cdf(rng.between(0.02, 0.98)) for _ in range(4))
        return Miss(x * self.position_mm, y * self.position_mm, yaw * self.angle_deg, tilt * self.angle_deg)

    def spread(self) -> list[Miss]:
        """Twelve equally likely errors: the least, then the four widest at right angles, then the rest."""
        places = _quantiles(self.position_mm)
        angles = _quantiles(self.angle_deg)
        *wide, least = (Miss(*place, *angles[rank]) for place, rank in zip(places, _ANGLE_RANKS, strict=True))
        return [least, *wide]


def _quantiles(deviation: float) -> list[tuple[float, float]]:
    """Points that stand for a normal distribution in the plane, the furthest first."""
    reaches = (deviation * sqrt(-2 * log((rank + 0.5) / _SPREAD)) for rank in range(_SPREAD))
    ways = (radians(90 * rank + 150 * (rank // 4)) for rank in range(_SPREAD))
    return [(reach * cos(way), reach * sin(way)) for reach, way in zip(reaches, ways, strict=True)]


UNSTEADY = HandJitter(1.5, 3.0)  # the hand that moves are judged with
