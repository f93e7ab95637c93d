"""The game stands still."""

from collections.abc import Callable

from kluster3d.app.gui.canvas import LEFT
from kluster3d.app.gui.form import Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.app.table.camera import CameraController
from kluster3d.text import tr

_WIDTH = 320


class Pause(Screen):
    def __init__(
        self,
        shell: Shell,
        camera: CameraController,
        review: Callable[[], None] | None,
        photo: Callable[[], None],
        saved: bool,
    ) -> None:
        super().__init__(shell)
        self._camera = camera
        self._review = review
        self._photo = photo
        self._saved = saved

    def update(self, ui: Ui) -> None:
        shell = self.shell
        form = Form(ui, tr("Paused"), _WIDTH, LEFT)
        self._camera.aim_beside((_WIDTH + 16) / ui.width)
        form.button(tr("Resume"), self.close, primary=True)
        if self._review:
            form.button(tr("Review the last turn"), self._review)
        form.button(tr("Photo"), self._photo)
        form.button(tr("Rules"), lambda: shell.router.open(MenuRoute.RULES))
        form.button(tr("Controls"), lambda: shell.router.open(MenuRoute.CONTROLS))
        form.button(tr("Settings"), lambda: shell.router.open(MenuRoute.SETTINGS))
        form.button(tr("Main menu"), shell.router.go_home)
        form.button(tr("Quit"), shell.router.quit)
        if self._saved:
            form.note(tr("The game is saved as you play, and leaving undoes nothing."), size=14)
        form.show()
        if ui.input.did(Menu.BACK) or ui.input.did(Menu.PAUSE):
            self.close()
