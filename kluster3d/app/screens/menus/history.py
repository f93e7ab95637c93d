"""One player's history: their rating and stars day by day, and their games."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.form import Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.files.drills import shipped_path
from kluster3d.files.progress import current_learner
from kluster3d.formats.progress import PlayedGame
from kluster3d.phrases.flaws import flaw_words
from kluster3d.phrases.names import shown_name
from kluster3d.text import tr

_MOST_POINTS = 40
_GAMES_LISTED = 8


class HistoryScreen(Screen):
    def appear(self) -> None:
        self._learner = current_learner()

    def update(self, ui: Ui) -> None:
        learner = self._learner
        form = Form(ui, tr("History"), 680)
        charts = {
            tr("Puzzle rating"): [day.rating for day in learner.days],
            tr("Stars"): [day.stars for day in learner.days],
            tr("Accuracy"): [
                round(100 * game.accuracy) for game in learner.games if game.accuracy is not None
            ],
        }
        form.rows.append(FormRow(partial(_draw_charts, ui, charts), 110, 0))
        recent = learner.games[-_GAMES_LISTED:]
        for flaw, _ in Counter(flaw for game in recent for flaw in game.lessons).most_common(1):
            words = flaw_words()[flaw]
            route = routes.DrillRoute(shipped_path(words.drill), None)
            form.note(tr("The coach’s commonest lesson of late:"), theme.ORANGE, 16)
            form.button(words.lesson, partial(self.shell.router.open, route))
        wins = sum(game.won for game in learner.games)
        form.note(tr("Games: {wins} won of {count}", wins=wins, count=len(learner.games)), theme.ORANGE, 16)
        form.rows += [FormRow(partial(_draw_game, ui, game), 19) for game in reversed(recent)]
        form.note(tr("A game gets its accuracy when the coach has reviewed it."), size=14)
        form.show(self.back_button(ui))


def _draw_charts(ui: Ui, charts: dict[str, list[int]], rect: Rect) -> None:
    for (name, values), part in zip(charts.items(), rect.split(*[1] * len(charts), gap=14), strict=True):
        heading = part._replace(height=22)
        ui.text(heading, name, 14, theme.FAINT)
        ui.text(heading, str(values[-1]) if values else "–", 16, align=RIGHT, bold=True)
        well = Rect(part.x, part.y + 26, part.width, part.height - 26)
        ui.box(well, theme.WELL, 4)
        scale, plot = well.inset(8, 8).split(1, 4, gap=4)
        shown = values[-_MOST_POINTS:]
        if len(set(shown)) > 1:
            ui.text(scale._replace(y=scale.y - 4, height=16), str(max(shown)), 12, theme.FAINT)
            ui.text(scale._replace(y=scale.bottom - 12, height=16), str(min(shown)), 12, theme.FAINT)
        _draw_line(ui, plot, shown)


def _draw_line(ui: Ui, plot: Rect, values: Sequence[int]) -> None:
    span = max(values, default=0) - min(values, default=0)
    points = [
        (
            plot.x + plot.width * (index + 0.5) / len(values),
            plot.bottom - plot.height * ((value - min(values)) / span if span else 0.5),
        )
        for index, value in enumerate(values)
    ]
    if len(points) > 1:
        ui.figure(points, theme.SAFE, 2)
    for x, y in points:
        ui.box(Rect(x - 2.5, y - 2.5, 5, 5), theme.SAFE, 2.5)


def _draw_game(ui: Ui, game: PlayedGame, rect: Rect) -> None:
    ui.stop(rect.inset(-4))
    day, against, result, faults, accuracy = rect.split(4, 7, 3, 4, 5)
    ui.text(day, game.day.isoformat(), 14, theme.FAINT)
    ui.text(against, ", ".join(map(shown_name, game.against)) or tr("Solo"), 15)
    ui.text(result, tr("Won") if game.won else "–", 15, theme.SAFE if game.won else theme.FAINT, MIDDLE)
    ui.text(faults, f"{tr('Faults')} {game.faults}", 14, theme.FAINT, RIGHT)
    if game.accuracy is not None:
        ui.text(accuracy, tr("Accuracy {share} %", share=round(100 * game.accuracy)), 14, align=RIGHT)
