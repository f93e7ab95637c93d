"""What follows from a turn, as self-play has shown it, and the chances of winning that this implies.

A table is summed up by the places that are left on it. The odds say, for each number of places, how the
mover's hand changes and how many places the next player finds. Played forward until a hand is empty, they
give each seat's chance of winning, for any number of players. `models/odds/maker` learns them.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.runtime.assets import asset_folder

_FILE = "odds.npz"
# The odds are kept at these numbers of places, which lie closest where a game is decided.
PLACES = np.array((0, 0.2, 0.5, 0.8, 1.1, 1.5, 2, 2.6, 3.3, 4.2, 5.3, 6.6, 8, 10, 12, 14, 17, 20, 25, 32, 48))
HAND_CHANGES = range(-1, 9)  # The first is a clean turn. A greater gain counts as the last.
MOST_FAULTS_LEFT = 8
# A fuller hand counts as this, by the number of players. It keeps the table of chances small.
_FULLEST_HANDS = {1: 24, 2: 24, 3: 14, 4: 9}
_SETTLED = 2e-4
_MOST_ROUNDS = 400


def weights_of(places: float) -> Floats:
    """Share a number of places between the two nearest in `PLACES`."""
    index = np.interp(places, PLACES, np.arange(len(PLACES)))
    return np.asarray(np.maximum(0, 1 - abs(np.arange(len(PLACES)) - index)))


@dataclass(frozen=True, eq=False)
class Odds:
    steps: Floats  # the chances, by the hand's change, the places before the turn, and the places after

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / _FILE, steps=self.steps)

    @staticmethod
    def load(folder: Path) -> "Odds":
        with np.load(folder / _FILE) as stored:
            return Odds(stored["steps"])

    def chances(self, hands: tuple[int, ...], faults_left: int) -> Floats:
        """Return each seat's chance of winning at each of `PLACES`. The mover comes first in both."""
        sizes = tuple(min(size, _FULLEST_HANDS[len(hands)]) for size in hands)
        if len(hands) == 1:
            return np.asarray(self._solo_chances[min(faults_left, MOST_FAULTS_LEFT), list(sizes)])
        by_hands = np.moveaxis(_company_chances(self, len(hands)), 0, -2)
        return np.asarray(by_hands[tuple(size - 1 for size in sizes)])

    @cached_property
    def _solo_chances(self) -> Floats:
        """Gives the chance by the faults that are left, the stones in hand and the places."""
        fullest = _FULLEST_HANDS[1]
        chances = np.zeros((MOST_FAULTS_LEFT + 1, fullest + 1, len(PLACES)))
        chances[:, 0] = 1
        for faults_left in range(MOST_FAULTS_LEFT + 1):
            for size in range(1, fullest + 1):
                for change, step in zip(HAND_CHANGES, self.steps, strict=True):
                    left_after = faults_left if change < 0 else faults_left - 1
                    if left_after >= 0:
                        chances[faults_left, size] += step @ chances[left_after, min(size + change, fullest)]
        return chances


@cache
def shipped_odds() -> Odds:
    return Odds.load(asset_folder("models") / "odds")


@cache
def _company_chances(odds: Odds, players: int) -> Floats:
    """Return the chances by seat, by each hand's size from 1, and by places. Seats count from the mover."""
    fullest = _FULLEST_HANDS[players]
    chances = np.full((players, *[fullest] * players, len(PLACES)), 1 / players, np.float32)
    has_won = np.zeros_like(chances[:, :1])
    has_won[0] = 1
    # One matrix takes every change of the hand at once.
    steps = odds.steps.transpose(0, 2, 1).reshape(-1, len(PLACES)).astype(np.float32)
    sizes_after = np.minimum(np.arange(1, fullest + 1)[:, None] + HAND_CHANGES, fullest)
    for _ in range(_MOST_ROUNDS):
        # To the next player, the mover's is the last seat and the last hand.
        after = np.concatenate([has_won, np.roll(np.moveaxis(chances, players, 1), 1, axis=0)], axis=1)
        outcomes = np.moveaxis(after[:, sizes_after], 2, -2)
        updated = (outcomes.reshape(-1, len(steps)) @ steps).reshape(chances.shape)
        is_settled = abs(updated - chances).max() < _SETTLED
        chances = updated
        if is_settled:
            break
    return chances.astype(float)
