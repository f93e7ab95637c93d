"""A game, saved as it goes."""

from datetime import date
from pathlib import Path

from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screens.play.results import Results
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.screens.play.teacher import Teacher
from kluster3d.app.shell import Shell
from kluster3d.app.table.live_table import LiveTable
from kluster3d.files.disk import unused_name
from kluster3d.model.history import Phase
from kluster3d.practice.history import keep_game
from kluster3d.record.game_record import GameRecord
from kluster3d.view.camera import Viewpoint

_WINNING_DISTANCE = 0.32  # m


class GameScreen(TableScreen):
    def __init__(self, shell: Shell, record: GameRecord, save_as: Path | None) -> None:
        game = record.setup.scene.game
        aids = ["danger"] if game and game.aids else None
        super().__init__(shell, LiveTable(shell, record.with_identity(), aids, saved=True, save_as=save_as))
        self._teacher = Teacher(shell, self.table, game) if game and game.teaching else None

    def update(self, ui: Ui) -> None:
        table = self.table
        table.receive(ui.input.elapsed_s)
        teacher = self._teacher
        if teacher:
            teacher.update(ui)
        if not (teacher and teacher.holds_the_game):
            table.draw(ui)
        self.draw_corner(ui)
        if self.is_on_top:
            table.control(ui, lambda: bool(teacher and teacher.holds_the_game))
        table.show(ui, teacher.add_to if teacher else lambda overlay: overlay)
        if table.frame.phase is Phase.OVER:
            self._close_in_on_winning_stone()
        if self.is_on_top and table.is_finished:
            with self.shell.saving():
                keep_game(table.record, date.today())
            next_name = table.frame.named_path and unused_name(table.frame.named_path)
            self.shell.router.push(Results(self.shell, table.record, table.presenter, next_name, self.review))

    def _close_in_on_winning_stone(self) -> None:
        record = self.table.record
        camera = self.shell.viewport.camera
        pose = (
            record.end.layout.stones.get(record.turns[-1].placed)
            if record.turns and record.turns[-1].placed is not None
            else None
        )
        if pose and not record.turns[-1].faults and not self.shell.settings.reduced_motion:
            x, y, _ = pose.position
            camera.goal = Viewpoint(x, y, _WINNING_DISTANCE, camera.goal.yaw_deg, pitch_deg=36)
            camera.pivot = None
