"""A day's table: its target before the try that counts, and afterwards the result to share."""

from datetime import date
from functools import partial
from itertools import takewhile

from kluster3d.app import routes
from kluster3d.app.gui import clipboard, theme
from kluster3d.app.gui.canvas import LEFT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Menu
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.engine.queries import LayTable, PrepareStones, ReadRecording
from kluster3d.files.dailies import counted_tries, daily_scene
from kluster3d.files.past_games import past_games
from kluster3d.files.progress import current_learner
from kluster3d.files.scores import load_scores
from kluster3d.practice.streaks import table_streak
from kluster3d.text import tr

_BEAD = 26


def share_line(day: date, placed: int, target: int, streak: int) -> str:
    beads = ("⚫" * placed + "💥").ljust(target, "⚪")[:target]
    line = f"Kluster 3D {day.isoformat()} {beads} {placed}/{target}"
    return f"{line} 🔥{streak}" if streak else line


class DailyTable(Screen):
    def __init__(self, shell: Shell, day: date) -> None:
        super().__init__(shell)
        self._day = day
        scores = load_scores()
        self._score = counted_tries(scores).get(day)
        self._streak = table_streak(scores, day)
        since = takewhile(lambda game: (day - game.saved.date()).days <= 1, past_games())
        self._begun = next((game for game in since if game.daily == day), None)
        self._scene = daily_scene(day, current_learner().name or tr("Challenger"), not self._score)
        assert self._scene.game
        assert self._scene.game.hands
        self._target = len(self._scene.game.hands[0])
        shell.engine.ask(PrepareStones(self._scene))

    def update(self, ui: Ui) -> None:
        score = self._score
        form = Form(ui, tr("Daily table") + f"  ·  {self._day.isoformat()}", 480, LEFT)
        form.rows.append(FormRow(partial(self._draw_beads, ui), _BEAD + 8, 0))
        if score:
            placed = score.placed or 0
            met = tr("All {target} are down. Come back tomorrow!", target=self._target)
            missed = tr(
                "{placed} of {target} went down. There is a new table tomorrow.",
                placed=placed,
                target=self._target,
            )
            form.note(met if score.winners else missed, theme.SAFE if score.winners else theme.INK, 18)
        else:
            form.note(
                tr("Put all {target} stones down on a crowded table, with no fault.", target=self._target),
                theme.INK,
                18,
            )
            form.note(tr("Everybody has the same table today. Your first try counts, even if you leave it."))
        form.note(tr("Days in a row: {count}", count=self._streak), theme.ORANGE, 17)
        if score:
            form.button(tr("Copy a line to share"), partial(self._copy, score.placed or 0), primary=True)
            form.button(tr("Try again, for fun"), self._play)
        else:
            form.button(tr("Continue") if self._begun else tr("Start"), self._play, primary=True)
        if ui.input.did(Menu.BACK):
            self.shell.router.go_home()
        form.show(Button(tr("Main menu"), self.shell.router.go_home))

    def _draw_beads(self, ui: Ui, rect: Rect) -> None:
        placed = (self._score.placed or 0) if self._score else -1
        for number in range(self._target):
            tint = theme.SAFE if number < placed else theme.ALARM if number == placed else theme.HOVER
            ui.box(Rect(rect.x + number * (_BEAD + 10), rect.y, _BEAD, _BEAD), tint, _BEAD)

    def _play(self) -> None:
        if self._begun and not self._score:
            self.shell.router.open(routes.GameRoute(ReadRecording(self._begun.path), self._begun.path))
        else:
            self.shell.router.open(routes.GameRoute(LayTable(self._scene)))

    def _copy(self, placed: int) -> None:
        is_copied = clipboard.copy(share_line(self._day, placed, self._target, self._streak))
        self.shell.notify(
            tr("Copied. Paste it into any message.") if is_copied else tr("The clipboard is busy."), 4
        )
