"""No hand sets a stone down exactly where it means to."""

from dataclasses import dataclass
from statistics import NormalDist

from kluster3d.bots.seat import Plan
from kluster3d.model.chance import Chance
from kluster3d.model.levels import Level
from kluster3d.model.scene import Place


@dataclass(frozen=True)
class Unsteadiness:
    """Standard deviations."""

    position_mm: float
    angle_deg: float

    def shake(self, plan: Plan, chance: Chance) -> Plan:
        return [self._shaken(move, chance) if isinstance(move, Place) else move for move in plan]

    def _shaken(self, move: Place, chance: Chance) -> Place:
        dx, dy, twist, lean = (NormalDist().inv_cdf(chance.between(0.02, 0.98)) for _ in range(4))
        dx, dy = dx * self.position_mm, dy * self.position_mm
        return move.with_values(
            at_mm=(move.at_mm[0] + dx, move.at_mm[1] + dy),
            path_mm=[(x + dx, y + dy, z) for x, y, z in move.path_mm],
            yaw_deg=move.yaw_deg + twist * self.angle_deg,
            tilt_deg=move.tilt_deg + lean * self.angle_deg,
        )


HANDS: dict[Level, Unsteadiness] = {
    "novice": Unsteadiness(3.0, 5.0),
    "club": Unsteadiness(1.5, 2.0),
    "expert": Unsteadiness(0.7, 1.0),
}
