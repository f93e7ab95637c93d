"""A drill's three stages, and the first of them: its solution, played from across the table."""

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.screens.play.exercises import Exercise
from kluster3d.app.screens.play.feedback import goal_marks
from kluster3d.app.shell import Shell
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.playback import Playback
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr
from kluster3d.view.table import Overlay


def draw_stages(ui: Ui, shell: Shell, exercise: Exercise) -> None:
    if not exercise.path:
        return
    panel = Rect(14, 14, 232, 38)
    ui.panel(panel, theme.GLASS, 10)
    names: dict[routes.Stage, str] = {"show": tr("Show"), "aids": tr("With aids"), "bare": tr("Without")}
    if (stage := ui.choice(panel.inset(4, 4), names, exercise.stage, 13)) != exercise.stage:
        shell.router.open(routes.DrillRoute(exercise.path, stage))


class Demonstration(Playback):
    def __init__(self, shell: Shell, exercise: Exercise, solved: GameRecord) -> None:
        super().__init__(shell, solved, hands=False)
        self._exercise = exercise
        self.overlay = Overlay(poles=True, marks=goal_marks(exercise.task.goal, solved.setup.start.layout))
        self.presenter.camera.sit_at(180)
        self.presenter.camera.share = SHARE_BELOW_CARD

    def update(self, ui: Ui) -> None:
        exercise = self._exercise
        assert exercise.path
        onward = routes.DrillRoute(exercise.path, "aids")
        buttons = [Button(tr("Your turn"), lambda: self.shell.router.open(onward), True)]
        words = " ".join(filter(None, (exercise.words.lesson, exercise.words.hint, exercise.worth)))
        show_card(ui, exercise.heading, words, False, buttons)
        draw_stages(ui, self.shell, exercise)
        width = min(620, ui.width - 28)
        panel = Rect((ui.width - width) / 2, ui.height - 62, width, 52)
        ui.panel(panel, theme.GLASS)
        self.transport(ui, panel.inset(10, 10))
        if Corner(ui).button(tr("Back")) or ui.input.did(Menu.BACK):
            self.close()
        self.run(ui)
