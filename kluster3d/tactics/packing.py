"""Alone, a player needs room for the whole hand. These are the placements that waste the least of it."""

from collections.abc import Iterator

import numpy as np

from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM, Floats, vec2
from kluster3d.model.table import CORD_RADIUS
from kluster3d.tactics.by_eye import gap_around, gaps_around
from kluster3d.tactics.candidates import slid_in
from kluster3d.tactics.ground import Ground
from kluster3d.tactics.position import FLAT, Position
from kluster3d.tactics.sites import Sites, open_sites, rim_sites

_TOUCHING_THE_CORD = CORD_RADIUS + 0.2 * MM
# On a classic loop, a rim of stones about this far apart holds 14, which leaves room for the other 10.
_CLOSEST_ON_THE_RIM = 46 * MM
_RISK_ON_THE_RIM = -1.0
_STEPS_ALONG_THE_RIM = 10
_STEP = 2 * MM
# The map is only a guide this near its border, so each spot is offered boldly, fairly and warily.
_RISKS_INSIDE = (-1.5, -2.1, -2.7)
_SPOTS_A_RISK = 3
_APART = 20 * MM
_SPOILS_WITHIN = 26 * MM


def snug_moves(position: Position) -> Iterator[Place]:
    """Yield placements of the strongest stone, the best first, and each both from above and slid in.

    The rim comes first, since it holds over half of the stones, and a gap left there is lost.
    """
    rim = _with_either_face(position, rim_sites(position, position.hand[-1], FLAT[0], _TOUCHING_THE_CORD))
    for moves_of in (_next_on_the_rim, _least_spoiling):
        for move in moves_of(position, rim):
            yield move
            if len(position.lying):
                yield slid_in(position, move)


def _next_on_the_rim(position: Position, rim: tuple[Sites, Sites]) -> list[Place]:
    """Return the placements along the cord that are nearest to a stone, the nearest first."""
    if not len(position.lying):
        return []
    moves = []
    for sites in rim:
        gaps = gaps_around(position, sites.spots)
        costs = np.where(gaps > _CLOSEST_ON_THE_RIM * position.reach, gaps, np.inf)
        moves += _cheapest(sites, costs, _RISK_ON_THE_RIM, _STEPS_ALONG_THE_RIM, _STEP)
    return sorted(moves, key=lambda move: gap_around(position, vec2(move.at_mm, MM)))


def _least_spoiling(position: Position, rim: tuple[Sites, Sites]) -> list[Place]:
    """Return placements anywhere in the loop, in the order of the ground that they leave."""
    north, south = _with_either_face(position, open_sites(position, position.hand[-1], FLAT[0]))
    chances = np.maximum(north.chances, south.chances)
    moves = []
    for sites in (north, south, *rim):
        hopeful = sites.where(sites.risks < max(_RISKS_INSIDE))
        distances = np.linalg.norm(hopeful.spots[:, None] - north.spots, axis=2)
        spoilt = np.exp(-((distances / _SPOILS_WITHIN) ** 2) / 2) @ chances
        for most_risk in _RISKS_INSIDE:
            moves += _cheapest(hopeful, spoilt, most_risk, _SPOTS_A_RISK, _APART)
    return sorted(dict.fromkeys(moves), key=lambda move: -_ground_after(position, move))


def _with_either_face(position: Position, north_up: Sites) -> tuple[Sites, Sites]:
    return north_up, north_up.assessed_on(position, FLAT[1])


def _cheapest(sites: Sites, costs: Floats, most_risk: float, count: int, apart: float) -> list[Place]:
    """Return the placements of least cost among those that the map finds safe enough."""
    costs_if_safe = np.where(sites.risks < most_risk, costs, np.inf)
    return [move for move, _ in sites.cheapest(costs_if_safe, count, apart)]


def _ground_after(position: Position, move: Place) -> float:
    table = position.with_move(move).situation
    return float(Ground.of(table, table.stones[position.hand[0]]).chances.sum())
