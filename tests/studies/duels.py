"""Prints how one player fares against another on classic, with each deal played from both seats.

A player is a level, or `plain`, which carefully lays a random stone in the exact widest gap.
"""

import argparse
from functools import partial

import numpy as np
from scipy.stats import binomtest

from tests.studies.forecasts import forecast, print_forecasts
from tests.studies.games import STUDIED_SEAT, add_study_options, new_duel, results_of, turns_of


def play(options, number):
    turns = list(
        turns_of(new_duel(["First", "Second"], options.seed, number), options.players, options.turns)
    )
    tally = turns[-1][-1].end.tally
    return {
        "has_won": STUDIED_SEAT in tally.winners,
        "faults": tally.faults,
        "thinking_s": [
            seconds for before, _, seconds, _ in turns if before.end.tally.to_play == STUDIED_SEAT
        ],
        "forecasts": [forecast(before) for before, *_ in turns if options.forecasts],
    }


def print_wins(names, games):
    wins = sum(game["has_won"] for game in games)
    least, most = binomtest(wins, len(games)).proportion_ci(method="wilson")
    faults = np.mean([game["faults"] for game in games], axis=0)
    thinking_s = np.concatenate([game["thinking_s"] for game in games])
    print(f"{names[0]} against {names[1]}: {wins} of {len(games)}, or {least:.0%} to {most:.0%}")
    print(f"  faults a game: {faults[0]:.1f} against {faults[1]:.1f}")
    print(f"  thinking: {thinking_s.mean():.2f} s a turn, and {thinking_s.max():.1f} s at most")


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.duels", description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--forecasts", action="store_true", help="also check the chance of winning")
    add_study_options(parser)
    options = parser.parse_args(arguments)
    games = results_of(partial(play, options), options.games, options)
    print_wins(options.players, games)
    if options.forecasts:
        print_forecasts(games)


if __name__ == "__main__":
    main()
