"""Watching what has been played."""

from bisect import bisect_right

import numpy as np

from kluster3d.app.bindings import Action, Menu
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input import LEFT_BUTTON
from kluster3d.app.practice.background import Latest
from kluster3d.app.practice.words import remark_words
from kluster3d.app.screen import Scenery, Screen
from kluster3d.app.screens import starting
from kluster3d.app.shell import Shell
from kluster3d.app.table.rig import corner_button
from kluster3d.app.table.spectacle import Spectacle
from kluster3d.game.record import Record
from kluster3d.game.timeline import Timeline
from kluster3d.model.events import FAULT_KINDS, Event
from kluster3d.model.geometry import vec2
from kluster3d.model.table import BEAT_S
from kluster3d.stones.stances import resting_pose
from kluster3d.tactics.coach import Remark, remark_on
from kluster3d.text import decimal, tr
from kluster3d.view.camera import TOP_PITCH_DEG
from kluster3d.view.stones import Look
from kluster3d.view.table import Overlay

_SPEEDS = (0.02, 0.1, 0.25, 1.0, 2.0, 4.0)


class Playback(Screen):
    def __init__(self, shell: Shell, record: Record, first_turn: int = 0) -> None:
        super().__init__(shell)
        self.record, self.timeline = record, Timeline(record, first_turn)
        start = record.turns[first_turn].start if record.turns else record.end
        self.spectacle = Spectacle(shell, record.setup, start)
        self.clock_s, self.speed, self.playing = 0.0, 1.0, True
        self.announces, self.overlay = True, Overlay()
        self._turn = first_turn

    def scenery(self) -> Scenery:
        return self.spectacle.scenery

    def seek(self, clock_s: float) -> None:
        self.clock_s = max(0.0, min(self.timeline.length_s, clock_s))
        time_s = self.timeline.record_time(self.clock_s)
        self.spectacle.snapshot = self.record.snapshot_at(time_s)
        self.spectacle.seating.forget_travels()
        self.spectacle.outcomes.clear()

    def close_in_on(self, event: Event, lead_s: float) -> None:
        """Start just before it, with the camera near its stones."""
        self.seek(self.timeline.clock_time(event.time_s) - lead_s)
        poses = self.record.snapshot_at(max(0.0, event.time_s - BEAT_S)).stones  # a stray is gone at once
        if spots := [poses[stone].position for stone in event.stones if stone in poses]:
            self.spectacle.rig.close_in(
                vec2(np.mean(spots, axis=0)), 0.45, TOP_PITCH_DEG if event.kind == "out" else 42
            )

    def run(self, ui: Ui) -> None:
        record, spectacle, elapsed_s = self.record, self.spectacle, ui.input.elapsed_s
        if self.playing and self.focus.dragging is None:
            self.clock_s = min(self.timeline.length_s, self.clock_s + min(elapsed_s, 0.15) * self.speed)
            self.playing = self.clock_s < self.timeline.length_s
        before_s, time_s = spectacle.snapshot.time_s, self.timeline.record_time(self.clock_s)
        index = record.turn_at(time_s)
        current = record.turns[record.turn_at(before_s) : index + 1]
        faults = [
            e for turn in current[:1] for e in turn.events if e.kind in FAULT_KINDS and e.time_s <= time_s
        ]
        if faults and self.announces:
            spectacle.outcomes.announce(faults)
        knocks = [knock for turn in current for knock in turn.knocks if before_s < knock.time_s <= time_s]
        spectacle.follow(record.snapshot_at(time_s), record.tally_at(time_s), knocks, elapsed_s)
        if index != self._turn:
            self._turn = index
            spectacle.make_room()
        spectacle.rig.steer(
            ui,
            ui.input.is_down(LEFT_BUTTON) and not ui.covered and self.focus.dragging is None,
            ui.input.wheel,
        )
        spectacle.compose(overlay=self.overlay)
        spectacle.outcomes.draw(ui, self.shell.stage.camera)

    def transport(self, ui: Ui, rect: Rect) -> None:
        """Play or pause, the scrubber and the speed."""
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


class Replay(Playback):
    def __init__(self, shell: Shell, record: Record) -> None:
        super().__init__(shell, record)
        self._coaching = False
        self._remarks: Latest[Remark] = Latest()

    def update(self, ui: Ui) -> None:
        self.spectacle.draw_players(ui)
        width = min(900, ui.width - 28)
        panel = Rect((ui.width - width) / 2, ui.height - 102, width, 92)
        ui.panel(panel, theme.GLASS)
        row = panel.inset(12, 10)._replace(height=32)
        self.transport(ui, row)
        self._turn_steps(ui, row._replace(y=row.bottom + 8))
        if ui.button(corner_button(ui, 14), tr("Back"), size=14, fill=theme.GLASS) or ui.input.did(Menu.BACK):
            self.close()
        self.spectacle.rig.buttons(ui, 54)
        photo = corner_button(ui, 230)
        if ui.button(photo, tr("Photo"), size=14, fill=theme.GLASS) or ui.input.did(Action.PHOTO):
            self.playing = False
            starting.photograph(self.shell, self.record, self.spectacle)
        self._study(ui, panel)
        self.run(ui)

    def _study(self, ui: Ui, panel: Rect) -> None:
        """The coach's remark on the turn that is showing, and the way into the sandbox."""
        record, index = self.record, bisect_right(self.timeline.turn_starts, self.clock_s + 1e-6) - 1
        self._coaching ^= ui.button(corner_button(ui, 162), tr("Coach"), self._coaching, 14, theme.GLASS)
        if ui.button(corner_button(ui, 196), tr("Try it"), size=14, fill=theme.GLASS):
            starting.practise(
                self.shell, lambda: record, record.turns[index].start.layout if record.turns else None
            )
        self.overlay = Overlay()
        if not self._coaching or not record.turns:
            return
        remark = self._remarks.ask(index, lambda: remark_on(record, index))
        words = remark_words(remark) if remark and self._remarks.is_current else tr("Thinking…")
        height = ui.paragraph_height(words, panel.width - 24)
        ui.panel(Rect(panel.x, panel.y - height - 22, panel.width, height + 16))
        ui.paragraph(Rect(panel.x + 12, panel.y - height - 14, panel.width - 24, height), words, align=MIDDLE)
        if remark and self._remarks.is_current and (better := remark.better):
            pose = resting_pose(record.setup.stones[better.stone].shape, better.attitude, better.at)
            self.overlay = Overlay(poles=True, advice=(better.stone, Look(pose, theme.SAFE, 0.7)))

    def _turn_steps(self, ui: Ui, rect: Rect) -> None:
        starts = self.timeline.turn_starts
        number = bisect_right(starts, self.clock_s + 1e-6)
        earlier, caption, later = rect.split(1, 2, 1)
        if ui.button(earlier, "‹  " + tr("Previous turn"), size=15):
            self.seek(max((start for start in starts if start < self.clock_s - 0.5), default=0))
        if ui.button(later, tr("Next turn") + "  ›", size=15):
            self.seek(starts[number] if number < len(starts) else self.timeline.length_s)
        words = [tr("Turn {number} of {count}", number=number, count=len(starts))]
        if number and (ruling := self.record.turns[number - 1].ruling):
            words.append(
                {"stands": tr("the call stood"), "waived": tr("call waived"), "void": tr("made void")}[ruling]
            )
        ui.text(caption, "  ·  ".join(words), align=MIDDLE)


class SlowMotion(Playback):
    """The last turn's kluster, once, close up."""

    def __init__(self, shell: Shell, record: Record) -> None:
        super().__init__(shell, record, len(record.turns) - 1)
        self.speed, self.announces = 0.06, False
        self.close_in_on(next(event for event in record.turns[-1].events if event.kind == "kluster"), 0.09)
        self._end_s = self.clock_s + 0.2

    def update(self, ui: Ui) -> None:
        self.run(ui)
        rect = Rect(ui.width / 2 - 230, ui.height - 56, 460, 36)
        ui.box(rect, theme.GLASS, 18)
        ui.text(rect.inset(12), tr("Slow motion  ·  Press any button to go on"), align=MIDDLE)
        if ui.input.pressed or self.clock_s >= self._end_s or not self.playing:
            self.close()
