"""Tries its candidates in the real simulation, and weighs what each leaves the next player."""

from collections.abc import Iterable, Iterator
from itertools import islice

from kluster3d.bots import candidates, club
from kluster3d.bots.seat import Plan, Seat
from kluster3d.bots.unsteadiness import HANDS
from kluster3d.game.game import Game, Phase
from kluster3d.game.moves import moves_gesture
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.history import Checkpoint
from kluster3d.model.table import BEAT_S, Layout
from kluster3d.tactics.coach import FLAT

_COMPARED = 4  # clean moves that are weighed against each other
_REPEATS = 2  # with an unsteady hand, which a move must also survive
_DESPERATE_TRIES, _DRAGS, _TRIES_A_DRAG = 12, 3, 3
_LONGEST_TRIAL_BEATS = round(4 / BEAT_S)


def plan(seat: Seat) -> Plan:
    trials, fragile = _Trials(seat), []
    for plans in _ideas(seat, trials):
        clean = ((moves, end) for moves in plans if (end := trials.end_of(moves)))
        for moves, _ in sorted(islice(clean, _COMPARED), key=lambda trial: _cost(seat, trial[1])):
            if trials.survives_unsteadiness(moves):
                return moves
            fragile.append(moves)
    return fragile[0] if fragile else club.plan(seat)


def _ideas(seat: Seat, trials: "_Trials") -> Iterator[Iterable[Plan]]:
    """Each group is only worked out if the one before it came to nothing."""
    yield [[move] for move in candidates.tactical(seat)]
    yield [[move] for move in candidates.desperate(seat, _DESPERATE_TRIES)]
    for drag in candidates.drags(seat, _DRAGS):
        if layout := trials.end_of([drag]):
            yield [[drag, move] for move in candidates.desperate(Seat.of(seat.record, layout), _TRIES_A_DRAG)]


def _cost(seat: Seat, layout: Layout) -> float:
    """The ground that is left for the next stone's better face: bad in company, and good alone."""
    maps = (Seat.of(seat.record, layout).danger(seat.hand[0], face) for face in FLAT)
    ground = max(float(candidates.prospects(danger).sum()) * danger.pitch**2 for danger in maps)
    return -ground if seat.alone else ground


class _Trials:
    def __init__(self, seat: Seat) -> None:
        self._game, self._chance = Game(seat.record), seat.chance("rehearsal")
        self._start: Checkpoint = seat.record.end

    def end_of(self, moves: Plan) -> Layout | None:
        """The table after the moves, or None at the first sign of a fault."""
        game = self._game
        game.rewind(self._start)
        game.gesture = moves_gesture(game, moves)
        try:
            for _ in range(_LONGEST_TRIAL_BEATS):
                game.advance()
                if game.referee.sees_fault or game.phase is Phase.FAULT:
                    break
                if game.turns or game.idle:
                    return game.world.layout()
        except IllegalMoveError:
            pass
        finally:
            game.gesture = None  # it refers to the game, whose engine would then outlive the turn
        return None

    def survives_unsteadiness(self, moves: Plan) -> bool:
        return all(self.end_of(HANDS["expert"].shake(moves, self._chance)) for _ in range(_REPEATS))
