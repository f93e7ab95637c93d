"""What would follow from some moves. The computer players, the judge and the drills all ask here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kluster3d.formats.scene import Move
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.game.moves import moves_gesture, play_moves, playing
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import IllegalMoveError
from kluster3d.record.game_record import GameRecord


@dataclass(frozen=True)
class Trial:
    record: GameRecord  # the turns, with no tracks
    clean: bool  # the table came to rest with no fault


def try_move(
    position: GameRecord, moves: Sequence[Move], through_faults: bool = False, longest_s: float | None = None
) -> Trial | None:
    """None if a move is forbidden. It stops at the first sign of a fault, unless asked to go through."""
    return _tried(_unrecorded(position), moves, through_faults, longest_s)


def refuse_forbidden(position: GameRecord, moves: Sequence[Move]) -> None:
    """Raise IllegalMoveError if one turn's moves are forbidden. They are played only until they fault."""
    simulation = _unrecorded(position)
    play_moves(simulation, ())  # What the table still does by itself is no part of this turn.
    turn = simulation.turn
    turn.gesture = moves_gesture(turn, moves)
    for _ in playing(simulation, ()):
        if turn.is_faulty or turn.gesture is None:
            break
    simulation.drop_gesture()


def try_gesture(position: GameRecord, gesture: Callable[[LiveTurn], Gesture]) -> Trial | None:
    """The same, for what a hand did that no scene's move describes."""
    simulation = _unrecorded(position)
    simulation.turn.gesture = gesture(simulation.turn)
    return _tried(simulation, (), False, None)


def _unrecorded(position: GameRecord) -> Simulation:
    return Simulation(GameRecord(position.setup, position.turns), recorded=False)


def _tried(
    simulation: Simulation, moves: Sequence[Move], through_faults: bool, longest_s: float | None
) -> Trial | None:
    start_s = simulation.start.time_s
    clean = True
    try:
        for turn in playing(simulation, moves):
            overdue = longest_s is not None and turn.world.time_s - start_s > longest_s
            clean &= not (turn.is_faulty or overdue)
            if overdue or not (clean or through_faults):
                simulation.drop_gesture()
                break
    except IllegalMoveError:
        return None
    if clean:
        simulation.stop()  # in case the moves have not ended the turn
    return Trial(simulation.record, clean)
