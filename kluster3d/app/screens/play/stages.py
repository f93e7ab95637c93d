"""The switch between a drill's three stages."""

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screens.play.exercises import Exercise
from kluster3d.app.shell import Shell
from kluster3d.text import tr


def draw_stages(ui: Ui, shell: Shell, exercise: Exercise) -> None:
    if not exercise.path:
        return
    panel = Rect(14, 14, 232, 38)
    ui.panel(panel, theme.GLASS, 10)
    names: dict[routes.Stage, str] = {"show": tr("Show"), "aids": tr("With aids"), "bare": tr("Without")}
    if (stage := ui.choice(panel.inset(4, 4), names, exercise.stage, 13)) != exercise.stage:
        shell.router.open(routes.DrillRoute(exercise.path, stage))
