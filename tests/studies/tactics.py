"""Prints the table of what wins in docs/tactics.md.

The casual player meets a twin that uses one tactic whenever the danger map has safe ground for it, and
otherwise lays its stone flat on safe ground while there is any.

It takes about half an hour of processor time: python -m tests.studies.tactics
"""

import argparse
from collections import defaultdict

from kluster3d.bots import casual
from kluster3d.bots.hands import HANDS
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.tactics import cord_play
from kluster3d.tactics.judge import estimate
from kluster3d.tactics.position import FLAT, Position, placing
from kluster3d.tactics.traps import trap_chance
from tests.studies.games import STUDIED_SEAT, new_duel

UNSEEN_SEED = 4000  # nothing was tuned on these deals
STEADY_DEPTH = 9 * MM  # how far inside safe ground a spot must be


def safe_moves(position, attitudes, spots=1):
    """Give the placements, up to `spots` for each attitude, that are well inside safe ground."""
    stone = position.hand[-1]
    return [
        placing(stone, attitude, at)
        for attitude in attitudes
        for at, depth in position.danger(stone, attitude).safest_spots(spots)
        if depth >= STEADY_DEPTH
    ]


def random_turns(position, stance, count):
    """Give `count` attitudes in that stance, evenly spread from a random yaw."""
    start_deg = position.rng("study").between(0, 180)
    return [Attitude(stance, "north", start_deg + step * 180 / count) for step in range(count)]


def best_plan(moves, merit):
    return [max(moves, key=merit)] if moves else []


def lay_flat(position):
    return safe_moves(position, FLAT)[:1]


def stand(position):
    return safe_moves(position, random_turns(position, "edge", 1))


def slant(position):
    return safe_moves(position, random_turns(position, "slant", 1))


def aim_the_pole(position):
    moves = safe_moves(position, random_turns(position, "edge", 3))
    return best_plan(moves, lambda move: estimate(position, move, 0).score)


def set_a_trap(position):
    moves = safe_moves(position, random_turns(position, "edge", 3), spots=2)
    return best_plan(moves, lambda move: trap_chance(position.with_move(move)))


def squeeze_with_the_cord(position):
    moves = lay_flat(position)
    if not moves:
        return []
    return [*cord_play.squeezing(position, moves[0]), *moves]


# Each gives a turn's moves, or none if it has no safe ground.
TACTICS = {
    "flat": lay_flat,
    "stand": stand,
    "slant": slant,
    "aim": aim_the_pole,
    "trap": set_a_trap,
    "cord": squeeze_with_the_cord,
}


def twins_plan(tactic, position):
    """Give the twin's moves. It spends no tactic on its last stone."""
    plan = tactic(position) if len(position.hand) > 1 else []
    return plan or lay_flat(position) or casual.plan(position)


def crowding(record):
    """Name the band that the number of stones on the table falls in."""
    stones_down = len(record.end.layout.stones)
    if stones_down <= 8:
        return "to 8"
    if stones_down <= 12:
        return "to 12"
    return "more"


def play(tactic, number, most_turns, faults):
    """Play one game, and say whether the tactic won.

    Whether each turn was a fault is added to `faults`: the twin's under "own", and the other's by crowding.
    """
    record = new_duel(["Tactic", "Casual"], UNSEEN_SEED, number)
    while not record.end.tally.over and len(record.turns) < most_turns:
        position = Position.of(record)
        if record.end.tally.to_play == STUDIED_SEAT:
            plan = twins_plan(tactic, position)
            band = "own"
        else:
            plan = casual.plan(position)
            band = crowding(record)
        moves = HANDS["casual"].shake(plan, position.rng("hand"))
        trial = try_move(record, moves, through_faults=True)
        if not trial:
            trial = try_move(record, moves[-1:], through_faults=True)
        if not trial:
            return False
        faults[band].append(not trial.clean)
        record = trial.record
    return STUDIED_SEAT in record.end.tally.winners


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.tactics", description=__doc__)
    parser.add_argument("--tactic", action="append", choices=TACTICS, help="study only this; may be repeated")
    parser.add_argument("--games", type=int, default=60, help="for each tactic")
    parser.add_argument("--turns", type=int, default=80, help="stop a game after so many, as not won")
    options = parser.parse_args(arguments)
    for name in options.tactic or TACTICS:
        faults = defaultdict(list)
        won = [play(TACTICS[name], number, options.turns, faults) for number in range(options.games)]
        counts = {band: f"{turns.count(True)} of {len(turns)}" for band, turns in faults.items()}
        print(f"{name} wins {won.count(True)} of {options.games}; faults {counts}", flush=True)


if __name__ == "__main__":
    main()
