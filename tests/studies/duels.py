"""Prints how one player fares against another on classic, with each deal played from both seats.

A player is a level, or `plain`, which carefully lays a random stone in the exact widest gap. Add -RULE to
`thumb`, or -TOOL to `master`, to take that away: python -m tests.studies.duels master-standing master
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import process_time
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest

from kluster3d.bots import master, thumb
from kluster3d.bots.hands import HANDS
from kluster3d.bots.playing import plan_of, turn_gesture
from kluster3d.game.simulation import Simulation
from kluster3d.tactics.by_eye import as_it_came, widest_gap
from kluster3d.tactics.ideas import TOOLS
from kluster3d.tactics.position import Position
from kluster3d.tactics.win_chance import win_chances
from tests.studies.games import STUDIED_SEAT, new_duel

UNSEEN_SEED = 4000  # Nothing was tuned or learnt on the deals from here on.


class Result(NamedTuple):
    has_won: bool
    faults: tuple[int, int]
    thinking_s: list[float]  # of the first player, for each turn
    forecasts: list[tuple[float, int]]  # before each turn, its chance of winning and its lead in stones


def plan_by(name, record):
    level, _, without = name.partition("-")
    position = Position.of(record)
    if name == "plain":
        level = "thumb"  # whose hand it has
        plan = [as_it_came(position, position.rng("plain"), widest_gap(position))]
    elif without and level == "thumb":
        plan = thumb.plan(position, thumb.RULES - {without})
    elif without:
        plan = master.plan(position, TOOLS - {without})
    else:
        return plan_of(level, record)
    return HANDS[level].shake(plan, position.rng("hand"))


def forecast(record):
    hands = record.end.tally.hands
    return win_chances(record)[STUDIED_SEAT], len(hands[1 - STUDIED_SEAT]) - len(hands[STUDIED_SEAT])


def play(names, options, number):
    game = Simulation(new_duel(["First", "Second"], options.seed, number), recorded=False)
    thinking_s = []
    forecasts = []
    while not game.over and (turns := len(game.turns)) < options.turns:
        seat = game.start.tally.to_play
        if options.forecasts:
            forecasts.append(forecast(game.record))
        began_s = process_time()
        plan = plan_by(names[seat], game.record)
        if seat == STUDIED_SEAT:
            thinking_s.append(process_time() - began_s)
        game.turn.gesture = turn_gesture(game, plan, lambda cause: None)
        while len(game.turns) == turns:
            game.advance()
    tally = game.start.tally
    return Result(STUDIED_SEAT in tally.winners, tally.faults, thinking_s, forecasts)


def print_wins(names, results):
    wins = sum(result.has_won for result in results)
    least, most = binomtest(wins, len(results)).proportion_ci(method="wilson")
    faults = np.mean([result.faults for result in results], axis=0)
    thinking_s = np.concatenate([result.thinking_s for result in results])
    print(f"{names[0]} against {names[1]}: {wins} of {len(results)}, or {least:.0%} to {most:.0%}")
    print(f"  faults a game: {faults[0]:.1f} against {faults[1]:.1f}")
    print(f"  thinking: {thinking_s.mean():.2f} s a turn, and {thinking_s.max():.1f} s at most", flush=True)


def judged_forecasts(results):
    """Gives each fifth's count, forecast and share won, the Brier score, and that of a guess from the hands.

    Each position counts from both sides, so that a stronger player does not pass for a biased forecast.
    """
    rows = np.array([(*row, result.has_won) for result in results for row in result.forecasts], float)
    chances, leads, has_won = np.vstack([rows, (1, 0, 1) - rows]).T
    fifth_of = np.minimum(chances * 5, 4).astype(int)
    members = [fifth_of == fifth for fifth in np.unique(fifth_of)]
    fifths = [(inside.sum(), chances[inside].mean(), has_won[inside].mean()) for inside in members]
    # The guess is given its best slope on these very games.
    guesses = 1 / (1 + np.exp(-np.linspace(0, 2, 81)[:, None] * leads))
    return fifths, np.square(chances - has_won).mean(), np.square(guesses - has_won).mean(axis=1).min()


def print_forecasts(results):
    fifths, score, by_hands = judged_forecasts(results)
    for count, said, won in fifths:
        print(f"  {count} positions: said {said:.1%}, won {won:.1%}")
    print(f"  Brier score {score:.4f}, against {by_hands:.4f} from the hands")


def main(arguments=None):
    parser = argparse.ArgumentParser("python -m tests.studies.duels", description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=UNSEEN_SEED, help="of the first deal")
    parser.add_argument("--turns", type=int, default=200, help="stop a game after so many, as not won")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--forecasts", action="store_true", help="also check the chance of winning")
    options = parser.parse_args(arguments)
    with ProcessPoolExecutor(options.workers) as executor:
        # A worker plays both games of a deal, and so makes its stones once.
        results = list(
            executor.map(partial(play, options.players, options), range(options.games), chunksize=2)
        )
    print_wins(options.players, results)
    if options.forecasts:
        print_forecasts(results)


if __name__ == "__main__":
    main()
