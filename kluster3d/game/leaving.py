"""Plays out a turn that the players have left, since leaving undoes nothing."""

from contextlib import suppress

from kluster3d.game import gestures
from kluster3d.game.live_turn import Gesture, LiveTurn
from kluster3d.game.simulation import Simulation
from kluster3d.model.commands import Unpinch
from kluster3d.model.errors import BadInputError
from kluster3d.model.history import Phase, UnfinishedTurn
from kluster3d.record.game_record import GameRecord


def played_out(record: GameRecord) -> GameRecord:
    """Gives the record with its unfinished turn, if it has one, simulated again and then left."""
    if not record.unfinished:
        return record
    simulation = Simulation(record)
    turn = simulation.turn
    _repeat(simulation, record.unfinished)
    if not turn.result:
        leave_turn(simulation)
    return simulation.record


def leave_turn(simulation: Simulation) -> None:
    """Takes the mover's hands away, lets the table come to rest, and keeps the turn.

    A mover who has neither let go nor caused a fault is still to play afterwards.
    """
    turn = simulation.turn
    if turn.phase is Phase.PLAYING:
        turn.gesture = _hands_off(turn)
    while not turn.result and not turn.idle:
        simulation.advance()
    if not turn.result:
        simulation.stop()


def _repeat(simulation: Simulation, unfinished: UnfinishedTurn) -> None:
    turn = simulation.turn
    for beat, command in unfinished.commands:
        _run_until(simulation, turn, beat)
        if turn.result:
            return
        with suppress(BadInputError):  # on another machine, the turn may take another course
            turn.do(command)
    _run_until(simulation, turn, unfinished.beat)


def _run_until(simulation: Simulation, turn: LiveTurn, beat: int) -> None:
    while not turn.result and turn.world.beat < beat:
        simulation.advance()
        if not turn.result and turn.may_skip_beats:  # a player may have thought for hours
            turn.world.beat = beat


def _hands_off(turn: LiveTurn) -> Gesture:
    if turn.world.cord.pinch:
        turn.do(Unpinch())
    if turn.world.hand:
        yield from gestures.put_back(turn)
