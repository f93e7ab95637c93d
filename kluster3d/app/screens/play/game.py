"""A game, saved as it goes."""

from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from kluster3d.app import routes
from kluster3d.app.gui.form import Button
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.screens.play.pause import Ending
from kluster3d.app.screens.play.results import Results
from kluster3d.app.screens.play.table_screen import TableScreen
from kluster3d.app.screens.play.teacher import Teacher
from kluster3d.app.shell import Shell
from kluster3d.app.table.chain_playback import ChainPlayback
from kluster3d.app.table.live_table import LiveTable
from kluster3d.app.table.phone_seats import PhoneSeats
from kluster3d.engine.intents import Concede
from kluster3d.files.disk import unused_name
from kluster3d.model.history import Phase
from kluster3d.party.party import Showing
from kluster3d.practice.history import keep_game
from kluster3d.practice.seats import is_a_person
from kluster3d.record.game_record import GameRecord
from kluster3d.text import tr
from kluster3d.view.camera import Viewpoint

_WINNING_DISTANCE = 0.32  # m


class GameScreen(TableScreen):
    def __init__(self, shell: Shell, record: GameRecord, save_as: Path | None) -> None:
        game = record.setup.scene.game
        aids = ["danger"] if game and game.aids else None
        super().__init__(shell, LiveTable(shell, record.with_identity(), aids, saved=True, save_as=save_as))
        self._teacher = Teacher(shell, self.table, game) if game and game.teaching else None
        self._phones = PhoneSeats(shell, self.table) if game else None

    def appear(self) -> None:
        super().appear()
        if self._phones:
            self._phones.lift()  # What a phone did under another screen was not heard.

    def for_phones(self) -> Showing | None:
        if not (self._phones and self.shell.party):
            return None
        is_replay = isinstance(self.shell.router.top, ChainPlayback)
        return self._phones.showing(
            self.shell.party, None if self.is_on_top else "replay" if is_replay else "paused"
        )

    def update(self, ui: Ui) -> None:
        table = self.table
        table.receive(ui.input.elapsed_s)
        phones = self._phones
        if phones:
            phones.receive()
        by_phone = phones is not None and phones.mover is not None
        teacher = self._teacher
        if teacher:
            teacher.update(ui)
        if not (teacher and teacher.holds_the_game):
            table.draw(ui, has_tools=not by_phone)
        self.draw_corner(ui)
        if phones:
            phones.draw(ui)
            if phones.is_disputed:
                self.review()
        if self.is_on_top and phones and phones.mover:
            phones.control(ui)
        elif self.is_on_top:
            table.control(ui, lambda: bool(teacher and teacher.holds_the_game))
        table.show(ui, teacher.add_to if teacher else lambda overlay: overlay)
        if table.frame.phase is Phase.OVER:
            self._close_in_on_winning_stone()
        if self.is_on_top and table.is_finished:
            with self.shell.saving():
                keep_game(table.record, date.today())
            if day := table.record.setup.scene.part_of.daily:
                self.shell.router.open(routes.DailyRoute(day))
            else:
                self.shell.router.push(
                    Results(self.shell, table.record, table.presenter, self._next_name, self.review)
                )

    def endings(self) -> list[Ending]:
        """A game that counts for something can be conceded, but not begun again."""
        record = self.table.record
        game = record.setup.scene.game
        tally = record.end.tally
        if not game or not tally or tally.over:
            return []
        endings = []
        event = record.setup.scene.part_of
        if not (event.cup or event.ladder or event.daily):
            again = routes.GameRoute(GameRecord(replace(record.setup, identity=None)), self._next_name)
            warning = tr("The same table is laid again. This game stays among your past games, unfinished.")
            endings.append(
                Ending(
                    tr("Restart"), warning, [Button(tr("Restart"), partial(self.shell.router.open, again))]
                )
            )
        people = [
            seat for seat, name in enumerate(game.players) if is_a_person(name) and seat not in tally.places
        ]
        if ways := [
            Button(tr("{name} concedes", name=game.players[seat]), partial(self._concede, seat))
            for seat in people
        ]:
            endings.append(Ending(tr("Concede"), tr("The game ends now, and counts as lost."), ways))
        return endings

    @property
    def _next_name(self) -> Path | None:
        named = self.table.frame.named_path
        return unused_name(named) if named else None

    def _concede(self, seat: int) -> None:
        self.shell.router.return_to(self)
        self.table.connection.reopen_if_displaced()
        self.table.connection.send(Concede(seat))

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
