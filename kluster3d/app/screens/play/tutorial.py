"""Short lessons, each played on the real table."""

from dataclasses import replace

from kluster3d.app import routes
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.bindings import Action
from kluster3d.app.screens.play.lessons import Lesson, lessons
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.shell import Shell
from kluster3d.app.table.card import show_card
from kluster3d.app.table.live_table import LiveTable
from kluster3d.model.history import Phase
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr

_STEADY_S = 0.15  # a goal met only in passing, on the way to a kluster, does not count


class Tutorial(TableScreen):
    def __init__(self, shell: Shell, number: int, start: GameRecord) -> None:
        super().__init__(shell, LiveTable(shell, start))
        self.number = number
        self._steps_done = 0
        self._met_for_s = 0.0
        self._faced: int | None = None  # the turn in which the stone was given the lesson's face
        self.table.toolbar.only = lessons()[number].controls

    @property
    def _done(self) -> bool:
        return self._steps_done == len(lessons()[self.number].steps)

    def update(self, ui: Ui) -> None:
        table = self.table
        lesson = lessons()[self.number]
        table.receive(ui.input.elapsed_s)
        if lesson.face and self._faced != table.frame.turn_id:
            table.placement.attitude = replace(table.placement.attitude, pole=lesson.face)
            self._faced = table.frame.turn_id
        met = (
            not self._done and table.frame.phase is not Phase.FAULT and lesson.steps[self._steps_done](table)
        )
        self._met_for_s = self._met_for_s + ui.input.elapsed_s if met else 0.0
        if self._met_for_s > _STEADY_S:
            self._steps_done = self._steps_done + 1
            self._met_for_s = 0.0
        self._card(ui, lesson)
        table.draw(ui)
        self.draw_corner(ui)
        if self.is_on_top:
            table.control(ui)
        table.show(ui)
        if self.is_on_top and not self._done and not met and self._is_spoilt(lesson):
            self._go_to(self.number)

    def _is_spoilt(self, lesson: Lesson) -> bool:
        """The stones have run out, or a turn has changed the one that the lesson is about."""
        table = self.table
        is_changed = (
            len(lesson.stones_mm) == 1 and table.record.turns and not table.presenter.announcer.stones
        )
        return table.is_finished or bool(is_changed)

    def _go_to(self, number: int) -> None:
        if 0 <= number < len(lessons()):
            self.shell.router.open(routes.LessonRoute(number))
        else:
            self.close()

    def _card(self, ui: Ui, lesson: Lesson) -> None:
        user = ui.input
        done = self._done
        words = lesson.moral if done else lesson.task
        key = user.bindings.name(Action.PRESS, user.device == "pad")
        if user.device != "mouse" and done:
            words += " " + tr("Press {key} to go on.", key=key)
        elif user.device != "mouse":
            words += " " + tr("Steer with the arrows or the stick; {key} is the button.", key=key)
        onward = Button(tr("Next") if done else tr("Skip"), lambda: self._go_to(self.number + 1), done)
        heading = tr("Lesson {number} of {count}", number=self.number + 1, count=len(lessons()))
        show_card(
            ui, heading, words, done, [Button(tr("Back"), lambda: self._go_to(self.number - 1)), onward]
        )
        if done and user.did(Action.PRESS) and self.focus.index is None:
            onward.act()
