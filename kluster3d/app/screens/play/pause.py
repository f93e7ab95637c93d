"""The game stands still."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from kluster3d.app.gui.canvas import LEFT
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.app.table.camera import CameraController
from kluster3d.text import tr

_WIDTH = 320


@dataclass(frozen=True)
class Ending:
    """It is a way to end a game early, which is confirmed first."""

    label: str
    warning: str
    ways: Sequence[Button]


class _Sure(Screen):
    def __init__(self, shell: Shell, ending: Ending) -> None:
        super().__init__(shell)
        self._ending = ending
        self.focus.index = len(ending.ways)  # Back

    def update(self, ui: Ui) -> None:
        form = Form(ui, self._ending.label, 440)
        form.note(self._ending.warning, size=16)
        for way in self._ending.ways:
            form.button(way.label, way.act, primary=True)
        form.show(self.back_button(ui))


class Pause(Screen):
    def __init__(
        self,
        shell: Shell,
        camera: CameraController,
        review: Callable[[], None] | None,
        photo: Callable[[], None],
        saved: bool,
        endings: Sequence[Ending],
        is_practice: bool,
    ) -> None:
        super().__init__(shell)
        self._camera = camera
        self._review = review
        self._photo = photo
        self._saved = saved
        self._endings = endings
        self._is_practice = is_practice

    def update(self, ui: Ui) -> None:
        shell = self.shell
        form = Form(ui, tr("Paused"), _WIDTH, LEFT)
        self._camera.aim_beside((_WIDTH + 16) / ui.width)
        form.button(tr("Resume"), self.close, primary=True)
        if self._review:
            form.button(tr("Review the last turn"), self._review)
        if self._endings:
            form.buttons(
                *(
                    Button(ending.label, partial(shell.router.push, _Sure(shell, ending)))
                    for ending in self._endings
                )
            )
            form.button(tr("Phones"), lambda: shell.router.open(MenuRoute.PHONES))
        form.button(tr("Photo"), self._photo)
        form.button(tr("Rules"), lambda: shell.router.open(MenuRoute.RULES))
        form.button(tr("Controls"), lambda: shell.router.open(MenuRoute.CONTROLS))
        form.button(tr("Settings"), lambda: shell.router.open(MenuRoute.SETTINGS))
        if self._is_practice:
            form.button(tr("Practice"), self._go_to_practice)
        form.button(tr("Main menu"), shell.router.go_home)
        form.button(tr("Quit"), shell.router.quit)
        if self._saved:
            form.note(tr("The game is saved as you play, and leaving undoes nothing."), size=14)
        form.show()
        if ui.input.did(Menu.BACK) or ui.input.did(Menu.PAUSE):
            self.close()

    def _go_to_practice(self) -> None:
        self.shell.router.go_home()
        self.shell.router.open(MenuRoute.PRACTICE)
