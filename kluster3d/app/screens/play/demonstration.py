"""A drill's first stage: its solution, played slowly from the learner's seat, and then the answer."""

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.corner import Corner
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.screens.play.exercises import Exercise
from kluster3d.app.screens.play.feedback import goal_marks
from kluster3d.app.screens.play.stages import draw_stages
from kluster3d.app.shell import Shell
from kluster3d.app.table.aids.drawings import drag_strokes
from kluster3d.app.table.card import SHARE_BELOW_CARD, show_card
from kluster3d.app.table.playback import Playback
from kluster3d.formats.scene import Drag, Place
from kluster3d.model.geometry import MM, vec2
from kluster3d.phrases.names import shown_name
from kluster3d.phrases.practice import chapter_names
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr
from kluster3d.view.marks import Mark, Sign
from kluster3d.view.table import Overlay

_FIRST_LOOK_S = 3.0  # to read the card, and to see the table as it was
_OWN_PACE = 0.5  # of the learner's turn
_AROUND_STONE = 15 * MM


class Demonstration(Playback):
    def __init__(self, shell: Shell, exercise: Exercise, solved: GameRecord) -> None:
        super().__init__(shell, solved)
        self._exercise = exercise
        self._waited_s = 0.0
        solution = exercise.task.solution
        spots = [vec2(move.at_mm, MM) for move in solution if isinstance(move, Place)]
        marks = [Mark(Sign.RING, at, _AROUND_STONE, theme.SAFE, line=1.5 * MM) for at in spots]
        self.overlay = Overlay(
            [drag_strokes(move for move in solution if isinstance(move, Drag))],
            poles=True,
            marks=marks + goal_marks(exercise.task.goal, solved.setup.start.layout),
        )
        self.presenter.camera.share = SHARE_BELOW_CARD

    def update(self, ui: Ui) -> None:
        exercise = self._exercise
        assert exercise.path
        onward = routes.DrillRoute(exercise.path, "aids")
        buttons = [Button(tr("Your turn"), lambda: self.shell.router.open(onward), True)]
        words = " ".join(filter(None, (exercise.words.lesson, exercise.words.hint, exercise.worth)))
        show_card(ui, f"{chapter_names()[exercise.chapter]}  ·  {exercise.heading}", words, False, buttons)
        draw_stages(ui, self.shell, exercise)
        self._draw_transport(ui)
        corner = Corner(ui)
        if corner.button(tr("Back")) or ui.input.did(Menu.BACK):
            self.close()
        self.presenter.view_button(corner)
        self.run(ui)

    def step(self, elapsed_s: float) -> float:
        self._waited_s += elapsed_s
        if self._waited_s < _FIRST_LOOK_S:
            return 0.0
        return super().step(elapsed_s) * (1.0 if self._answering else _OWN_PACE)

    @property
    def _answering(self) -> str | None:
        """Gives the opponent's name, once it is their turn."""
        game = self.record.setup.scene.game
        index = self.record.turn_at(self.timeline.record_time(self.clock_s))
        begun = self.record.turns[: index + 1]
        seat = begun[-1].player if begun else None
        return shown_name(game.players[seat]) if game and seat else None

    def _draw_transport(self, ui: Ui) -> None:
        width = min(620, ui.width - 28)
        panel = Rect((ui.width - width) / 2, ui.height - 84, width, 74)
        ui.panel(panel, theme.GLASS)
        name = self._answering
        caption = tr("{name} answers.", name=name) if name else tr("One solution, in slow motion")
        ui.text(Rect(panel.x, panel.y + 6, width, 20), caption, 14, align=MIDDLE)
        self.transport(ui, Rect(panel.x + 10, panel.y + 32, width - 20, 32))
