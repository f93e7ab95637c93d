"""From a computer player's plan to its turn at the table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from kluster3d.bots import casual, club, expert, master, novice, thumb
from kluster3d.bots.hands import HANDS
from kluster3d.bots.mannerisms import hesitating
from kluster3d.game import gestures
from kluster3d.game.live_turn import Gesture
from kluster3d.game.moves import moves_gesture
from kluster3d.game.simulation import Simulation
from kluster3d.model.characters import character_of
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.history import Phase
from kluster3d.model.levels import Level
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.position import Plan, Position

_PLANNERS: dict[Level, Callable[[Position], Plan]] = {
    "novice": novice.plan,
    "casual": casual.plan,
    "thumb": thumb.plan,
    "club": club.plan,
    "expert": expert.plan,
    "master": master.plan,
}
_AIMING_S = 0.7  # for a user's own player; a person holds the stone over the spot for a moment


def plan_of(level: Level, record: GameRecord, is_unwanted: Callable[[], bool] = bool) -> Plan:
    """The moves as that level's hand will make them. It cannot foresee its own error."""
    position = replace(Position.of(record), is_unwanted=is_unwanted)
    return as_made_by(level, position, _PLANNERS[level](position))


def as_made_by(level: Level, position: Position, plan: Plan) -> Plan:
    """Return a plan with a level's errors and its hesitation."""
    return hesitating(level, position, HANDS[level].shake(plan, position.rng("hand")))


def with_turn_of(level: Level, record: GameRecord) -> GameRecord:
    """Return the record once that level has played the next turn, as it would in the window."""
    return with_plan(record, plan_of(level, record))


def with_plan(record: GameRecord, plan: Plan) -> GameRecord:
    """Return the record once a computer has made a plan's moves. It gains a track if each turn has one."""
    simulation = Simulation(record, recorded=0 < len(record.tracks) == len(record.turns))
    simulation.turn.gesture = turn_gesture(simulation, plan, lambda cause: None)
    while len(simulation.turns) == len(record.turns):
        simulation.advance()
    return simulation.record


def turn_gesture(simulation: Simulation, plan: Plan, report: Callable[[str], None]) -> Gesture:
    """If the plan is forbidden, or sets no stone down, that is reported and the novice steps in."""
    character = character_of(simulation.options.players[simulation.turn.player or 0])
    try:
        yield from moves_gesture(simulation.turn, plan, character.aiming_s if character else _AIMING_S)
        if plan and simulation.turn.phase is Phase.PLAYING:
            report("its moves set no stone down")
    except IllegalMoveError as error:
        report(str(error))
    for attempt in count():
        if simulation.turn.phase is not Phase.PLAYING:
            return
        yield from (
            gestures.put_back(simulation.turn)
            if simulation.turn.held is not None
            else gestures.pause(simulation.turn, 0.1)
        )
        position = Position.of(simulation.record, simulation.world.layout())
        with suppress(IllegalMoveError):
            yield from moves_gesture(simulation.turn, novice.plan(position, attempt), _AIMING_S)
