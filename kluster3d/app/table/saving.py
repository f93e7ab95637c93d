"""Keeps a game on disk, turn by turn."""

from pathlib import Path

from kluster3d.app.shell import Shell
from kluster3d.files.disk import make_folder, unused_name
from kluster3d.files.folders import games_folder
from kluster3d.files.game_file import GameFile
from kluster3d.files.library import new_game_path, past_copy
from kluster3d.files.recordings import RecordingWriter
from kluster3d.game.record import Record
from kluster3d.text import tr


class Saving:
    """Among the past games, and in the file that the player named, if any."""

    def __init__(self, shell: Shell, start: Record, named: Path | None) -> None:
        self._shell, writer = shell, RecordingWriter()
        is_past_game = named and named.resolve().parent == games_folder().resolve()
        self._named = GameFile(named, writer) if named and not is_past_game else None
        # A game resumed from the player's own file goes on in its earlier entry, and adds no second one.
        entry = named if is_past_game else past_copy(writer.pack(start)) if start.turns else None
        self._autosave = GameFile(entry or new_game_path(), writer)

    def save(self, record: Record) -> None:
        match = record.setup.scene.match
        if self._named:
            with self._shell.saving():
                self._write(self._named, record)
        if record.turns or (match and match.played):
            with self._shell.saving():
                make_folder(games_folder())
                self._write(self._autosave, record)

    def name_for_next_game(self) -> Path | None:
        return unused_name(self._named.path) if self._named else None

    def _write(self, file: GameFile, record: Record) -> None:
        before = file.path
        file.save(record)
        if file.path != before:
            self._shell.notify(
                tr("Another window has changed this game, so yours goes on in {path}", path=file.path)
            )
