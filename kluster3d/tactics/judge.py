"""The judge finds how often a move faults, by repeating it with an unsteady hand."""

from collections.abc import Callable, Sequence

import numpy as np

from kluster3d.formats.scene import Move, Place
from kluster3d.game.look_ahead import Trial, refuse_forbidden, sketch_move, try_move, try_quickly
from kluster3d.model.geometry import MM
from kluster3d.physics.sketch import BeyondSketchError
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.stances import orientation_of
from kluster3d.tactics.danger import assess
from kluster3d.tactics.hand_jitter import UNSTEADY, HandJitter, Miss
from kluster3d.tactics.position import Position

Repeat = Callable[[Miss], Trial | None]  # plays a move with that error

_DECISIVE = 5  # If the least error and the four widest agree, so will those between.
# This movement margin leaves every stone under 55 % of the load that would move it.
_PLAINLY_SAFE = -0.25
_FINGER_ROOM = 12 * MM  # between two stones, of which neither can then be touched by the other
_FAULTS_BEYOND_A_SKETCH = 0.5


def fault_chance(record: GameRecord, moves: Sequence[Move]) -> float:
    """Return the chance that one turn's moves fault. Those that the rules forbid raise IllegalMoveError."""
    if is_plainly_safe(record, moves):
        return 0.0
    if len(moves) == 1 and isinstance(moves[0], Place) and (exact := try_quickly(record, moves)):
        return repeated(repeat_of(record, moves), known=not exact.clean)[0]
    refuse_forbidden(record, moves)
    return repeated(repeat_of(record, moves))[0]


def is_plainly_safe(record: GameRecord, moves: Sequence[Move], hand: HandJitter = UNSTEADY) -> bool:
    """Tell whether a turn needs no simulating, since it lowers one flat stone where nothing could stir."""
    if len(moves) != 1 or not isinstance(move := moves[0], Place) or not _is_plain(record, move):
        return False
    position = Position.of(record)
    table = position.situation
    stone = table.stones[record.available[0] if move.stone is None else move.stone]
    spots = np.add(move.at_mm, [(miss.x_mm, miss.y_mm) for miss in hand.spread()]) * MM
    reaches = [table.stones[other].shape.radius + stone.shape.radius for other in table.layout.stones]
    gaps = np.linalg.norm(spots[:, None] - position.lying, axis=2) - reaches
    movement_margins, _, _ = assess(table, stone, orientation_of(stone.shape, move.attitude), spots)
    return bool(gaps.min(initial=np.inf) > _FINGER_ROOM and movement_margins.max() < _PLAINLY_SAFE)


def _is_plain(record: GameRecord, move: Place) -> bool:
    """Tell whether a stone in hand comes straight down, flat and with care, on a table at rest."""
    start = record.end
    game = record.setup.scene.game
    if not game or not start.tally or start.tally.over or game.turn_seconds:
        return False
    is_careful = move.pace == "careful" or game.grip_of(start.tally.to_play) == "steady"
    is_straight_down = move.stance == "flat" and not move.tilt_deg and not move.path_mm
    is_at_rest = start.layout.settled and not start.ending
    return is_careful and is_straight_down and is_at_rest and move.stone in (None, *record.available)


def repeat_of(record: GameRecord, moves: Sequence[Move]) -> Repeat:
    """Return the repeat of one turn's moves. What comes before the last is played once, unless it faults."""
    count = next((index + 1 for index, move in enumerate(moves) if isinstance(move, Place)), len(moves))
    start = record
    shaken = moves[:count]
    if count > 1 and (lead_in := try_move(record, shaken[:-1])) and lead_in.clean:
        start = lead_in.record
        shaken = shaken[-1:]
    return lambda miss: try_quickly(start, [miss.of(move) for move in shaken])


def repeated(
    repeat: Repeat, hand: HandJitter = UNSTEADY, known: bool | None = None
) -> tuple[float, GameRecord | None]:
    """Return the share of repeats that fault, and the end of a clean one.

    `known` says whether the move faults when it is made exactly, and stands in for the least error.
    """
    faults = [] if known is None else [known]
    end = None
    for miss in hand.spread()[len(faults) :]:
        trial = repeat(miss)
        faults.append(not (trial and trial.clean))
        end = end or (trial.record if trial and trial.clean else None)
        if len(faults) == _DECISIVE and len(set(faults)) == 1:
            break
    return sum(faults) / len(faults), end


def is_safe(record: GameRecord, move: Move, hand: HandJitter = UNSTEADY) -> bool:
    """Tell whether a move is clean with a hand's least error and its four widest."""
    trials = (try_quickly(record, [miss.of(move)]) for miss in hand.spread()[:_DECISIVE])
    return all(trial and trial.clean for trial in trials)


def sketched_fault(record: GameRecord, move: Move) -> float:
    """Return 1 if a move faults on a sketch and 0 if it is clean, or a guess where the sketch is in doubt."""
    try:
        trial = sketch_move(record, [move])
    except BeyondSketchError:
        return _FAULTS_BEYOND_A_SKETCH
    return trial.doubt if trial and trial.clean else 1.0


def rough_fault_chance(record: GameRecord, move: Place, hand: HandJitter, exact: float) -> float:
    """Return a placement's chance of a fault from sketches alone: the exact one, and the four widest."""
    widest = [sketched_fault(record, miss.of(move)) for miss in hand.spread()[1:_DECISIVE]]
    return (exact + sum(widest) / len(widest)) / 2


def survives_the_rest(repeat: Repeat, hand: HandJitter) -> bool:
    """Tell whether the repeats are clean that `repeated` skips when its first are all clean."""
    return all((trial := repeat(miss)) and trial.clean for miss in hand.spread()[_DECISIVE:])
