"""Reads the danger map, stands a stone as a trap while there is safe ground for that, and uses the cord."""

from kluster3d.bots import novice
from kluster3d.formats.scene import Place
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.tactics import cord_play
from kluster3d.tactics.position import FLAT, Plan, Position, placing
from kluster3d.tactics.traps import trap_chance

_STEADY_DEPTH = 12 * MM  # this far inside the safe ground, it dares to stand a stone
_TRAPS_COMPARED = 3


def plan(position: Position) -> Plan:
    drags, position = cord_play.opened_if_short_of_room(position)
    move = choose_place(position)
    if not move:
        return [*drags, *novice.plan(position)]
    return [*drags, *cord_play.squeezing(position, move), move]


def least_bad(position: Position) -> Plan:
    """Return the flat placement that the map finds least risky, as the cord lies."""
    move = choose_place(position, stands=False)
    return [move] if move else novice.plan(position)


def choose_place(position: Position, stands: bool = True) -> Place | None:
    """Strong stones are stood early on, and weak ones kept for the tight spots."""
    if stands and not position.alone and len(position.hand) > 1:
        stone = position.hand[-1]
        rng = position.rng("club")
        uprights = [Attitude("edge", "north", rng.between(-180, 180)) for _ in range(_TRAPS_COMPARED)]
        traps = [
            placing(stone, upright, at)
            for upright in uprights
            for at, depth in position.danger(stone, upright).safest_spots(1)
            if depth >= _STEADY_DEPTH
        ]
        if traps:
            return max(traps, key=lambda move: trap_chance(position.with_move(move)))
    options = [
        (risk, placing(stone, face, at))
        for stone in dict.fromkeys((position.hand[-1], position.hand[0]))
        for face in FLAT
        for at, risk in position.danger(stone, face).likeliest_spots(1)
    ]
    return min(options, key=lambda option: option[0])[1] if options else None
