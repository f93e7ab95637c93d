"""How a computer player shows its nerves. Its stone only passes through heights that it would anyway."""

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.levels import Level
from kluster3d.tactics.by_eye import gap_around
from kluster3d.tactics.position import Plan, Position

_TIGHT_GAP = 50 * MM
# The heights in mm that it goes through over a tight spot, and at how many mm a second
_HESITATIONS: dict[Level, tuple[tuple[float, ...], float]] = {
    "novice": ((60, 90, 65, 85), 200),
    "casual": ((60, 80), 80),
    "thumb": ((70, 85), 90),
    "club": ((55, 75), 60),
    "expert": ((60, 45), 30),
    "master": ((70, 55), 40),
}


def hesitating(level: Level, position: Position, plan: Plan) -> Plan:
    """Over a tight spot, or with its last stone, it comes part of the way down first."""
    *before, move = plan
    if not isinstance(move, Place) or move.path_mm:
        return plan
    if gap_around(position, vec2(move.at_mm, MM)) > _TIGHT_GAP and len(position.hand) > 1:
        return plan
    heights, speed = _HESITATIONS[level]
    return [*before, move.with_values(path_mm=[(*move.at_mm, z) for z in heights], speed_mm_s=speed)]
