"""Prints how a player that follows the hint, with the judge's unsteady hand, does against the club player.

It takes about an hour of processor time: python -m tests.studies.hint
"""

import argparse

from kluster3d.bots import novice
from kluster3d.bots.playing import plan_of
from kluster3d.game.look_ahead import try_move
from kluster3d.tactics.coach import advise
from kluster3d.tactics.hand_jitter import UNSTEADY
from kluster3d.tactics.position import Position
from tests.studies.games import STUDIED_SEAT, new_duel

UNSEEN_SEED = 5000  # nothing was tuned on these deals


def hinted_plan(record):
    """Give the hint's moves as an unsteady hand makes them, or a novice's if there is no hint."""
    position = Position.of(record)
    advice = advise(position)
    plan = [*advice.drags, advice.place] if advice else novice.plan(position)
    return UNSTEADY.shake(plan, position.rng("hand"))


def play(number, most_turns):
    """Play one game, and give its record."""
    record = new_duel(["Hint", "Club"], UNSEEN_SEED, number)
    while not record.end.tally.over and len(record.turns) < most_turns:
        is_hinted = record.end.tally.to_play == STUDIED_SEAT
        plan = hinted_plan(record) if is_hinted else plan_of("club", record)
        trial = try_move(record, plan, through_faults=True)
        if not trial:
            trial = try_move(record, novice.plan(Position.of(record)), through_faults=True)
        record = trial.record
    return record


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.hint", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--turns", type=int, default=120, help="stop a game after so many, as not won")
    options = parser.parse_args(arguments)
    wins = 0
    for played, number in enumerate(range(options.first, options.first + options.games), 1):
        record = play(number, options.turns)
        if STUDIED_SEAT in record.end.tally.winners:
            wins += 1
        print(f"The hint has won {wins} of {played}; that game had {len(record.turns)} turns", flush=True)


if __name__ == "__main__":
    main()
