"""Who is likely to win from a position, and how a turn changes that."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kluster3d.model.geometry import Floats
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.variants import ruleset_of
from kluster3d.stones.shape import Stone
from kluster3d.tactics.danger import average_stone
from kluster3d.tactics.ground import Ground
from kluster3d.tactics.odds import HAND_CHANGES, MOST_FAULTS_LEFT, Odds, shipped_odds, weights_of
from kluster3d.tactics.still_table import StillTable


@dataclass(frozen=True)
class Race:
    """A race is how far the players who are still in the game have to go."""

    hands: tuple[int, ...]  # their sizes, in the order of play from the mover
    faults_left: int = MOST_FAULTS_LEFT  # Only a player who is alone can run out.
    odds: Odds = field(default_factory=shipped_odds)

    @staticmethod
    def of(record: GameRecord) -> "Race":
        """A sandbox is for trying tactics on an opponent, so its spare stones count as two even hands."""
        tally = record.end.tally
        game = record.setup.scene.game
        if not tally or not game:
            return Race((max(2, len(record.available) // 2),) * 2)
        faults_left = ruleset_of(game).faults_left(tally, tally.to_play)
        hands = tuple(_to_go([len(tally.hands[seat]) for seat in team]) for team in teams_in_order(record))
        return Race(hands, MOST_FAULTS_LEFT if faults_left is None else faults_left)

    def chances(self, places: float) -> list[float]:
        """Return each player's chance, if the mover finds so many places left."""
        chances: list[float] = (self.odds.chances(self.hands, self.faults_left) @ weights_of(places)).tolist()
        return chances

    def fault_chance(self, places: float) -> float:
        """Return how often a player faults who finds so many places left."""
        return float(weights_of(places) @ self.odds.steps[1:].sum(axis=(0, 2)))

    def after_clean_turn(self, places_after: float) -> float:
        """Return the mover's chance, once they have set a stone down and left so many places."""
        return float(self._after(-1) @ weights_of(places_after))

    def after_fault(self, places: float) -> float:
        """Return the mover's chance, if they fault as players do who find so many places left."""
        steps = weights_of(places) @ self.odds.steps[1:]
        chances = np.array([self._after(change) for change in HAND_CHANGES[1:]])
        return float((steps * chances).sum() / steps.sum())

    def _after(self, change: int) -> Floats:
        """Return the mover's chance at each number of places, once their hand has changed by so much."""
        own, *others = self.hands
        faults_left = self.faults_left if change < 0 or others else self.faults_left - 1
        if own + change == 0:
            return np.ones_like(weights_of(0))
        if faults_left < 0:
            return np.zeros_like(weights_of(0))
        return np.asarray(self.odds.chances((*others, own + change), faults_left)[-1])


def win_chances(record: GameRecord) -> list[float]:
    """Return each seat's chance of winning, which partners share. A sandbox has no seats."""
    tally = record.end.tally
    if not tally:
        return []
    game = record.setup.scene.game
    if tally.over or (
        game and game.play_on and tally.places
    ):  # The first player out has won, even if the others play on.
        winners = tally.winners if tally.over else tally.places[:1]
        return [1.0 if seat in winners else 0.0 for seat in range(len(tally.hands))]
    chances = zip(teams_in_order(record), Race.of(record).chances(places_left(record)), strict=True)
    by_seat = {seat: chance for team, chance in chances for seat in team}
    return [by_seat[seat] for seat in range(len(tally.hands))]


def places_left(record: GameRecord) -> float:
    """Return the places that the mover finds, for their weakest stone."""
    table = StillTable.of(record)
    return Ground.of(table, weakest_of(table, record.available)).places_left


def weakest_of(table: StillTable, hand: Sequence[int]) -> Stone:
    stones = [table.stones[stone] for stone in hand]
    return min(stones, key=lambda stone: stone.moment) if stones else average_stone(table)


def teams_in_order(record: GameRecord) -> list[tuple[int, ...]]:
    """Return the teams that are still in the game, from the mover's. A player with no partner is one too."""
    game = record.setup.scene.game
    assert game
    return list(dict.fromkeys(map(game.team_of, seats_in_order(record))))


def _to_go(hand_sizes: Sequence[int]) -> int:
    """A team races as one player with a stone for each of its turns, until its fullest hand is empty."""
    fullest = max(hand_sizes)
    return max(1, len(hand_sizes) * (fullest - 1) + hand_sizes.count(fullest))


def seats_in_order(record: GameRecord) -> list[int]:
    """Return the seats that are still in the game, in the order of play from the mover."""
    tally = record.end.tally
    game = record.setup.scene.game
    assert tally and game
    rules = ruleset_of(game)
    seats = [tally.to_play]
    while (seat := rules.next_seat(replace(tally, to_play=seats[-1]))) not in seats:
        seats.append(seat)
    return seats
