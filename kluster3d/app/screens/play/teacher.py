"""In a teaching game, the coach looks at each person's turn, and offers to take a blunder back."""

from dataclasses import replace

from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.shell import Shell
from kluster3d.app.table.aids.drawings import drag_strokes
from kluster3d.app.table.aids.words import advice_words
from kluster3d.app.table.card import show_card
from kluster3d.app.table.ghosts import ghost_of
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.app.table.live_table import LiveTable
from kluster3d.engine.queries import CoachTurn
from kluster3d.formats.scene import GameSection
from kluster3d.model.history import Phase
from kluster3d.practice.seats import hand_errors_mm, is_a_person
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.rules.rulings import possible_rulings
from kluster3d.tactics.findings import ERRORS, Remark
from kluster3d.tactics.words import grade_names, why
from kluster3d.text import tr
from kluster3d.view.table import Overlay


class Teacher:
    """The game's clock stands still while the coach thinks, and while its offer is open."""

    def __init__(self, shell: Shell, table: LiveTable, game: GameSection) -> None:
        self._table = table
        self._game = game
        self._hand_errors_mm = hand_errors_mm(game)
        self._answers = LatestAnswer[Remark](shell.engine)
        self._turns_seen = len(table.record.turns)
        self._asked: CoachTurn | None = None
        self._blunder: Remark | None = None
        self._is_taken_back = False
        self._shown: Overlay | None = None  # the better move, once the player has asked for it

    @property
    def holds_the_game(self) -> bool:
        return bool(self._asked or (self._blunder and not self._is_taken_back))

    def update(self, ui: Ui) -> None:
        if len(self._table.record.turns) != self._turns_seen:
            self._turns_seen = len(self._table.record.turns)
            self._ask_about_the_last_turn()
        if self._asked and (remark := self._answers.ask(self._asked)) and self._answers.is_current:
            self._asked = None
            is_blunder = remark.grade == "blunder" or (remark.fault and remark.grade in ERRORS)
            if is_blunder:
                self._blunder = remark
                self._table.presenter.announcer.clear()  # The card takes its place.
        speed = 0.0 if self.holds_the_game else 1.0
        if speed != self._table.connection.speed:
            self._table.connection.set_speed(speed)
        if self._blunder:
            self._card(ui, self._blunder)

    def add_to(self, overlay: Overlay) -> Overlay:
        if not self._shown:
            return overlay
        return replace(
            overlay, advice=self._shown.advice, strokes=[*overlay.strokes, *self._shown.strokes], poles=True
        )

    def _ask_about_the_last_turn(self) -> None:
        record = self._table.record
        last = record.turns[-1]
        self._play_on()
        if last.player is None or not is_a_person(self._game.players[last.player]):
            return
        if self._table.frame.phase is not Phase.OVER and "void" in possible_rulings(last, self._game):
            *_, span = whole_turns(record)
            self._asked = CoachTurn(only(record, span), self._hand_errors_mm.get(last.player))

    def _card(self, ui: Ui, blunder: Remark) -> None:
        if not self._is_taken_back:
            buttons = [
                Button(tr("Take it back"), self._take_back, True),
                Button(tr("Play on"), self._play_on),
            ]
            # The stones of a kluster are gone by now, so they are not named.
            show_card(ui, grade_names()[blunder.grade], why(replace(blunder, cause=None)), False, buttons)
            return
        words = advice_words(blunder.better) if self._shown else tr("Find a better move.")
        buttons = [Button(tr("Hint"), self._show_better)] if blunder.better and not self._shown else []
        show_card(ui, tr("Try again"), words, False, [*buttons, Button(tr("Close"), self._play_on)])

    def _take_back(self) -> None:
        self._is_taken_back = True
        self._table.connection.apply_ruling("void")

    def _show_better(self) -> None:
        assert self._blunder and self._blunder.better
        better = self._blunder.better
        self._shown = Overlay(
            [drag_strokes(better.drags)], advice=ghost_of(self._table.record.setup, better.place)
        )
        self._table.placement.choose(better.place.stone or 0)
        self._table.placement.attitude = better.place.attitude

    def _play_on(self) -> None:
        self._blunder = self._shown = None
        self._is_taken_back = False
