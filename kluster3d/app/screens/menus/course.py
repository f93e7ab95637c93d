"""The drills, chapter by chapter."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, Rect
from kluster3d.app.gui.form import Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.files.drills import all_drills
from kluster3d.files.progress import current_learner
from kluster3d.formats.drill import Drill
from kluster3d.formats.progress import Learner
from kluster3d.phrases.practice import chapter_names, drill_words
from kluster3d.practice.drills import result_in
from kluster3d.text import tr

_HEIGHT = 530  # of the longest chapter, so that the arrows stay where they are


def next_drill(drills: Mapping[Path, Drill], learner: Learner) -> Path:
    """The first that is unsolved, or else the first with fewest stars."""
    return min(
        drills, key=lambda path: ((result := result_in(learner, path)).best_seconds is not None, result.stars)
    )


class Course(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        drills = all_drills()[0]
        self._chapter = drills[next_drill(drills, current_learner())].chapter

    def appear(self) -> None:
        self._drills, self._problems = all_drills()
        self._learner = current_learner()
        self._results = {path: result_in(self._learner, path) for path in self._drills}

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("The course"), 620)
        used = {drill.chapter for drill in self._drills.values()}
        names = {
            chapter: f"{chapter}. {name}" if chapter else name
            for chapter, name in chapter_names().items()
            if chapter in used
        }
        form.rows.append(FormRow(partial(self._chapters, ui, names)))
        paths = [path for path, drill in self._drills.items() if drill.chapter == self._chapter]
        form.rows += [FormRow(partial(self._drill, ui, path)) for path in paths]
        for problem in self._problems:
            form.note(problem, theme.CAUTION, 14, readable=True)
        form.note(
            tr("Stars are earned without aids: the more margin for a shaky hand, the more stars."), size=14
        )
        form.show(self.back_button(ui), least_height=_HEIGHT)

    def _chapters(self, ui: Ui, names: Mapping[int | None, str], rect: Rect) -> None:
        self._chapter = ui.choice(rect, names, self._chapter, 18)

    def _drill(self, ui: Ui, path: Path, rect: Rect) -> None:
        drill = self._drills[path]
        result = self._results[path]
        button, grade, tick, stars = rect.split(14, 4, 1, 3)
        if ui.button(button, drill_words(drill).title, size=15):
            self.shell.router.open(routes.DrillRoute(path, None))
        ui.text(grade, (tr("Easy"), tr("Medium"), tr("Hard"))[drill.grade - 1], 14, theme.FAINT)
        ui.text(tick, "✓" * (result.best_seconds is not None), 16, theme.SAFE, MIDDLE)
        ui.stars(stars, result.stars)
