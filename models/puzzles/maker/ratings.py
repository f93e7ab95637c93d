"""Rates puzzles with simulated players, who have the right idea and carry it out more or less badly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from kluster3d.course.goals import solves
from kluster3d.course.laying.tables import WrittenTable
from kluster3d.formats.drill import Task
from kluster3d.formats.scene import Move, Place
from kluster3d.model.geometry import Floats
from kluster3d.model.random_stream import RandomStream
from kluster3d.model.stance import opposite
from kluster3d.tactics.hand_jitter import HandJitter

MIDDLE_RATING = 1400
_POINTS_A_LOGIT = 400 / np.log(10)
# Puzzles truly differ by about this much. With a wider prior, luck in its tries sways a rating too far.
_PRIOR_LOGITS = 1.0


@dataclass(frozen=True)
class NoisyPlayer:
    judgement: HandJitter  # of the spot and the turn
    wrong_face: float

    def attempt(self, solution: Sequence[Move], rng: RandomStream) -> list[Move]:
        moves = [replace(self.judgement.draw(rng), tilt_deg=0.0).of(move) for move in solution]
        if isinstance(last := moves[-1], Place) and rng.between(0, 1) < self.wrong_face:
            moves[-1] = last.with_values(pole=opposite(last.pole))
        return moves


PLAYERS = (
    NoisyPlayer(HandJitter(3, 10), 0.03),
    NoisyPlayer(HandJitter(6, 25), 0.12),
    NoisyPlayer(HandJitter(12, 50), 0.3),
)


def solved_shares(task: Task, tries: int, rng: RandomStream) -> list[float]:
    """Give the share of its tries that each player solves."""
    start = WrittenTable(task.scene).position.record
    shares = []
    for player in PLAYERS:
        solved = [solves(player.attempt(task.solution, rng), task.goal, start) for _ in range(tries)]
        shares.append(solved.count(True) / tries)
    return shares


def fit_ratings(shares: Floats, tries: int) -> tuple[list[int], list[int]]:
    """Give the likeliest ratings of the puzzles and of the players.

    `shares` has a row for each puzzle. The second player's rating is fixed at 1400.
    """
    count = len(shares)

    def surprise(logits: Floats) -> float:
        lead = logits[count:] - logits[:count, None]
        fit = tries * (shares * np.logaddexp(0, -lead) + (1 - shares) * np.logaddexp(0, lead)).sum()
        return float(fit + (logits[:count] ** 2).sum() / (2 * _PRIOR_LOGITS**2))

    logits = minimize(surprise, np.zeros(count + len(PLAYERS))).x
    ratings = [round(MIDDLE_RATING + _POINTS_A_LOGIT * (logit - logits[count + 1])) for logit in logits]
    return ratings[:count], ratings[count:]
