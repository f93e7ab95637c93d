"""One player's progress, skill by skill."""

from datetime import date
from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.files.drills import RETIRED, all_drills
from kluster3d.files.progress import current_learner
from kluster3d.formats.progress import Skill
from kluster3d.phrases.practice import chapter_names, eye_questions, theme_words
from kluster3d.practice.drills import result_in
from kluster3d.practice.ratings import rating_of
from kluster3d.practice.streaks import daily_streak
from kluster3d.text import tr


class ProgressScreen(Screen):
    def appear(self) -> None:
        self._drills = all_drills()[0]
        self._learner = current_learner()
        self._stars = {path: result_in(self._learner, path).stars for path in self._drills}

    def update(self, ui: Ui) -> None:
        learner = self._learner
        form = Form(ui, learner.name or tr("Progress"), 620)
        form.note(tr("The course, in stars"), theme.ORANGE, 16)
        for chapter, name in chapter_names().items():
            stars = [self._stars[path] for path, drill in self._drills.items() if drill.chapter == chapter]
            if stars:
                _bar(ui, form, name, sum(stars), 3 * len(stars))
        earlier = [result.stars for name, result in learner.drills.items() if name in RETIRED]
        if earlier:
            _bar(ui, form, tr("Earlier drills"), sum(earlier), 3 * len(earlier))
        standing = {
            "rating": rating_of(learner),
            "best": learner.best_streak,
            "days": daily_streak(learner, date.today()),
        }
        form.note(
            tr("Puzzles: rating {rating}, best streak {best}, days in a row {days}", **standing),
            theme.ORANGE,
            16,
        )
        for theme_name, words in theme_words().items():
            skill = learner.skills.get(theme_name, Skill())
            _bar(
                ui, form, words.title, skill.solved, skill.tries, str(round(skill.rating)) * bool(skill.tries)
            )
        form.note(tr("Train the eye"), theme.ORANGE, 16)
        for kind, (name, _) in eye_questions().items():
            skill = learner.skills.get(kind, Skill())
            _bar(ui, form, name, skill.solved, skill.tries)
        history = Button(tr("History"), partial(self.shell.router.open, routes.MenuRoute.HISTORY))
        form.show(history, self.back_button(ui))


def _bar(ui: Ui, form: Form, name: str, done: int, most: int, rating: str = "") -> None:
    form.rows.append(FormRow(partial(_draw_bar, ui, name, done, most, rating), 19))


def _draw_bar(ui: Ui, name: str, done: int, most: int, rating: str, rect: Rect) -> None:
    ui.stop(rect.inset(-4))
    label, bar, count, figure = rect.split(7, 8, 3, 2)
    ui.text(label, name, 15)
    ui.box(track := bar.inset(0, 6), theme.WELL)
    ui.box(track._replace(width=track.width * min(1.0, done / max(1, most))), theme.SAFE)
    ui.text(count, f"{done} / {most}" if most else "–", 14, theme.FAINT, RIGHT)
    ui.text(figure, rating, 14, align=RIGHT)
