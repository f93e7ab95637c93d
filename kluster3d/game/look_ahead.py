"""What would follow from some moves. The computer players, the judge and the drills all ask here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from kluster3d.formats.scene import Move
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.game.moves import moves_gesture, play_moves, playing
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import IllegalMoveError
from kluster3d.physics.sketch import BeyondSketchError, SketchWorld
from kluster3d.physics.world import World
from kluster3d.record.game_record import GameRecord

Result = TypeVar("Result")

_FAULT_WATCHED_S = 0.25


@dataclass(frozen=True)
class Trial:
    record: GameRecord  # the turns, with no tracks
    clean: bool  # the table came to rest with no fault
    doubt: float = 0.0  # of a sketch, as `World.doubt`


def try_move(
    position: GameRecord, moves: Sequence[Move], through_faults: bool = False, longest_s: float | None = None
) -> Trial | None:
    """None if a move is forbidden. It stops at the first sign of a fault, unless asked to go through."""
    return _tried(_unrecorded(position), moves, through_faults, longest_s)


def stones_gained(position: GameRecord, move: Move, longest_s: float) -> int | None:
    """Return how a placement changes the mover's hand: −1 if it is clean, and None if that stays unknown.

    Of a fault, only the first moments are played, in which most of it happens.
    """
    simulation = _unrecorded(position)
    last_s = simulation.start.time_s + longest_s
    try:
        for turn in playing(simulation, [move]):
            if turn.is_faulty:
                last_s = min(last_s, turn.world.time_s + _FAULT_WATCHED_S)
            if turn.result or turn.world.time_s > last_s:
                taken = {stone for fault in turn.faults for stone in fault.stones}
                lay = taken & position.end.layout.stones.keys()
                return len(lay) if taken else -1 if turn.result else None
    except IllegalMoveError:
        return None
    finally:
        simulation.drop_gesture()
    return None


def at_rest(start: GameRecord) -> GameRecord:
    """Return a scene's table once it has settled, so that each trial need not wait for that anew."""
    if start.end.layout.settled:
        return start
    settled = try_move(start, ())
    return start.starting_at(settled.record.end) if settled and settled.clean else start


def sketch_move(position: GameRecord, moves: Sequence[Move]) -> Trial | None:
    """Do as `try_move` does, on a sketch of the world. It raises BeyondSketchError if that will not do."""
    return _tried(_unrecorded(position, SketchWorld), moves, False, None)


def try_quickly(position: GameRecord, moves: Sequence[Move]) -> Trial | None:
    """Do as `try_move` does, on a sketch if that will do."""
    return _on_a_sketch_first(position, lambda simulation: _tried(simulation, moves, False, None))


def try_gesture(position: GameRecord, gesture: Callable[[LiveTurn], Gesture]) -> Trial | None:
    """Do as `try_quickly` does, for what a hand did that no scene's move describes."""

    def tried(simulation: Simulation) -> Trial | None:
        simulation.turn.gesture = gesture(simulation.turn)
        return _tried(simulation, (), False, None)

    return _on_a_sketch_first(position, tried)


def refuse_forbidden(position: GameRecord, moves: Sequence[Move]) -> None:
    """Raise IllegalMoveError if one turn's moves are forbidden. They are played only until they fault."""

    def play(simulation: Simulation) -> None:
        play_moves(simulation, ())  # What the table still does by itself is no part of this turn.
        turn = simulation.turn
        turn.gesture = moves_gesture(turn, moves)
        for _ in playing(simulation, ()):
            if turn.is_faulty or turn.gesture is None:
                break
        simulation.drop_gesture()

    _on_a_sketch_first(position, play)


def _on_a_sketch_first(position: GameRecord, play: Callable[[Simulation], Result]) -> Result:
    sketch = _unrecorded(position, SketchWorld)
    try:
        world = sketch.world
        result = play(sketch)
        if not world.doubt:
            return result
    except BeyondSketchError:
        sketch.drop_gesture()
    return play(_unrecorded(position))


def _unrecorded(position: GameRecord, world_kind: type[World] = World) -> Simulation:
    return Simulation(GameRecord(position.setup, position.turns), recorded=False, world_kind=world_kind)


def _tried(
    simulation: Simulation, moves: Sequence[Move], through_faults: bool, longest_s: float | None
) -> Trial | None:
    start_s = simulation.start.time_s
    clean = True
    doubt = 0.0
    try:
        for turn in playing(simulation, moves):
            doubt = max(doubt, turn.world.doubt)
            overdue = longest_s is not None and turn.world.time_s - start_s > longest_s
            clean &= not (turn.is_faulty or overdue)
            if overdue or not (clean or through_faults):
                break
    except IllegalMoveError:
        return None
    finally:
        simulation.drop_gesture()
    if clean:
        simulation.stop()  # in case the moves have not ended the turn
    return Trial(simulation.record, clean, doubt)
