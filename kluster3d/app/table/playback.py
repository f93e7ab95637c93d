"""What the screens that show past turns share."""

import numpy as np

from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input.state import LEFT_BUTTON
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.app.table.presenter import TablePresenter
from kluster3d.look.motion.recorded import RecordedMotion
from kluster3d.model.events import Event
from kluster3d.model.geometry import vec2
from kluster3d.model.table import BEAT_S
from kluster3d.record.game_record import GameRecord
from kluster3d.text import decimal, tr
from kluster3d.view.camera import TOP_PITCH_DEG
from kluster3d.view.table import Overlay

_SPEEDS = (0.02, 0.1, 0.25, 1.0, 2.0, 4.0)


class Playback(Screen):
    def __init__(self, shell: Shell, record: GameRecord, first_turn: int = 0, hands: bool = True) -> None:
        super().__init__(shell)
        start = record.turns[first_turn].start if record.turns else record.end
        self.presenter = TablePresenter(shell, record.setup, start, hands)
        self._recorded = RecordedMotion(record, self.presenter.motion.manner, first_turn=first_turn)
        self.record = record
        self.timeline = self._recorded.timeline
        self.clock_s = 0.0
        self.speed = 1.0
        self.playing = True
        self.announces = True
        self.overlay = Overlay()
        self._turn = first_turn
        self.seek(0)

    def table_view(self) -> TableInView:
        return self.presenter.table_view

    def seek(self, clock_s: float) -> None:
        self.clock_s = max(0.0, min(self.timeline.length_s, clock_s))
        time_s = self.timeline.record_time(self.clock_s)
        self.presenter.snapshot = self.record.snapshot_at(time_s)
        self.presenter.motion = self._recorded.motion_at(self.clock_s, self.presenter.eye)
        self.presenter.announcer.clear()

    def close_in_on(self, event: Event, lead_s: float) -> None:
        """Start just before it, with the camera near its stones."""
        self.seek(self.timeline.clock_time(event.time_s) - lead_s)
        poses = self.record.snapshot_at(max(0.0, event.time_s - BEAT_S)).stones  # a stray is gone at once
        if spots := [poses[stone].position for stone in event.stones if stone in poses]:
            self.presenter.camera.close_in(
                vec2(np.mean(spots, axis=0)), 0.45, TOP_PITCH_DEG if event.kind == "out" else 42
            )

    def run(self, ui: Ui) -> None:
        record = self.record
        presenter = self.presenter
        elapsed_s = ui.input.elapsed_s
        played_s = elapsed_s * (self.clock_s >= self.timeline.length_s)  # at the end, the hands still finish
        if self.playing and self.focus.dragging is None:
            played_s = self.step(min(elapsed_s, 0.15))
            self.clock_s = min(self.timeline.length_s, self.clock_s + played_s)
            self.playing = self.clock_s < self.timeline.length_s
        before_s = presenter.snapshot.time_s
        time_s = self.timeline.record_time(self.clock_s)
        index = record.turn_at(time_s)
        current = record.turns[record.turn_at(before_s) : index + 1]
        faults = [e for turn in current[:1] for e in turn.faults if e.time_s <= time_s]
        if faults and self.announces:
            presenter.announcer.announce(faults)
        knocks = [knock for turn in current for knock in turn.knocks if before_s < knock.time_s <= time_s]
        presenter.follow(self._recorded.activity(self.clock_s), knocks, elapsed_s, played_s)
        if index != self._turn:
            self._turn = index
            presenter.make_room()
        presenter.camera.steer(
            ui,
            ui.input.is_down(LEFT_BUTTON) and not ui.covered and self.focus.dragging is None,
            ui.input.wheel,
        )
        self.compose()
        presenter.draw_announcement(ui)

    def step(self, elapsed_s: float) -> float:
        """How far the clock goes on in that time."""
        return elapsed_s * self.speed

    def compose(self) -> None:
        self.presenter.compose(overlay=self.overlay)

    def transport(self, ui: Ui, rect: Rect) -> Rect:
        """Play or pause, the scrubber and the speed. Returns the scrubber's track."""
        toggle, scrubber, speed = rect.split(100, rect.width - 216, 100)
        if ui.button(toggle, tr("Pause") if self.playing else tr("Watch"), size=15):
            self.playing = not self.playing
            if self.clock_s >= self.timeline.length_s:
                self.seek(0)
        length_s = max(self.timeline.length_s, 1e-3)
        sought = ui.slider(scrubber, self.clock_s, Span(0, length_s, 0.0005), key_step=0.5 * self.speed)
        if sought != self.clock_s:
            self.seek(sought)
        labels = {value: f"{decimal(value, 2).rstrip('0').rstrip('.,')}×" for value in _SPEEDS}
        self.speed = ui.choice(speed, labels, self.speed)
        return scrubber.inset(9)
