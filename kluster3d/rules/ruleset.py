"""The standard game is a class with one named hook for each decision that a variant may make otherwise.

To add a variant, subclass `Ruleset` in `variants.py`, override the hooks that differ, and have `ruleset_of`
choose it from a key of the scene's `[game]` table.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from kluster3d.formats.scene import GameSection
from kluster3d.model.events import Event
from kluster3d.model.history import Hand, Seats, Tally
from kluster3d.rules.deal import deal, even_sizes
from kluster3d.rules.turns import during_turn

IDLE_ROUNDS = 3  # in which no hand changes, before a game is a stalemate


@dataclass(frozen=True)
class Ruleset:
    """A ruleset decides how a game starts, who plays next, and who wins. It holds no state of the game."""

    options: GameSection

    def after_turn(self, start: Tally, events: Iterable[Event]) -> Tally:
        """Return where the players stand after a turn. This asks the hooks, and no variant overrides it."""
        tally = during_turn(start, events)
        idle_turns = start.idle_turns + 1 if tally.hands == start.hands else 0
        tally = replace(tally, idle_turns=idle_turns)
        mover = start.to_play
        if not tally.hands[mover] and tally.faults == start.faults:
            tally = replace(tally, places=(*tally.places, mover))
            if winners := self.winners_when_out(tally):
                return replace(tally, winners=winners, over=True)
        if self.is_lost(tally):
            return replace(tally, winners=self.winners_when_lost(tally), over=True)
        if self.is_stalemate(tally):
            return replace(tally, winners=self.winners_of_stalemate(tally), over=True)
        return replace(tally, to_play=self.next_seat(tally))

    def closing_events(self, tally: Tally, time_s: float) -> list[Event]:
        """Return the events that announce a game's end, or none if it goes on."""
        if not tally.over:
            return []
        events = [Event(time_s, "won", seat) for seat in sorted(tally.winners)]
        if self.is_lost(tally):
            events.insert(0, Event(time_s, "lost", tally.to_play))
        return events or [Event(time_s, "drawn", None)]

    # The hooks.

    def hand_sizes(self, stones: int) -> Sequence[int]:
        """Return how many of the stones each seat is dealt."""
        return self.options.hand_sizes or even_sizes(stones, len(self.options.players))

    def deal(self, strengths: Mapping[int, float], seed: int) -> tuple[Hand, ...]:
        """Share out the stones, which are given by id with their strengths."""
        return deal(strengths, self.hand_sizes(len(strengths)), seed)

    def next_seat(self, tally: Tally) -> int:
        """Return who plays after the mover: the next seat clockwise that is not out."""
        seats = ((tally.to_play + step) % len(tally.hands) for step in range(1, len(tally.hands)))
        return next((seat for seat in seats if seat not in tally.places), tally.to_play)

    def winners_when_out(self, tally: Tally) -> Seats:
        """Return who has won now that the mover's hand is empty. If nobody has, play goes on."""
        return frozenset({tally.to_play})

    def faults_left(self, tally: Tally, seat: int) -> int | None:
        """Return how many more faults a seat may make without losing, or None if there is no limit."""
        return None

    def is_lost(self, tally: Tally) -> bool:
        """Tell whether the mover has lost, which ends the game. By default, one fault too many does that."""
        left = self.faults_left(tally, tally.to_play)
        return left is not None and left < 0

    def winners_when_lost(self, tally: Tally) -> Seats:
        """Return who has won now that the mover has lost: all the others, if there are any."""
        return frozenset(range(len(tally.hands))) - {tally.to_play}

    def is_stalemate(self, tally: Tally) -> bool:
        """Tell whether no hand has changed for so long that the game ends."""
        return tally.idle_turns >= IDLE_ROUNDS * (len(tally.hands) - len(tally.places))

    def winners_of_stalemate(self, tally: Tally) -> Seats:
        """Return the player or the team with fewest stones. A tie has no winner."""
        fewest = self._with_fewest_stones(tally, range(len(tally.hands)))
        return frozenset(fewest[0] if len(fewest) == 1 else ())

    def winners_when_conceded(self, tally: Tally, seat: int) -> Seats:
        """Return those with fewest stones among the other players or teams."""
        others = [other for other in range(len(tally.hands)) if other not in self.options.team_of(seat)]
        return frozenset(winner for team in self._with_fewest_stones(tally, others) for winner in team)

    def _with_fewest_stones(self, tally: Tally, seats: Iterable[int]) -> list[tuple[int, ...]]:
        """A player with no partner counts as a team."""
        stones = {
            team: sum(len(tally.hands[seat]) for seat in team) for team in map(self.options.team_of, seats)
        }
        return [team for team, count in stones.items() if count == min(stones.values())]
