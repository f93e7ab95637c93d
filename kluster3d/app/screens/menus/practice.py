"""The ways into practice."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import get_args

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus.course import next_drill
from kluster3d.app.screens.menus.learners import choose_who
from kluster3d.engine.queries import LayTable, PrepareStones, WarmUp
from kluster3d.files.drills import all_drills
from kluster3d.files.progress import current_index, kept_progress
from kluster3d.files.puzzles import daily_puzzle
from kluster3d.files.settings import fresh_scene, traced_set
from kluster3d.formats.scene import Scene
from kluster3d.model.levels import BOT_PREFIX
from kluster3d.phrases.practice import drill_words, eye_questions, set_words, theme_words
from kluster3d.practice.blunders import due_now
from kluster3d.practice.ratings import rating_of
from kluster3d.tactics.findings import EyeKind
from kluster3d.text import decimal, tr

_TEACHING_OPPONENT = "casual"


class Practice(Screen):
    def appear(self) -> None:
        self._progress, trouble = kept_progress().load()
        if trouble:
            self.shell.notify(trouble.notice)
        self._learner = self._progress.players[current_index(self._progress)]
        self._drills = all_drills()[0]
        self._next_drill = next_drill(self._drills, self._learner)
        self._due = len(due_now(self._learner, date.today()))
        players = [self._learner.name or tr("Learner"), BOT_PREFIX + _TEACHING_OPPONENT]
        scene = fresh_scene(self.shell.settings)
        assert scene.game
        scene = scene.with_values(game=scene.game.with_values(players=players, teaching=True))
        self._teaching_game = routes.GameRoute(LayTable(scene))
        self.shell.engine.ask(WarmUp(aids=True))
        self.shell.engine.ask(PrepareStones(daily_puzzle(date.today()).scene))

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Practice"), 620)
        learner = self._learner
        go = self.shell.router.open
        path = self._next_drill
        _heading(ui, form, tr("The course"))
        onward = tr("Go on: {title}", title=drill_words(self._drills[path]).title)
        self._buttons(
            form,
            {onward: routes.DrillRoute(path, None), tr("All chapters"): routes.MenuRoute.COURSE},
            True,
        )
        standing = tr("Rating {rating}  ·  streak {count}", rating=rating_of(learner), count=learner.streak)
        _heading(ui, form, tr("Puzzles"), standing)
        tick = "  ✓" if date.today() in learner.dailies_solved else ""
        puzzles: dict[str, routes.Route] = {
            tr("Next puzzle"): routes.PuzzleRoute("any"),
            tr("Daily puzzle") + tick: routes.PuzzleRoute("daily"),
        }
        if self._due:
            puzzles[tr("Due again: {count}", count=self._due)] = routes.PuzzleRoute("due")
        self._buttons(form, puzzles)
        self._buttons(
            form, {words.title: routes.PuzzleRoute(theme) for theme, words in theme_words().items()}
        )
        error_mm = learner.hand_error_mm
        hand = tr("Your hand errs by {error} mm", error=decimal(error_mm)) if error_mm else ""
        _heading(ui, form, tr("With the coach"), hand)
        coached: dict[str, routes.Route] = {
            tr("Teaching game"): self._teaching_game,
            tr("Measure your hand"): routes.HandTrialRoute(),
        }
        self._buttons(form, coached)
        _heading(ui, form, tr("Train the eye"))
        self._buttons(form, {eye_questions()[kind][0]: routes.EyeRoute(kind) for kind in get_args(EyeKind)})
        _heading(ui, form, tr("With your real set"), set_words(self.shell.settings.strength_t))
        real: dict[str, routes.Route] = {
            tr("Your own table"): routes.MenuRoute.OWN_TABLE,
            tr("My set"): routes.MenuRoute.MY_SET,
        }
        self._buttons(form, real)
        choose_who(ui, form, self.shell, self._progress)
        form.show(
            Button(tr("Sandbox"), self._open_sandbox),
            Button(tr("Progress"), partial(go, routes.MenuRoute.PROGRESS)),
            self.back_button(ui),
        )

    def _open_sandbox(self) -> None:
        empty = Scene(set=traced_set(self.shell.settings))
        self.shell.router.open(routes.SandboxRoute(LayTable(empty)))

    def _buttons(self, form: Form, places: Mapping[str, routes.Route], leads: bool = False) -> None:
        form.buttons(
            *(
                Button(label, partial(self.shell.router.open, route), leads and not index)
                for index, (label, route) in enumerate(places.items())
            )
        )


def _heading(ui: Ui, form: Form, title: str, aside: str = "") -> None:
    def draw(rect: Rect) -> None:
        line = rect._replace(y=rect.y + 8, height=20)
        ui.text(line, title, 16, theme.ORANGE, bold=True)
        ui.text(line, aside, 14, theme.FAINT, RIGHT)

    form.rows.append(FormRow(draw, 26, 0))
