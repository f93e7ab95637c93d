"""The file of a game in progress."""

from pathlib import Path

from kluster3d.files.disk import fingerprint, sweep, taking_turns, unused_name
from kluster3d.files.folders import games_folder
from kluster3d.files.recordings import RecordingWriter
from kluster3d.game.record import Record


class GameFile:
    """If another copy of the program has written it meanwhile, this game moves to a name of its own."""

    def __init__(self, path: Path, writer: RecordingWriter) -> None:
        self.path, self._writer = path, writer
        self._as_left = fingerprint(path)
        sweep(path.parent)

    def save(self, record: Record) -> None:
        with taking_turns(games_folder()):
            if fingerprint(self.path) not in (self._as_left, None):
                self.path = unused_name(self.path)
            self._writer.save(record, self.path)
            self._as_left = fingerprint(self.path)
