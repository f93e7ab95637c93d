"""Keeps a game on disk, turn by turn."""

from pathlib import Path

from kluster3d.app.shell import Shell
from kluster3d.files.disk import make_folder, unused_name
from kluster3d.files.folders import games_folder
from kluster3d.files.library import new_game_path
from kluster3d.files.recordings import RecordingWriter
from kluster3d.game.record import Record


class Saving:
    """Among the past games, and in the file that the player named, if any."""

    def __init__(self, shell: Shell, named: Path | None) -> None:
        self._shell = shell
        self.named = named if named and named.resolve().parent != games_folder().resolve() else None
        self._autosave = named if named and not self.named else new_game_path()
        self._writer = RecordingWriter()

    def save(self, record: Record) -> None:
        match = record.setup.scene.match
        if self.named:
            with self._shell.saving():
                self._writer.save(record, self.named)
        if record.turns or (match and match.played):
            with self._shell.saving():
                make_folder(self._autosave.parent)
                self._writer.save(record, self._autosave)

    def name_for_next_game(self) -> Path | None:
        return self.named and unused_name(self.named)
