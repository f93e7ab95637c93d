"""Plays a scene's moves, with the same hand that the mouse drives."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from math import inf

from kluster3d.formats.scene import Drag, Hover, Move, Place
from kluster3d.game import gestures
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.game.simulation import Simulation
from kluster3d.model.commands import Pinch, Unpinch
from kluster3d.model.errors import BadInputError, IllegalMoveError
from kluster3d.model.geometry import MM, Pose, Quat, vec2, vec3
from kluster3d.model.history import Phase
from kluster3d.model.table import BEAT_S
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.stances import orientation_of, resting_height


def with_moves(
    record: GameRecord, moves: Sequence[Move], until_s: float | None = None, one_turn: bool = False
) -> tuple[GameRecord, int]:
    """Return the record with the moves played, and how many came after the game's end.

    With `one_turn`, those that follow the turn's end are dropped.
    """
    simulation = Simulation(record)
    if one_turn:
        play_moves(simulation, ())  # what the table still does by itself is no part of this turn
        simulation.turn.gesture = moves_gesture(simulation.turn, moves)
    ignored = play_moves(simulation, () if one_turn else moves, until_s)
    simulation.stop()
    return simulation.record, ignored


def moves_gesture(turn: LiveTurn, moves: Sequence[Move], aiming_s: float = 0.0) -> Gesture:
    """Make one turn's moves, and wait for rest before each. A stone is first held still for `aiming_s`."""
    for move in moves:
        while not turn.is_ready_for_move or turn.phase is not Phase.PLAYING:  # The turn's end drops this.
            yield
        yield from _gesture(turn, move, aiming_s)


def play_moves(simulation: Simulation, moves: Sequence[Move], until_s: float | None = None) -> int:
    """Play them and wait for rest, or stop at `until_s`. Returns how many came after the game's end."""
    waiting = iter(moves)
    for _ in playing(simulation, waiting, until_s):
        pass
    return len(list(waiting)) if simulation.over else 0


def playing(
    simulation: Simulation, moves: Iterable[Move], until_s: float | None = None
) -> Iterator[LiveTurn]:
    """Yields after each beat, with the turn that it belonged to."""
    waiting = iter(moves)
    last_beat = inf if until_s is None else round(until_s / BEAT_S)
    number = 0
    try:
        while simulation.beat < last_beat:
            if simulation.idle:
                if not simulation.over and (move := next(waiting, None)):
                    simulation.turn.gesture = _gesture(simulation.turn, move)
                    number = number + 1
                elif until_s is None or simulation.over:
                    break
            turn = simulation.turn
            simulation.advance()
            yield turn
    except IllegalMoveError as error:
        simulation.drop_gesture()
        raise IllegalMoveError(f"move {number}: {error}" if number else str(error)) from None


def _gesture(turn: LiveTurn, move: Move, aiming_s: float = 0.0) -> Gesture:
    if isinstance(move, Place):
        at = vec2(move.at_mm, MM)
        if not turn.may_let_go_at(at):
            raise IllegalMoveError(f"at_mm = {list(move.at_mm)} is outside the loop")
        orientation = yield from _approach(turn, move, aiming_s)
        speed = move.speed_mm_s * MM if move.path_mm else gestures.CARRY_SPEED
        yield from gestures.set_down(turn, at, orientation, speed, move.pace)
        if turn.held is not None:
            raise IllegalMoveError("the cord was pushed aside on the way, leaving at_mm outside the loop")
    elif isinstance(move, Hover):
        yield from _approach(turn, move, aiming_s)
        yield from gestures.put_back(turn)
    elif isinstance(move, Drag):
        yield from _drag(turn, move)
    else:
        yield from gestures.pause(turn, move.seconds)


def _approach(turn: LiveTurn, move: Place | Hover, aiming_s: float) -> Generator[None, None, Quat]:
    """Take the stone and carry it along the move's path. Returns how it is turned."""
    stone = next(iter(turn.available), None) if move.stone is None else move.stone
    if stone is None or stone not in turn.available:
        place = "the mover's hand" if turn.tally else "the set, or is already on the table"
        raise IllegalMoveError("no stone is left" if stone is None else f"stone {stone} is not in {place}")
    shape = turn.world.states.set[stone].shape
    try:
        orientation = orientation_of(shape, move.attitude)
    except BadInputError as error:
        raise IllegalMoveError(f"stone {stone}: {error}") from None
    lowest = resting_height(shape, orientation)
    start = move.at_mm if isinstance(move, Place) and not move.path_mm else move.path_mm[0]
    gestures.take(turn, stone, orientation, vec2(start, MM))
    yield from gestures.pause(turn, aiming_s)
    speed = gestures.LOWERING_SPEED
    for point in move.path_mm:
        x, y, z = vec3(point, MM)
        yield from gestures.move_to(turn, Pose((x, y, max(z, lowest)), orientation), speed)
        speed = move.speed_mm_s * MM
    return orientation


def _drag(turn: LiveTurn, move: Drag) -> Gesture:
    if not len(turn.world.cord.points):
        raise IllegalMoveError("there is no cord to drag")
    turn.do(Pinch(vec2(move.path_mm[0], MM)))
    for point in move.path_mm[1:] or move.path_mm:
        yield from gestures.pull_to(turn, vec2(point, MM), move.speed_mm_s * MM)
    yield from gestures.pause(turn, 0.1)
    turn.do(Unpinch())
