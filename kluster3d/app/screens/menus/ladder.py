"""The ladder of computer characters."""

import secrets
from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.form import Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.screens.menus.learners import choose_who
from kluster3d.engine.queries import LayTable
from kluster3d.files.progress import current_index, load_progress
from kluster3d.model.characters import CHARACTERS
from kluster3d.model.levels import Level
from kluster3d.phrases.names import room_names, surface_names
from kluster3d.practice.ladder import RUNGS, game_ratings, ladder_scene, open_levels, results_of
from kluster3d.text import tr

_SEEDS = 1_000_000


class Ladder(Screen):
    def appear(self) -> None:
        self._progress = load_progress()
        self._learner = self._progress.players[current_index(self._progress)]
        self._open = open_levels(self._learner)
        self._results = results_of(self._learner)

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Ladder"), 660)
        form.note(
            tr("Your rating from games: {rating}", rating=game_ratings(self._learner)[-1]), theme.ORANGE, 18
        )
        form.note(tr("Beat each at their own table to meet the next."))
        form.rows += [
            FormRow(partial(self._rung, ui, level), 42, level in self._open) for level in reversed(RUNGS)
        ]
        choose_who(ui, form, self.shell, self._progress)
        form.show(self.back_button(ui))

    def _rung(self, ui: Ui, level: Level, rect: Rect) -> None:
        rung = RUNGS[level]
        name, table, record = rect.split(5, 7, 3, gap=14)
        label = f"{CHARACTERS[level].name}  ·  {rung.rating}"
        if level not in self._open:
            ui.text(name, label, 16, theme.faded(theme.FAINT, 0.6), MIDDLE, bold=True)
        elif ui.button(name, label, level == self._open[-1]):
            scene = ladder_scene(self._learner.name or tr("Challenger"), level, secrets.randbelow(_SEEDS))
            self.shell.router.open(routes.GameRoute(LayTable(scene)))
        ui.text(
            table,
            f"{room_names()[rung.room]}  ·  {surface_names()[rung.surface]}  ·  "
            + tr("Cord")
            + f" {rung.cord_mm:.0f} mm",
            15,
            theme.FAINT,
        )
        won, lost = (self._results.count((level, has_won)) for has_won in (True, False))
        if won or lost:
            ui.text(
                record,
                tr("won {won}, lost {lost}", won=won, lost=lost),
                15,
                theme.SAFE if won else theme.FAINT,
                RIGHT,
            )
