"""Who is practising. Each player has their own progress."""

from functools import partial

from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.files.progress import add_learner, choose_learner, current_index
from kluster3d.formats.progress import Progress
from kluster3d.formats.scene import LONGEST_NAME
from kluster3d.text import tr


def choose_who(ui: Ui, form: Form, shell: Shell, progress: Progress) -> None:
    def draw(rect: Rect) -> None:
        who, more = rect.split(rect.width - 52, 44)
        names = dict(enumerate(learner.name or tr("Me") for learner in progress.players))
        if (chosen := ui.choice(who, names, current_index(progress))) != current_index(progress):
            with shell.saving():
                choose_learner(chosen)
            shell.refresh_top_screen()
        if ui.button(more, "+", size=20):
            shell.router.push(NewLearner(shell))

    form.labelled(tr("Who is practising"), draw, controls=2)


class NewLearner(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._name = ""

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Another player"))
        form.labelled(tr("Name"), partial(self._field, ui))
        form.note(tr("Use the name that they play under, and their blunders will come back to them."))
        form.show(Button(tr("Add"), self._add, primary=True), self.back_button(ui))

    def _field(self, ui: Ui, rect: Rect) -> None:
        self._name = ui.field(rect, self._name, LONGEST_NAME)

    def _add(self) -> None:
        if self._name.strip():
            with self.shell.saving():
                add_learner(self._name.strip())
            self.close()
