"""Checks the chances of winning that were given during some games against how those ended."""

import numpy as np

from kluster3d.tactics.win_chance import win_chances
from tests.studies.games import STUDIED_SEAT


def forecast(record):
    """Give the studied seat's chance of winning, and its lead in stones."""
    hands = record.end.tally.hands
    return win_chances(record)[STUDIED_SEAT], len(hands[1 - STUDIED_SEAT]) - len(hands[STUDIED_SEAT])


def judged_forecasts(games):
    """Give each fifth's count, forecast and share won, the Brier score, and that of a guess from the hands.

    Each position counts from both sides, so that a stronger player does not pass for a biased forecast.
    """
    rows = np.array([(*row, game["has_won"]) for game in games for row in game["forecasts"]], float)
    chances, leads, has_won = np.vstack([rows, (1, 0, 1) - rows]).T
    fifth_of = np.minimum(chances * 5, 4).astype(int)
    members = [fifth_of == fifth for fifth in np.unique(fifth_of)]
    fifths = [(inside.sum(), chances[inside].mean(), has_won[inside].mean()) for inside in members]
    # The guess is given its best slope on these very games.
    guesses = 1 / (1 + np.exp(-np.linspace(0, 2, 81)[:, None] * leads))
    return fifths, np.square(chances - has_won).mean(), np.square(guesses - has_won).mean(axis=1).min()


def print_forecasts(games):
    fifths, score, by_hands = judged_forecasts(games)
    print(f"The chance of winning, in {len(games)} games:")
    for count, said, won in fifths:
        print(f"  {count} positions: said {said:.1%}, won {won:.1%}")
    print(f"  Brier score {score:.4f}, against {by_hands:.4f} from the hands")
