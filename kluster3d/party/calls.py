"""Those who are not to move call "snap" or "safe" before a stone lands."""

from collections import Counter

from kluster3d.model.history import Turn
from kluster3d.party.messages import Call

# A snap is the rarer, so it is worth more.
RIGHT_POINTS: dict[Call, int] = {"snap": 3, "safe": 1}
WRONG_POINTS = -1


class Calls:
    """It holds those of one game, by the callers' names."""

    def __init__(self) -> None:
        self.open: dict[str, Call] = {}
        self.points = Counter[str]()
        self.last_points: dict[str, int] = {}
        self._game: str | None = None

    def begin_game(self, game: str | None) -> None:
        if game != self._game:
            self._game = game
            self.points.clear()
            self.last_points = {}
        self.open = {}

    def settle(self, turn: Turn | None) -> None:
        """Score the open calls. They are void after a turn that neither snapped nor was clean."""
        outcome: Call | None = None
        if turn and turn.klusters:
            outcome = "snap"
        elif turn and turn.placed is not None and not turn.faults:
            outcome = "safe"
        self.last_points = {
            name: RIGHT_POINTS[call] if call == outcome else WRONG_POINTS
            for name, call in self.open.items()
            if outcome
        }
        self.points.update(self.last_points)
        self.open = {}

    def best(self, game: str | None) -> tuple[list[str], int]:
        """Return those with most points in that game, and how many. Nobody is best with none."""
        most = max(self.points.values(), default=0) if game == self._game else 0
        return [name for name, points in self.points.items() if points == most > 0], most
