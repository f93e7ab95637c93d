"""A saver keeps a game on disk, turn by turn."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from kluster3d.files.disk import is_read_only, make_folder
from kluster3d.files.folders import games_folder
from kluster3d.files.game_file import GameFile
from kluster3d.files.past_games import new_game_path, note_as_latest, own_file_of, past_game_paths
from kluster3d.files.recordings import RecordingWriter, identity_in, leads_up_to
from kluster3d.model.errors import BadInputError, SaveError
from kluster3d.record.game_record import GameRecord


@dataclass(frozen=True)
class SavedElsewhere:
    """Another program had changed the file, so the game goes on in this one."""

    path: Path


class GameSaver:
    """A saver writes a game among the past games, and to the file that the player named, if any."""

    def __init__(self, start: GameRecord, named: Path | None) -> None:
        writer = RecordingWriter()
        writer.pack(start)  # packing the stones is slow, and the first save may come as a stone is let go
        entry = None
        if named and named.resolve().parent == games_folder().resolve():
            entry = named
            named = _own_copy(entry, start)
        elif start.turns:
            # A game resumed from the player's own file goes on in its earlier entry, and adds no second one.
            entry = _past_copy(start)
        self._named = GameFile(named, writer) if named else None
        self._autosave = GameFile(entry or new_game_path(), writer)
        note_as_latest(self._autosave.path, self.named_path)

    @property
    def named_path(self) -> Path | None:
        return self._named.path if self._named else None

    @property
    def resume_path(self) -> Path:
        """Return the path with which another saver, given it as `named`, goes on in the same files."""
        return self.named_path or self._autosave.path

    def save(self, record: GameRecord) -> list[SaveError | SavedElsewhere]:
        """Save the game, and return what the player should be told.

        One file's failure does not hold back the other.
        """
        match = record.setup.scene.match
        is_begun = record.turns or record.unfinished or (match and match.played)
        news: list[SaveError | SavedElsewhere] = []
        files = [self._named] if self._named else []
        if is_begun:
            files.append(self._autosave)
        for file in files:
            before = file.path
            try:
                if file is self._autosave:
                    make_folder(games_folder())
                file.save(record)
            except SaveError as error:
                news.append(error)
            else:
                if file.path != before:
                    news.append(SavedElsewhere(file.path))
        return news

    def close(self) -> None:
        """Make each file one plain zip, as the game is left. Do this before another saver begins."""
        if self._named:
            self._named.close()
        self._autosave.close()
        note_as_latest(self._autosave.path, self.named_path)


def entries_of(record: GameRecord) -> Iterator[Path]:
    """Yield the past games that have this game's identity, the newest first."""
    if not record.setup.identity:
        return
    for path in past_game_paths():
        with suppress(BadInputError):
            if identity_in(path) == record.setup.identity:
                yield path


def _own_copy(entry: Path, record: GameRecord) -> Path | None:
    """Find the player's own file of a past game. Left behind, it could be played to a second ending."""
    own_file = own_file_of(entry)
    with suppress(BadInputError):
        if own_file and not is_read_only(own_file) and leads_up_to(own_file, record):
            return own_file
    return None


def _past_copy(record: GameRecord) -> Path | None:
    """Find the game's earlier entry. If that has no identity, its turns tell."""
    for path in chain(entries_of(record), past_game_paths()):
        with suppress(BadInputError):
            if leads_up_to(path, record):
                return path
    return None
