"""Puts a live table on the stack of screens, with the buttons in its corner."""

from kluster3d.app import routes
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action, Menu
from kluster3d.app.router import TableInView
from kluster3d.app.screen import Screen
from kluster3d.app.screens.play.pause import Ending, Pause
from kluster3d.app.shell import Shell
from kluster3d.app.table.live_table import LiveTable
from kluster3d.model.events import Ruling
from kluster3d.model.history import Phase
from kluster3d.text import tr


class TableScreen(Screen):
    """It has no `update`: each kind of play puts its own together from the table's parts."""

    is_practice = False  # Its pause then leads back to the menu of Practice.

    def __init__(self, shell: Shell, table: LiveTable) -> None:
        super().__init__(shell)
        self._review_waits = False
        self.table = table
        self.focus = table.input.focus

    def table_view(self) -> TableInView:
        return self.table.presenter.table_view

    def appear(self) -> None:
        self.table.connection.reopen_if_displaced()
        self.table.connection.set_speed(self.table.connection.speed)

    def leave(self) -> None:
        self.table.connection.close()

    def draw_corner(self, ui: Ui) -> None:
        corner = Corner(ui)
        if corner.button(tr("Menu")) or (ui.input.did(Menu.PAUSE) and self.focus.index is None):
            self.table.placement.cancel()
            review = self.review if self._can_review else None
            saved = bool(self.table.frame.resume_path)
            camera = self.table.presenter.camera
            self.shell.router.push(
                Pause(self.shell, camera, review, self._photograph, saved, self.endings(), self.is_practice)
            )
        elif ui.input.did(Action.REVIEW) or self._review_waits:
            self.review()
        elif ui.input.did(Action.PHOTO):
            self._photograph()
        self.table.presenter.view_button(corner)
        if self._has_fault_to_review and corner.button(tr("Review")):
            self.review()
        if ui.input.did(Action.MUTE):
            self.shell.change_settings(mute=not self.shell.settings.mute)

    def endings(self) -> list[Ending]:
        return []

    def review(self) -> None:
        """A fault is announced before its turn has settled, so a review may have to wait for that."""
        self._review_waits = self.table.frame.phase not in (Phase.PLAYING, Phase.OVER)
        if self._can_review:
            self.table.placement.cancel()
            self.shell.router.open(
                routes.ReviewRoute(self.table.record, self._rule if self.table.is_contest else None)
            )
        elif not self._review_waits:
            self.shell.notify(tr("There is no turn to review yet."))

    @property
    def _can_review(self) -> bool:
        return bool(self.table.record.turns) and self.table.frame.phase in (Phase.PLAYING, Phase.OVER)

    @property
    def _has_fault_to_review(self) -> bool:
        """Whether there is a call that someone may dispute. Any other turn is reviewed from the menu."""
        turns = self.table.record.turns
        return self.table.frame.phase is Phase.FAULT or bool(turns and turns[-1].faults)

    def _rule(self, ruling: Ruling) -> None:
        self.shell.router.return_to(self)
        self.table.connection.reopen_if_displaced()
        self.table.connection.apply_ruling(ruling)

    def _photograph(self) -> None:
        self.shell.router.return_to(self)
        self.shell.router.open(self.table.presenter.photo_of(self.table.record))
        self.table.placement.cancel()
