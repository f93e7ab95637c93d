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
    return hesitating(level, position, HANDS[level].shake(_PLANNERS[level](position), position.rng("hand")))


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
            gestures.put_back(simulation.turn) if simulation.turn.held is not None else gestures.pause(0.1)
        )
        position = Position.of(simulation.record, simulation.world.layout())
        with suppress(IllegalMoveError):
            yield from moves_gesture(simulation.turn, novice.plan(position, attempt), _AIMING_S)
