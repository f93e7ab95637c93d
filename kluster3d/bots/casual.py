"""Picks a gap by eye too, and plays its strong stones first.

If in doubt, it takes its weakest, feels the field, backs off, and tries another face or gap.
"""

from itertools import islice
from math import dist

from kluster3d.formats.scene import Hover
from kluster3d.model.geometry import MM, Vec2, tilt_deg, vec2
from kluster3d.model.stance import opposite
from kluster3d.tactics.by_eye import as_it_came, gap_around, wide_gaps
from kluster3d.tactics.position import Plan, Position

_GLANCES = 4000
_MISJUDGING = 0.02
_CLEAR_OF_CORD = 14.5 * MM
_DOUBTS_BELOW = 62 * MM  # of gap
_WARY_WITHIN = 90 * MM
_STANDING_DEG = 45
_GAPS_COMPARED = 3
_FEELING_HEIGHT_MM = 70.0  # From 55 mm, a stone that is only held over a gap may set the table off.


def plan(position: Position) -> Plan:
    rng = position.rng("casual")
    gaps = list(islice(wide_gaps(position, rng, _GLANCES, _MISJUDGING, _CLEAR_OF_CORD), _GAPS_COMPARED))
    first = as_it_came(position, rng, gaps[0])
    is_wary = _is_near_a_standing_stone(position, gaps[0])
    if not is_wary and gap_around(position, gaps[0]) > _DOUBTS_BELOW * position.reach:
        return [first.with_values(stone=position.hand[-1])]
    first = first.with_values(stone=position.hand[0])
    tries = [
        first.with_values(at_mm=vec2(gap, 1 / MM), pole=pole)
        for gap in gaps
        for pole in (first.pole, opposite(first.pole))
    ]
    move = min(tries, key=position.risk)
    feeling = Hover(
        stone=first.stone,
        path_mm=((*first.at_mm, _FEELING_HEIGHT_MM * position.reach),),
        **vars(first.attitude),
    )
    return [first] if move is tries[0] else [feeling, move]


def _is_near_a_standing_stone(position: Position, spot: Vec2) -> bool:
    return any(
        tilt_deg(pose.orientation) > _STANDING_DEG
        and dist(pose.position[:2], spot) < _WARY_WITHIN * position.reach
        for pose in position.situation.layout.stones.values()
    )
