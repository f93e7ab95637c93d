"""From a computer player's plan to its turn at the table."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count

from kluster3d.bots import club, expert, novice
from kluster3d.bots.seat import Plan, Seat
from kluster3d.bots.unsteadiness import HANDS
from kluster3d.game import gestures
from kluster3d.game.game import Game, Gesture, Phase
from kluster3d.game.moves import moves_gesture
from kluster3d.game.record import Record
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.levels import Level

_PLANNERS: dict[Level, Callable[[Seat], Plan]] = {
    "novice": novice.plan,
    "club": club.plan,
    "expert": expert.plan,
}
_AIMING_S = 0.7  # a person holds the stone over the spot for a moment


def plan_of(level: Level, record: Record) -> Plan:
    """The moves as that level's hand will make them. It cannot foresee its own error."""
    seat = Seat.of(record)
    return HANDS[level].shake(_PLANNERS[level](seat), seat.chance("hand"))


def turn_gesture(game: Game, plan: Plan, report: Callable[[str], None]) -> Gesture:
    """If the plan is forbidden, or sets no stone down, that is reported and the novice steps in."""
    try:
        yield from moves_gesture(game, plan, _AIMING_S)
        if plan and game.phase is Phase.PLAYING:
            report("its moves set no stone down")
    except IllegalMoveError as error:
        report(str(error))
    for attempt in count():
        if game.phase is not Phase.PLAYING:
            return
        yield from gestures.put_back(game) if game.held is not None else gestures.pause(0.1)
        seat = Seat.of(game.record, game.world.layout())
        with suppress(IllegalMoveError):
            yield from moves_gesture(game, novice.plan(seat, attempt), _AIMING_S)
