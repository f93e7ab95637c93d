"""The window's line to the engine's table: its last frame, and a copy of its record."""

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from kluster3d.app.shell import Shell
from kluster3d.app.table.notices import show_notice
from kluster3d.engine.frames import Frame, Notice
from kluster3d.engine.intents import (
    Act,
    ApplyRuling,
    HandAction,
    Hurry,
    Intent,
    NextFrame,
    OpenTable,
    Rearrange,
    SetSpeed,
)
from kluster3d.engine.queries import CloseTable
from kluster3d.model.events import Ruling
from kluster3d.model.history import Phase
from kluster3d.model.table import Layout
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr

_MOST_LOSSES = 3  # with no turn played between them


class TableConnection:
    """It asks for one frame at a time, and goes on with the last until that has come."""

    def __init__(self, shell: Shell, record: GameRecord, saved: bool, save_as: Path | None) -> None:
        self._shell = shell
        self._engine = shell.engine
        self.record = record
        self.speed = 1.0
        self._losses_in_a_row = 0
        self._open_request = OpenTable(0, record, shell.own_players, saved, save_as)
        self._intents_sent = self._last_edit = self._losses_seen = 0
        self._asking = self._is_hurried = False
        self._open_ruling: ApplyRuling | None = None  # which no frame has shown yet
        self.frame = self._open()

    @property
    def is_caught_up(self) -> bool:
        """The frame shows what came of every intent."""
        return self.frame.intents_done == self._intents_sent

    def send(self, intent: Intent) -> None:
        self._intents_sent += 1
        self._engine.send(intent)

    def act(self, action: HandAction) -> None:
        self.send(Act(self.frame.seat, self.frame.turn_id, action))

    def apply_ruling(self, ruling: Ruling) -> None:
        self._open_ruling = ApplyRuling(len(self.record.turns), ruling)
        self.send(self._open_ruling)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.send(SetSpeed(speed))

    def hurry(self, is_on: bool) -> None:
        if is_on != self._is_hurried:
            self._is_hurried = is_on
            self.send(Hurry(is_on))

    def rearrange(self, layout: Layout) -> None:
        self.send(Rearrange(layout))
        self._last_edit = self._intents_sent
        self.frame = replace(self.frame, layout=layout, busy=True, idle=False)

    def ask_for_frame(self) -> None:
        if not self._asking:
            self._asking = True
            self._engine.send(NextFrame())

    def receive(self) -> Frame | None:
        """The new frame, if one has come."""
        frames = self._engine.frames
        self._engine.frames = []
        frame = next((frame for frame in frames if frame.table_id == self._open_request.table_id), None)
        if frame:
            self._asking = False
            if frame.intents_done == self._intents_sent:
                self._open_ruling = None
            for notice in frame.notices:
                show_notice(self._shell, notice)
            if frame.change:
                self.record = frame.change.applied_to(self.record)
                self._losses_in_a_row *= not frame.change.turns
            self._open_request = replace(self._open_request, save_as=frame.resume_path)
        if self._is_lost:
            self._recover()
        elif frame and frame.intents_done >= self._last_edit:
            self.frame = frame
            return frame
        return None

    def reopen_if_displaced(self) -> None:
        """The engine has one table, and a screen above this one may have opened another."""
        if self._engine.last_table_id != self._open_request.table_id:
            self._open_request = replace(self._open_request, recovering=True)
            self.frame = self._open()

    def close(self) -> None:
        if not self._is_lost:
            self._engine.ask(CloseTable(self._open_request.table_id)).add_done_callback(self._after_closing)

    def _after_closing(self, closed: Future[list[Notice]]) -> None:
        for notice in () if closed.exception() else closed.result():
            show_notice(self._shell, notice)
        self._shell.refresh_top_screen()  # the main menu offers the game that was last saved

    @property
    def _is_lost(self) -> bool:
        return len(self._engine.losses) > self._losses_seen

    def _open(self) -> Frame:
        """Returns the table as it lies, to show until the engine's first frame."""
        record = self.record
        table_id = self._engine.new_table_id()
        self._losses_seen = len(self._engine.losses)
        self._asking = self._is_hurried = False
        self._intents_sent = self._last_edit = 0
        self._open_request = replace(self._open_request, table_id=table_id, record=record)
        self._engine.send(self._open_request)
        end = record.end
        snapshot = record.snapshot_at(end.time_s)
        by_computer = self._open_request.own_players.computer_is_to_play(record.setup.scene.game, end.tally)
        return Frame(
            table_id,
            0,
            0,
            snapshot,
            end.layout,
            end.tally,
            Phase.PLAYING,
            by_computer=by_computer,
            thinking=by_computer,
            busy=True,
        )

    def _recover(self) -> None:
        cause = self._engine.losses[-1]
        self._losses_in_a_row = self._losses_in_a_row + 1
        if self._losses_in_a_row >= _MOST_LOSSES:
            self._shell.notify(
                tr("The engine keeps stopping, so the table is closed. ({cause})", cause=cause)
            )
            self._shell.router.go_home()
            return
        self._shell.notify(
            tr("The engine stopped, so play goes on from the last turn. ({cause})", cause=cause)
        )
        self._open_request = replace(self._open_request, recovering=True)
        self.frame = self._open()
        self.set_speed(self.speed)
        if self._open_ruling:
            self.send(self._open_ruling)
