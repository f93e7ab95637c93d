"""Tries its candidates in the real simulation, and weighs what each leaves the next player."""

from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from itertools import islice

from kluster3d.bots import club
from kluster3d.bots.hands import HANDS
from kluster3d.formats.scene import Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.table import Layout
from kluster3d.tactics import candidates, cord_play, judge, packing
from kluster3d.tactics.position import Plan, Position
from kluster3d.tactics.traps import trap_chance


@dataclass(frozen=True)
class _Effort:
    compared: int  # clean moves that are weighed against each other
    repeats: int  # with an unsteady hand, which a move must also survive
    desperate_tries: int
    drags: int


# In company it is quicker and bolder, or the club player would hardly ever beat it.
_ALONE = _Effort(4, 2, 12, 3)
_IN_COMPANY = _Effort(3, 0, 3, 1)
_ON_INSTINCT = 0.35  # of its turns in company, it rehearses nothing
_TRIES_A_DRAG = 3
_LONGEST_TRIAL_S = 6.0
_TRAP_WEIGHT = 0.5


def plan(position: Position) -> Plan:
    if (
        not position.alone
        and len(position.hand) > 1
        and position.rng("instinct").between(0, 1) < _ON_INSTINCT
    ):
        return club.plan(position)
    drags, position = cord_play.opened_if_short_of_room(position)
    return [*drags, *_best(position)]


def _best(position: Position) -> Plan:
    trials = _Trials(position)
    if position.alone and (snug := next(filter(trials.is_sure, packing.snug_moves(position)), None)):
        return [snug]
    fragile = []
    for plans in _ideas(position, trials):
        clean = ((moves, end) for moves in plans if (end := trials.end_of(moves)))
        for moves, _ in sorted(
            islice(clean, trials.effort.compared), key=lambda trial: _cost(position, trial[1])
        ):
            if trials.survives_jitter(moves):
                return _with_squeeze(position, trials, moves)
            fragile.append(moves)
    return fragile[0] if fragile else club.plan(position)


def _with_squeeze(position: Position, trials: "_Trials", moves: Plan) -> Plan:
    drags = cord_play.squeezing(position, moves[0]) if isinstance(moves[0], Place) else []
    return [*drags, *moves] if drags and trials.end_of([*drags, *moves]) else moves


def _ideas(position: Position, trials: "_Trials") -> Iterator[Iterable[Plan]]:
    """Each group is only worked out if the one before it came to nothing."""
    if not position.alone:
        yield [[move] for move in candidates.tactical(position)]
    yield [[move] for move in candidates.desperate(position, trials.effort.desperate_tries)]
    for drag in candidates.drags(position, trials.effort.drags):
        if layout := trials.end_of([drag]):
            yield [
                [drag, move]
                for move in candidates.desperate(Position.of(position.record, layout), _TRIES_A_DRAG)
            ]


def _cost(position: Position, layout: Layout) -> float:
    """The ground that is left: good alone, and bad in company, though less so if its widest gap is a trap."""
    then = Position.of(position.record, layout)
    ground = candidates.best_ground(then)
    return -ground if position.alone else ground * (1 - _TRAP_WEIGHT * trap_chance(then))


class _Trials:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._rng = position.rng("rehearsal")
        self.effort = _ALONE if position.alone else _IN_COMPANY

    def end_of(self, moves: Plan) -> Layout | None:
        """The table after the moves, if they are clean."""
        self._stop_if_unwanted()
        trial = try_move(self._position.record, moves, longest_s=_LONGEST_TRIAL_S)
        return trial.record.end.layout if trial and trial.clean else None

    def survives_jitter(self, moves: Plan) -> bool:
        return all(self.end_of(HANDS["expert"].shake(moves, self._rng)) for _ in range(self.effort.repeats))

    def is_sure(self, move: Place) -> bool:
        """Tell whether a placement is clean even with the hand's widest errors, as a snug one must be."""
        self._stop_if_unwanted()
        return judge.is_safe(self._position.record, move, HANDS["expert"])

    def _stop_if_unwanted(self) -> None:
        if self._position.is_unwanted():
            raise CancelledError
