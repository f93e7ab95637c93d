"""An outlook values the mover's turns by their chance of winning."""

from dataclasses import dataclass
from functools import cached_property

from kluster3d.formats.scene import Place
from kluster3d.game.look_ahead import at_rest
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Stone
from kluster3d.tactics.findings import Evaluation
from kluster3d.tactics.ground import Ground
from kluster3d.tactics.position import Position
from kluster3d.tactics.still_table import StillTable
from kluster3d.tactics.win_chance import Race, places_left, seats_in_order, weakest_of


@dataclass(frozen=True, eq=False)
class Outlook:
    position: Position
    race: Race
    places: float  # that the mover found as the turn began

    @staticmethod
    def of(position: Position) -> "Outlook":
        if not position.record.end.layout.settled:  # A table that is written in a scene cannot be sketched.
            position = position.after(at_rest(position.record))
        return Outlook(position, Race.of(position.record), places_left(position.record))

    def after_drags(self, record: GameRecord) -> "Outlook":
        return Outlook(self.position.after(record), self.race, self.places)

    def evaluate(self, fault_chance: float, end: GameRecord | None) -> Evaluation:
        """Value a move that has that chance of a fault, and leads to `end` when it is clean."""
        places = Ground.of(StillTable.of(end), self._next_stone).places_left if end else 0.0
        return self.weighed(fault_chance, places)

    def estimate(self, move: Place, fault_chance: float) -> Evaluation:
        """Value a move as if nothing else stirred, to choose those that are worth simulating."""
        table = self.position.with_move(move).situation
        return self.weighed(fault_chance, self._ground.narrowed(table, self._next_stone).places_left)

    def weighed(self, fault_chance: float, places_after: float) -> Evaluation:
        """Value a move that has that chance of a fault, and leaves so many places when it is clean."""
        race = self.race
        win_chance = (1 - fault_chance) * race.after_clean_turn(places_after)
        win_chance += fault_chance * self._after_fault
        has_reply = race.hands[0] > 1 and fault_chance < 1
        reply_chance = race.fault_chance(places_after) if has_reply else 0.0
        return Evaluation(fault_chance, reply_chance, places_after, win_chance)

    @cached_property
    def _after_fault(self) -> float:
        return self.race.after_fault(self.places)

    @cached_property
    def _ground(self) -> Ground:
        return Ground.of(self.position.situation, self._next_stone)

    @cached_property
    def _next_stone(self) -> Stone:
        """Gives the weakest stone of whoever plays next."""
        record = self.position.record
        tally = record.end.tally
        hand = tally.hands[seats_in_order(record)[:2][-1]] if tally else record.available
        return weakest_of(self.position.situation, hand)
