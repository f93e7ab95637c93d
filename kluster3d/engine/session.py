"""A game in progress: its simulation, with the clock, the seats and the saving around it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from time import perf_counter

from kluster3d.engine.clock import BeatClock
from kluster3d.engine.computer_seats import ComputerSeats
from kluster3d.engine.frames import Frame, Notice, Ruled
from kluster3d.engine.human_hand import HumanHand
from kluster3d.engine.intents import (
    Act,
    AdvanceOneBeat,
    ApplyRuling,
    Concede,
    Hurry,
    Intent,
    OpenTable,
    Rearrange,
    SetSpeed,
)
from kluster3d.engine.save_moments import SaveMoments
from kluster3d.files.game_saver import GameSaver, SavedElsewhere, entries_of
from kluster3d.files.recordings import read_recording
from kluster3d.files.score_keeper import ScoreKeeper
from kluster3d.game.feedback import held_load, rocking_poses
from kluster3d.game.leaving import leave_turn, played_out
from kluster3d.game.simulation import Simulation
from kluster3d.model.errors import BadInputError
from kluster3d.model.events import Event, Ruling
from kluster3d.model.history import Phase, UnfinishedTurn
from kluster3d.model.table import Knock
from kluster3d.record.changes import RecordChange
from kluster3d.record.game_record import GameRecord

_HURRIED_PACE = 5


class GameSession:
    def __init__(self, request: OpenTable, now: Callable[[], float]) -> None:
        record = played_out(_recovered(request) if request.recovering else request.record)
        self.id = request.table_id
        self.simulation = Simulation(record)
        self._clock = BeatClock(now)
        self._saver = GameSaver(record, request.save_as) if request.saved else None
        self._score_keeper = ScoreKeeper()
        self._computers = ComputerSeats(self.simulation, request.own_players, self._tell)
        self._turn_id = self._intents_done = 0
        self._last_sent = self.record = request.record  # as the window has it, and as it stands
        self._last_turn_faults: Sequence[Event] = ()
        self._lost_stone = False
        self._is_hurried = False
        self._unfinished: UnfinishedTurn | None = None  # as it was last saved
        self._knocks: list[Knock] = []
        self._notices: list[Notice] = []
        self._begin_turn()

    @property
    def is_behind(self) -> bool:
        return self._clock.beat_is_due

    def apply(self, intent: Intent) -> None:
        self._intents_done += 1
        mover = self.simulation.turn.player, self._turn_id
        with suppress(BadInputError):  # the window knows the table only as it was a frame ago
            match intent:
                case Act(seat, turn_id, action) if (seat, turn_id) == mover and not self._computers.to_play:
                    self._hand.act(action)
                case ApplyRuling(turns_played, ruling) if 0 < turns_played == len(self.simulation.turns):
                    self._rule(ruling)
                case Concede(seat) if self.simulation.start.tally and not self.simulation.over:
                    self.simulation.concede(seat)
                    self._begin_turn()
                case Hurry(is_on):
                    self._is_hurried = is_on
                case Rearrange(layout) if not self.simulation.start.tally:
                    self.simulation.rearrange(layout)
                    self._begin_turn()
                case SetSpeed(speed):
                    self._clock.set_speed(speed)
                case AdvanceOneBeat():
                    self._clock.step()

    def tick(self) -> None:
        """The clock stands still while a computer thinks, so that a slow machine plays the same game."""
        is_hurried = (
            self._is_hurried and self._computers.to_play and self.simulation.turn.phase is Phase.PLAYING
        )
        haste = _HURRIED_PACE if is_hurried else 1
        elapsed_s = self._clock.tick(haste)
        if self._computers.to_play:
            self._computers.update(elapsed_s * haste)
        else:
            with suppress(BadInputError):
                self._hand.follow()
        if self._computers.thinking or self.simulation.over:
            self._clock.drop_due_beats()

    def run(self, most_work_s: float) -> None:
        """The beats that are due, up to the turn's end."""
        turn = self.simulation.turn
        deadline = perf_counter() + most_work_s
        heard = len(turn.knocks)
        while self._clock.beat_is_due and not turn.result and perf_counter() < deadline:
            self._clock.count_beat()
            with suppress(BadInputError):  # a command that is refused ends its gesture
                self.simulation.advance()
        self._knocks += turn.knocks[heard:]
        self._lost_stone |= turn.has_lost_stone
        if turn.result:
            self._begin_turn(turn.result.faults)

    def frame(self) -> Frame:
        """Gives the table as it stands, once all that it shows is safe from a kill."""
        if self._saver and self._save_moments.is_due:
            self._save_turn_so_far()
        turn = self.simulation.turn
        world = self.simulation.world
        saver = self._saver
        frame = Frame(
            self.id,
            self._turn_id,
            self._intents_done,
            turn.snapshot(),
            world.layout(),
            turn.tally,
            turn.phase,
            turn.available,
            turn.seconds_left,
            turn.idle,
            by_computer=self._computers.to_play,
            thinking=self._computers.thinking,
            busy=turn.gesture is not None,
            load=held_load(world),
            pinched_at=world.cord.pinch.held_point(world.cord.points) if world.cord.pinch else None,
            rocking=rocking_poses(world),
            over_line=tuple(turn.referee.over_line),
            faults=self._last_turn_faults or (() if turn.phase is Phase.PLAYING else turn.faults),
            lost_stone=self._lost_stone,
            knocks=self._knocks,
            notices=self._notices,
            change=None
            if self._last_sent is self.record
            else RecordChange.between(self._last_sent, self.record),
            named_path=saver.named_path if saver else None,
            resume_path=saver.resume_path if saver else None,
        )
        self._last_sent = self.record
        self._last_turn_faults = ()
        self._knocks = []
        self._notices = []
        self._lost_stone = turn.has_lost_stone
        return frame

    def close(self) -> list[Notice]:
        """Plays out a saved game's turn, and gives what the players have yet to be told."""
        self._computers.stop()
        if self._saver and self._save_moments.has_consequences:
            self._save_turn_so_far()  # the process may be ended before a long chain reaction is
            leave_turn(self.simulation)
            self._save()
        self.simulation.drop_gesture()
        if self._saver:
            self._saver.close()
        return self._notices

    def _rule(self, ruling: Ruling) -> None:
        self.simulation.overrule(ruling)
        self._tell(Ruled(ruling))
        if ruling == "stands":
            self._save(self._unfinished)  # the next turn goes on
        else:
            self._begin_turn()

    def _begin_turn(self, faults: Sequence[Event] = ()) -> None:
        """The last turn is saved before any frame shows that it has ended."""
        self._save()
        self._turn_id = self._turn_id + 1
        self._last_turn_faults = faults
        self._clock.drop_due_beats()
        self._hand = HumanHand(self.simulation.turn)
        self._save_moments = SaveMoments(self.simulation.turn, self._computers.to_play)
        self._computers.begin_turn(after_fault=any(fault.stones for fault in faults))

    def _save(self, unfinished: UnfinishedTurn | None = None) -> None:
        self.record = self.simulation.record
        self._unfinished = unfinished
        if self._saver:
            # The score goes first: after a kill between the two, Continue ends the game the same way again.
            self._notices += self._score_keeper.keep(self.record)
            self._notices += self._saver.save(replace(self.record, unfinished=unfinished))

    def _save_turn_so_far(self) -> None:
        """A failure is not told here, many times a turn, but by the save at the turn's end."""
        assert self._saver
        self._unfinished = self.simulation.turn.so_far()
        news = self._saver.save(replace(self.record, unfinished=self._unfinished))
        self._notices += [notice for notice in news if isinstance(notice, SavedElsewhere)]
        self._save_moments.note_save()

    def _tell(self, notice: Notice) -> None:
        self._notices.append(notice)


def _recovered(request: OpenTable) -> GameRecord:
    """Gives the window's record, with whatever was saved of the next turn and never told of."""
    known = request.record
    count = len(request.record.turns)
    if not request.save_as:
        return known
    # The player's own file may have refused the save that the entry among the past games took.
    for path in chain([request.save_as], entries_of(known)):
        with suppress(BadInputError):
            saved = read_recording(path)
            has_more = len(saved.turns) > count or saved.unfinished is not None
            is_same_game = saved.setup.identity == known.setup.identity
            if has_more and is_same_game and list(saved.turns[:count]) == list(known.turns):
                turns = (*known.turns, *saved.turns[count:])
                tracks = (*known.tracks, *saved.tracks[count:])
                return GameRecord(known.setup, turns, tracks, saved.unfinished)
    return known
