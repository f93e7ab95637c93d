"""The coach sums a game up in three lessons for each player, and links each to its drill."""

from functools import partial

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.form import Form
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screen import Screen
from kluster3d.app.screens.playback.analysis import Analysis
from kluster3d.app.shell import Shell
from kluster3d.files.drills import read_drill, shipped_path
from kluster3d.phrases.flaws import flaw_words
from kluster3d.phrases.names import shown_name
from kluster3d.phrases.practice import drill_words
from kluster3d.practice.seats import is_a_person
from kluster3d.tactics.findings import lessons_of
from kluster3d.text import tr, trn


class Summary(Screen):
    def __init__(self, shell: Shell, analysis: Analysis) -> None:
        super().__init__(shell)
        game = analysis.record.setup.scene.game
        self._names = dict(enumerate(game.players if game else ()))
        self._seat = next((seat for seat, name in self._names.items() if is_a_person(name)), 0)
        self._remarks = [analysis.remarks[turn] for turn in sorted(analysis.remarks)]
        paths = {flaw: shipped_path(words.drill) for flaw, words in flaw_words().items()}
        flaws = {remark.flaw for remark in self._remarks if remark.flaw}
        self._drills = {flaw: (paths[flaw], read_drill(paths[flaw])) for flaw in flaws}

    def update(self, ui: Ui) -> None:
        form = Form(ui, tr("Lessons"), 560)
        if len(self._names) > 1:
            names = {seat: shown_name(name) for seat, name in self._names.items()}
            form.choice(tr("Player"), names, self._seat, partial(setattr, self, "_seat"))
        lessons = lessons_of(self._remarks, self._seat if self._names else None)
        for number, (flaw, turns) in enumerate(lessons, 1):
            path, drill = self._drills[flaw]
            form.note(f"{number}.  {flaw_words()[flaw].lesson}", theme.INK, 17)
            listed = ", ".join(str(turn + 1) for turn in turns)
            form.note(trn("See turn {turns}.", "See turns {turns}.", len(turns), turns=listed), size=14)
            label = tr("Practise: {title}", title=drill_words(drill).title)
            form.button(label, partial(self.shell.router.open, routes.DrillRoute(path, None)))
        if not lessons:
            form.note(tr("The coach found nothing to correct."))
        form.show(self.back_button(ui))
