"""A game answers with these values, in millimetres, degrees and seconds unless a name gives another unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from kluster3d.model.errors import BadInputError
from kluster3d.model.events import FAULT_KINDS, Event, faults_in
from kluster3d.model.geometry import MM, Floats, Quat, Vec2, Vec3, vec2
from kluster3d.tactics import danger
from kluster3d.tactics.findings import CM2

Reason = Literal["placed", "kluster", "out", "timeout", "nothing"]


@dataclass(frozen=True)
class Outcome:
    """An outcome says how a move ended."""

    reason: Reason  # the first fault; with none, whether a stone was set down
    stones: tuple[int, ...]  # those in the fault, which in a game the mover takes

    @property
    def fault(self) -> bool:
        return self.reason in FAULT_KINDS


def outcome_of(events: Sequence[Event]) -> Outcome:
    if faults := faults_in(events):
        stones = {stone for fault in faults for stone in fault.stones}
        return Outcome(cast(Reason, faults[0].kind), tuple(sorted(stones)))
    return Outcome("placed" if any(event.kind == "placed" for event in events) else "nothing", ())


@dataclass(frozen=True)
class Stone:
    """This is a stone on the table, with the magnetic load on it."""

    position_mm: Vec3
    quaternion_xyzw: Quat
    tilt_deg: float  # 0 lying flat, 90 standing
    force_n: Vec3
    torque_nm: Vec3


class DangerMap:
    """A danger map says where one stone, turned one way, can be set down. `Game.danger_map` makes it."""

    _grid: danger.DangerSurvey

    @property
    def safe_area_cm2(self) -> float:
        return self._grid.safe_area / CM2

    def verdict(self, at_mm: Vec2) -> Literal["safe", "marginal", "fault"]:
        return ("safe", "marginal", "fault")[self._grid.verdict_at(vec2(finite_metres(at_mm)))]

    def best_spots_mm(self, count: int = 1) -> list[Vec2]:
        """Return spots that are well apart, the least risky first. On a full table none may be safe."""
        return [vec2(at, 1 / MM) for at, _ in self._grid.likeliest_spots(count)]


def finite_metres(points_mm: ArrayLike) -> Floats:
    """Convert points from millimetres to metres, and refuse any coordinate that is not finite."""
    points: Floats = np.array(points_mm, float) * MM
    if not np.isfinite(points).all():
        raise BadInputError("a point's coordinates must be finite numbers")
    return points


def public_map(grid: danger.DangerSurvey) -> DangerMap:
    """Wrap a survey as a DangerMap, which has no public constructor."""
    made = DangerMap()
    made._grid = grid
    return made
