"""Tells the player of an unexpected error, after every other screen has been closed."""

from kluster3d.app.gui import theme
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.text import tr

_WIDTH = 640  # points


class Failure(Screen):
    def __init__(self, shell: Shell, report: str) -> None:
        super().__init__(shell)
        self._report = report

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Something went wrong"), _WIDTH)
        form.note(self._report, theme.INK)
        form.note(tr("The game is saved after every turn."))
        form.show(Button(tr("Main menu"), self._go_to_menu, primary=True), Button(tr("Quit"), self.close))

    def _go_to_menu(self) -> None:
        self.close()
        self.shell.router.open(MenuRoute.MAIN_MENU)
