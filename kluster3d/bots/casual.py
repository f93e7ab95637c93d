"""Picks a gap by eye too, but if in doubt it feels the field, backs off, and tries another face or gap."""

from itertools import islice
from math import dist

from kluster3d.formats.scene import Hover
from kluster3d.model.geometry import MM, Vec2, tilt_deg, vec2
from kluster3d.model.stance import opposite
from kluster3d.tactics.by_eye import as_it_came, gap_around, wide_gaps
from kluster3d.tactics.position import Plan, Position

_GLANCES = 600
_MISJUDGING = 0.04
_DOUBTS_BELOW = 62 * MM
_DOUBTING = 0.7  # of gap, and how often
_WARY_WITHIN = 90 * MM
_STANDING_DEG = 45
_GAPS_WHEN_WARY = 4
_FEELING_HEIGHT_MM = 55.0


def plan(position: Position) -> Plan:
    rng = position.rng("casual")
    gaps = list(islice(wide_gaps(position, rng, _GLANCES, _MISJUDGING), _GAPS_WHEN_WARY))
    first = as_it_came(position, rng, gaps[0])
    is_wary = _is_near_a_standing_stone(position, gaps[0])
    if not is_wary and (gap_around(position, gaps[0]) > _DOUBTS_BELOW or rng.between(0, 1) > _DOUBTING):
        return [first]
    tries = [
        first.with_values(at_mm=vec2(gap, 1 / MM), pole=pole)
        for gap in gaps[: None if is_wary else 1]
        for pole in (first.pole, opposite(first.pole))
    ]
    move = min(tries, key=position.risk)
    feeling = Hover(stone=first.stone, path_mm=((*first.at_mm, _FEELING_HEIGHT_MM),), **vars(first.attitude))
    return [first] if move is tries[0] else [feeling, move]


def _is_near_a_standing_stone(position: Position, spot: Vec2) -> bool:
    return any(
        tilt_deg(pose.orientation) > _STANDING_DEG and dist(pose.position[:2], spot) < _WARY_WITHIN
        for pose in position.situation.layout.stones.values()
    )
