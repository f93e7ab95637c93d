"""Measures how exactly the player sets a stone down, for the coach to judge their moves by."""

from dataclasses import replace

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.shell import Shell
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.live_table import LiveTable
from kluster3d.files.progress import change_learner
from kluster3d.model.geometry import MM, vec2
from kluster3d.practice.hand_error import TARGETS_MM, hand_error_mm, misses_mm
from kluster3d.record.game_record import GameRecord
from kluster3d.text import decimal, tr
from kluster3d.view.marks import Mark, Sign


class HandTrial(TableScreen):
    def __init__(self, shell: Shell, start: GameRecord) -> None:
        super().__init__(shell, LiveTable(shell, start, is_contest=False))
        self.table.presenter.camera.share = SHARE_BELOW_CARD
        self._error_mm: float | None = None

    def update(self, ui: Ui) -> None:
        table = self.table
        table.receive(ui.input.elapsed_s)
        misses = misses_mm(table.record)
        if len(misses) == len(TARGETS_MM) and self._error_mm is None:
            self._error_mm = hand_error_mm(misses)
            with self.shell.saving():
                change_learner(lambda learner: learner.with_values(hand_error_mm=self._error_mm))
        self._card(ui, len(misses))
        table.draw(ui)
        self.draw_corner(ui)
        if self.is_on_top:
            table.control(ui)
        marks = [
            Mark(Sign.DASHED, vec2(at, MM), 16 * MM, theme.INK, line=1.0 * MM)
            for at in TARGETS_MM[len(misses) :][:1]
        ]
        table.show(ui, lambda overlay: replace(overlay, marks=marks))

    def _card(self, ui: Ui, done: int) -> None:
        if self._error_mm is None:
            words = tr(
                "Set a stone down in the middle of the ring, as you would in a tight spot."
                " This is {number} of {count}.",
                number=done + 1,
                count=len(TARGETS_MM),
            )
        else:
            words = tr(
                "Your hand errs by {error} mm. The coach now judges your moves by that.",
                error=decimal(self._error_mm),
            )
        buttons = [
            Button(tr("Try again"), lambda: self.shell.router.open(routes.HandTrialRoute())),
            Button(tr("Back"), self.close, self._error_mm is not None),
        ]
        show_card(ui, tr("Measure your hand"), words, self._error_mm is not None, buttons)
