"""The seats that the computer plays."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import Event

from kluster3d.api.player_process import PlayerProcess
from kluster3d.api.players import Answer, TooSlowError
from kluster3d.bots.playing import plan_of, turn_gesture
from kluster3d.engine.frames import Notice, PlayerFailed, PlayerTooSlow
from kluster3d.engine.intents import OwnPlayers
from kluster3d.game.simulation import Simulation
from kluster3d.model.characters import CHARACTERS
from kluster3d.model.errors import KlusterError
from kluster3d.model.levels import Level, level_of
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.error_log import report_of
from kluster3d.tactics.position import Plan

_OWN_PLAYERS_THOUGHT_S = 0.9
_AFTER_FAULT_S = 2.0  # so that people see who has taken which stones


class ComputerSeats:
    """A bot thinks in a thread. A user's own player, which may exit or hang, gets a process."""

    def __init__(self, simulation: Simulation, own: OwnPlayers, tell: Callable[[Notice], None]) -> None:
        self._simulation = simulation
        self._own = own
        self._tell = tell
        self._thread = ThreadPoolExecutor(1)
        self._process = PlayerProcess(own.limit_s)
        self._answer: Future[Answer] | None = None
        self._waiting_s = 0.0
        self._unwanted = Event()
        self._hung: set[str] = set()  # not asked again, or each of their turns would take the whole limit

    @property
    def to_play(self) -> bool:
        return self._own.computer_is_to_play(self._simulation.options, self._simulation.start.tally)

    @property
    def thinking(self) -> bool:
        return self._answer is not None

    def begin_turn(self, after_fault: bool) -> None:
        if self.thinking or self._simulation.over:  # a ruling has overtaken the question
            self.stop()
        if self.to_play:
            name = self._name
            level = "novice" if name in self._hung else level_of(name)
            player = (
                partial(_bots_answer, level, self._unwanted) if level else partial(self._process.ask, name)
            )
            self._answer = self._thread.submit(player, self._simulation.record)
            thought_s = CHARACTERS[level].thinking_s if level else _OWN_PLAYERS_THOUGHT_S
            self._waiting_s = thought_s + _AFTER_FAULT_S * after_fault

    def update(self, elapsed_s: float) -> None:
        self._waiting_s -= elapsed_s
        if self._answer and self._answer.done() and self._waiting_s < 0:
            plan = self._plan(self._answer)
            self._answer = None
            self._simulation.turn.gesture = turn_gesture(self._simulation, plan, self._report)

    def stop(self) -> None:
        self._answer = None
        self._unwanted.set()
        self._process.abandon()
        self._unwanted = Event()
        self._process = PlayerProcess(self._own.limit_s)

    @property
    def _name(self) -> str:
        tally = self._simulation.start.tally
        return self._simulation.options.players[tally.to_play if tally else 0]

    def _plan(self, answer: Future[Answer]) -> Plan:
        try:
            plan, failure = answer.result()
        except TooSlowError:
            self._hung.add(self._name)
            self._tell(PlayerTooSlow(self._name, self._own.limit_s or 0))
            return ()
        except KlusterError as error:
            plan = ()
            failure = str(error)
        if failure:
            self._report(failure)
        return plan

    def _report(self, cause: str) -> None:
        self._tell(PlayerFailed(self._name, cause))


def _bots_answer(level: Level, unwanted: Event, record: GameRecord) -> Answer:
    try:
        return plan_of(level, record, unwanted.is_set), None
    except CancelledError:  # nobody waits for the answer any more
        return (), None
    except Exception as error:  # a novice then steps in
        return (), report_of(error)
