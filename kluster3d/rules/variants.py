"""Each variant of the standard game is a subclass of `Ruleset`, and `ruleset_of` chooses among them."""

from kluster3d.formats.scene import GameSection
from kluster3d.model.history import Seats, Tally
from kluster3d.rules.ruleset import Ruleset


def ruleset_of(options: GameSection) -> Ruleset:
    """Return the rules that a scene's `[game]` table asks for."""
    if len(options.players) == 1:
        return Solo(options)
    if options.teams:
        return Teams(options)
    if options.play_on:
        return PlayOn(options)
    return Ruleset(options)


class Solo(Ruleset):
    """One player must place every stone, with only so many faults."""

    def faults_left(self, tally: Tally, seat: int) -> int | None:
        allowed = self.options.solo_faults
        return None if allowed == "unlimited" else allowed - tally.faults[seat]

    def is_stalemate(self, tally: Tally) -> bool:
        return False


class PlayOn(Ruleset):
    """The first player out is the winner, but the others play on for places until only one is left."""

    def winners_when_out(self, tally: Tally) -> Seats:
        still_playing = len(tally.hands) - len(tally.places)
        return frozenset(tally.places[:1] if still_playing <= 1 else ())

    def winners_of_stalemate(self, tally: Tally) -> Seats:
        return frozenset(tally.places[:1]) or super().winners_of_stalemate(tally)

    def winners_when_conceded(self, tally: Tally, seat: int) -> Seats:
        return frozenset(tally.places[:1]) or super().winners_when_conceded(tally, seat)


class Teams(Ruleset):
    """Partners keep their own hands, and the first team with all of them empty wins."""

    def winners_when_out(self, tally: Tally) -> Seats:
        team = frozenset(self.options.team_of(tally.to_play))
        return team if team <= set(tally.places) else frozenset()
