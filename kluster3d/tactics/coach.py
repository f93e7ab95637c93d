"""Searches for the move that the judge likes best."""

from collections.abc import Iterator, Sequence

from kluster3d.formats.scene import Drag, Place
from kluster3d.game.look_ahead import try_move
from kluster3d.model.geometry import MM
from kluster3d.model.stance import Attitude
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics import candidates, cord_play
from kluster3d.tactics.findings import Advice
from kluster3d.tactics.judge import estimate, evaluate, is_solo, repeat_of, repeated, survives_the_rest
from kluster3d.tactics.position import FLAT, Position, placing

_STANDING = tuple(Attitude("edge", "north", yaw_deg) for yaw_deg in (-120, 0, 120))
_STEADY_DEPTH = 5 * MM  # this far inside the safe ground, a hand's error seldom matters
_MOST_CHECKED = 3
_LEAST_BAD_TRIED = 5
_APART = 14 * MM

_Checked = tuple[float, Place, GameRecord | None]  # a fault chance, its move, and that move's clean end


def advise(position: Position, stone: int | None = None) -> Advice | None:
    """With that stone, or with any. None if nothing tried is ever clean."""
    if not position.hand:
        return None
    strong, weak = (position.hand[-1], position.hand[0]) if stone is None else (stone, stone)
    drags: Sequence[Drag] = ()
    best = _best_placement(position, strong, weak)
    for pulls, opened in _openings(position) if best[0] else ():
        if (other := _best_placement(opened, strong, weak))[0] < best[0]:
            best = other
            drags = pulls
        if not best[0]:
            break
    chance, place, end = best
    return Advice(tuple(drags), place, evaluate(position, chance, end)) if end else None


def best_estimate(position: Position) -> float:
    """The score of the best move that the danger map calls safe, with nothing simulated."""
    moves = _safe_moves(position, position.hand[-1])
    return max((estimate(position, move, 0.0).score for move in moves), default=-1.0)


def sure_placement(position: Position, least_score: float) -> Advice | None:
    """As the cord lies: the first idea that is clean in all the judge's repeats, if it scores that."""
    for move in _ideas(position, position.hand[-1], position.hand[0]):
        repeat = repeat_of(position.record, [move])
        chance, end = repeated(repeat, give_up_at=0.01)
        if not chance:
            evaluation = evaluate(position, chance, end)
            if evaluation.score < least_score:
                return None
            if survives_the_rest(repeat):
                return Advice((), move, evaluation)
    return None


def _best_placement(position: Position, strong: int, weak: int) -> _Checked:
    best: _Checked = (1.0, Place(stone=weak), None)
    for move in _ideas(position, strong, weak):
        chance, end = repeated(repeat_of(position.record, [move]), give_up_at=min(best[0], 0.25))
        if end and chance < best[0]:
            best = chance, move, end
        if not best[0]:
            break
    return best


def _ideas(position: Position, strong: int, weak: int) -> Iterator[Place]:
    """Safe moves by their estimated score, and then the least bad of the rest."""
    safe = list(_safe_moves(position, strong)) or list(_safe_moves(position, weak))
    if len(position.hand) > 1:
        safe.sort(key=lambda move: -estimate(position, move, 0.0).score)
    yield from safe[:_MOST_CHECKED]
    spots = [
        (risk, placing(weak, face, at))
        for face in FLAT
        for at, risk in position.danger(weak, face).likeliest_spots(_LEAST_BAD_TRIED, _APART)
    ]
    yield from (move for _, move in sorted(spots, key=lambda spot: spot[0])[:_LEAST_BAD_TRIED])


def _safe_moves(position: Position, stone: int) -> Iterator[Place]:
    is_quiet = is_solo(position) or len(position.hand) == 1
    for attitude in FLAT if is_quiet else (*FLAT, *_STANDING):
        for at, depth in position.danger(stone, attitude).safest_spots(3 if is_quiet else 2):
            if depth >= _STEADY_DEPTH:
                yield placing(stone, attitude, at)


def _openings(position: Position) -> Iterator[tuple[Sequence[Drag], Position]]:
    """Pulls on the cord that may make room, and the table after them."""
    rounding, rounded = cord_play.opened_if_short_of_room(position)
    if rounding:
        yield rounding, rounded
    for drag in candidates.drags(position, 1):
        if (trial := try_move(position.record, [drag])) and trial.clean:
            yield [drag], position.after(trial.record)
