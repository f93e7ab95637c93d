"""The coach's remarks on a whole game, as they come from the engine."""

from bisect import bisect_right
from datetime import date

from kluster3d.app.shell import Shell
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.engine.queries import CoachTurn
from kluster3d.practice.blunders import keep_blunder
from kluster3d.practice.history import keep_game
from kluster3d.practice.seats import hand_errors_mm
from kluster3d.record.game_record import GameRecord
from kluster3d.record.whole_turns import only, whole_turns
from kluster3d.tactics.findings import ERRORS, Remark, accuracy, lessons_of


class Analysis:
    """Its turns are whole ones, counted from 0."""

    def __init__(self, shell: Shell, record: GameRecord) -> None:
        self._shell = shell
        self.record = record
        self.spans = list(whole_turns(record))
        self.remarks: dict[int, Remark] = {}
        self.hand_errors_mm = hand_errors_mm(record.setup.scene.game)
        self._answers = LatestAnswer[Remark](shell.engine)
        self._asked: tuple[int, CoachTurn] | None = None

    @property
    def share_done(self) -> float:
        return len(self.remarks) / len(self.spans) if self.spans else 1.0

    @property
    def errors(self) -> list[int]:
        return sorted(turn for turn, remark in self.remarks.items() if remark.grade in ERRORS)

    def turn_of(self, record_turn: int) -> int:
        return bisect_right(self.spans, record_turn, key=lambda span: span.start) - 1

    def hand_error_in(self, turn: int) -> float | None:
        """Gives the measured error of the hand that played a turn, in millimetres."""
        return self.hand_errors_mm.get(self.record.turns[self.spans[turn].start].player)

    def go_on(self, showing: int) -> None:
        """Once a frame. One turn at a time, and the one that is showing comes first."""
        waiting = [turn for turn in (showing, *range(len(self.spans))) if turn not in self.remarks]
        if not self._asked and self.spans and waiting:
            self._asked = (
                waiting[0],
                CoachTurn(only(self.record, self.spans[waiting[0]]), self.hand_error_in(waiting[0])),
            )
        if self._asked and (remark := self._answers.ask(self._asked[1])) and self._answers.is_current:
            turn = self._asked[0]
            self._asked = None
            self.remarks[turn] = remark
            self._keep_if_blunder(turn, remark)
            if self.share_done == 1:
                self._keep_in_history()

    def _keep_in_history(self) -> None:
        game = self.record.setup.scene.game
        remarks = [self.remarks[turn] for turn in sorted(self.remarks)]
        reviews = {
            seat: (accuracy(remarks, seat), [flaw for flaw, _ in lessons_of(remarks, seat)])
            for seat in range(len(game.players) if game else 0)
        }
        with self._shell.saving():
            keep_game(self.record, date.today(), reviews)

    def _keep_if_blunder(self, turn: int, remark: Remark) -> None:
        if remark.grade == "blunder" and (better := remark.better):
            with self._shell.saving():
                first = self.record.turns[self.spans[turn].start]
                keep_blunder(self.record.setup.scene, first, better.drags, better.place, date.today())
