"""Keeps the window open after the player has quit, until their clip or photo has been rendered."""

from functools import partial

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.text import tr

_BAR_HEIGHT = 6  # points


class Finishing(Screen):
    """It closes when the last render is kept. If one fails, it stays to say so."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.render_failure = None

    def update(self, ui: Ui) -> None:
        shell = self.shell
        menu = Button(tr("Main menu"), self._go_to_menu, primary=True)
        if job := shell.render_job:
            form = Form(ui, tr("Saving… {share} %", share=round(100 * job.share_done)))
            form.note(tr("The game will quit as soon as your clip or photo is saved."), theme.INK)
            form.rows.append(FormRow(partial(_draw_bar, ui, job.share_done), _BAR_HEIGHT, controls=0))
            form.show(menu, Button(tr("Quit without it"), self._give_up))
        elif shell.render_failure:
            shell.notice = None  # which says the same
            form = Form(ui, tr("Something went wrong"))
            form.note(shell.render_failure, theme.INK)
            form.show(menu, Button(tr("Quit"), self.close))
        else:
            self.close()

    def _give_up(self) -> None:
        self.shell.stop_renders()
        self.close()

    def _go_to_menu(self) -> None:
        self.close()
        self.shell.router.open(MenuRoute.MAIN_MENU)


def _draw_bar(ui: Ui, share: float, rect: Rect) -> None:
    ui.box(rect, theme.HOVER)
    ui.box(rect._replace(width=rect.width * share), theme.ORANGE)
