"""One turn of a reviewed game, played again and graded."""

from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.shell import Shell
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.app.table.live_table import LiveTable
from kluster3d.engine.queries import CoachTurn
from kluster3d.record.game_record import GameRecord
from kluster3d.tactics.findings import Remark
from kluster3d.tactics.words import grade_names, why
from kluster3d.text import tr


class RetryScreen(TableScreen):
    def __init__(self, shell: Shell, start: GameRecord, hand_error_mm: float | None) -> None:
        super().__init__(shell, LiveTable(shell, start, ["poles"], is_contest=False))
        self.table.presenter.camera.share = SHARE_BELOW_CARD
        self._start = start
        self._hand_error_mm = hand_error_mm
        self._remarks = LatestAnswer[Remark](shell.engine)

    def update(self, ui: Ui) -> None:
        table = self.table
        table.receive(ui.input.elapsed_s)
        title = tr("Retry this turn")
        words = tr("Find a better move.")
        is_done = bool(table.record.turns)
        remark = self._remarks.ask(CoachTurn(table.record, self._hand_error_mm)) if is_done else None
        if is_done:
            title, words = (grade_names()[remark.grade], why(remark)) if remark else (title, tr("Thinking…"))
        is_good = bool(remark and remark.grade in ("best", "good"))
        buttons = [
            Button(tr("Try again"), self._try_again),
            Button(tr("Back to the review"), self.close, is_done),
        ]
        show_card(ui, title, words, is_good, buttons)
        if not is_done:
            table.draw(ui)
        self.draw_corner(ui)
        if self.is_on_top and not is_done:
            table.control(ui)
        table.show(ui)

    def _try_again(self) -> None:
        self.close()
        self.shell.router.push(RetryScreen(self.shell, self._start, self._hand_error_mm))
