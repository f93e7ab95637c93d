"""A dispute: the last turn in slow motion, the referee's evidence, and the players' ruling."""

from collections.abc import Callable
from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import LEFT, Rect
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.form import Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.shell import Shell
from kluster3d.app.table.playback import Playback
from kluster3d.app.table.tags import draw_tag
from kluster3d.formats.scene import GameSection
from kluster3d.model.events import FAULT_KINDS, Ruling
from kluster3d.model.geometry import MM
from kluster3d.record.game_record import GameRecord
from kluster3d.rules.faults import LIFTS, is_close_call
from kluster3d.rules.rulings import has_computer, possible_rulings
from kluster3d.text import decimal, tr

_PANEL_WIDTH = 340


class ReviewScreen(Playback):
    def __init__(self, shell: Shell, record: GameRecord, rule: Callable[[Ruling], None] | None) -> None:
        super().__init__(shell, record, len(record.turns) - 1)
        self._rule = rule
        self._last = record.turns[-1]
        self._options = record.setup.scene.game or GameSection()
        self._rulings = possible_rulings(self._last, self._options) if rule else []
        evidence = self._last.evidence
        stones = [stone for touch in evidence.touches for stone in touch.stones] + [
            stray.stone for stray in evidence.strays
        ]
        self._letters = {
            stone: chr(ord("A") + index % 26) for index, stone in enumerate(dict.fromkeys(stones))
        }
        self.speed = 0.1
        self.announces = False
        events = sorted(self._last.events, key=lambda event: event.kind not in FAULT_KINDS)
        if events:
            self.close_in_on(events[0], 0.3)
        self._loop = (
            self.clock_s,
            min(self.clock_s + 0.45, self.timeline.clock_time(self._last.end.time_s - 0.01)),
        )

    def update(self, ui: Ui) -> None:
        self._label_stones(ui)
        form = Form(ui, tr("Review"), _PANEL_WIDTH, LEFT)
        for line in self._evidence():
            form.note(line, theme.INK)
        form.note(self._what_can_be_agreed(), size=14)
        labels = {
            "stands": tr("The call stands"),
            "waived": tr("Waive the close call"),
            "void": tr("Play the turn again"),
        }
        for ruling in self._rulings:
            assert self._rule
            form.button(labels[ruling], partial(self._rule, ruling), primary=ruling == "stands")
        if not self._rulings:
            form.button(tr("Back"), self.close, primary=True)
        form.show()
        panel = Rect(_PANEL_WIDTH + 30, ui.height - 68, ui.width - _PANEL_WIDTH - 46, 52)
        ui.panel(panel, theme.GLASS)
        self.transport(ui, panel.inset(10, 10))
        self.presenter.view_button(Corner(ui))
        before_s = self.clock_s
        self.run(ui)
        if before_s < self._loop[1] <= self.clock_s:
            self.seek(self._loop[0])
        if ui.input.did(Menu.BACK):
            self.close()

    def _what_can_be_agreed(self) -> str:
        if self._rulings and is_close_call(self._last) and has_computer(self._options):
            return tr("It was a close call, but a computer player agrees to no waiver.")
        if len(self._rulings) > 1:
            return tr("Agree how the turn counts, and play goes on.")
        return tr("There is no close call to waive.")

    def _evidence(self) -> list[str]:
        evidence = self._last.evidence
        lines = []
        for touch in evidence.touches:
            a, b = (self._letters[stone] for stone in touch.stones)
            pull = decimal(max(0.0, touch.hold))
            if touch.hold >= LIFTS:
                lines.append(
                    tr("{a} and {b} stuck: the pull was {pull} times a stone’s weight.", a=a, b=b, pull=pull)
                )
            else:
                lines.append(
                    tr(
                        "{a} and {b} touched, but the pull was only {pull} of a stone’s weight.",
                        a=a,
                        b=b,
                        pull=pull,
                    )
                )
            lines[-1] += (
                " " + tr("Any touch by the held stone counts.")
                if touch.by_hand and touch.hold < LIFTS
                else ""
            )
        for stray in evidence.strays:
            a = self._letters[stray.stone]
            distance = decimal(stray.overhang / MM)
            lines.append(
                tr("Stone {a} reached {distance} mm past the cord’s outer edge.", a=a, distance=distance)
            )
        lines += [tr("The turn timer ran out.") for event in self._last.events if event.kind == "timeout"]
        if len(lines) > 4:
            lines[3:] = [tr("And {count} more findings.", count=len(lines) - 3)]
        return lines or [tr("No stones touched, and none lay over the line.")]

    def _label_stones(self, ui: Ui) -> None:
        shown = self.presenter.motion.shown.stones  # A carried stone is shown lower than it is.
        for stone, letter in self._letters.items():
            if stone in self.presenter.snapshot.stones and stone in shown:
                x, y, z = shown[stone].position
                draw_tag(ui, self.shell.viewport.camera, (x, y), letter, height=z)
