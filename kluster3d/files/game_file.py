"""A game in progress has a file that grows with each save."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kluster3d.files.disk import (
    append_durably,
    file_lock,
    fingerprint,
    remove_stale_partials,
    unused_name,
    write_atomically,
)
from kluster3d.files.folders import games_folder
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.segments import segment
from kluster3d.model.errors import SaveError
from kluster3d.record.changes import RecordChange
from kluster3d.record.game_record import GameRecord


class GameFile:
    """The first save writes the whole game, each later one adds what is new, and closing makes it one zip.

    If another copy of the program has written the file meanwhile, this game moves to a name of its own.
    """

    def __init__(self, path: Path, writer: RecordingWriter) -> None:
        self.path = path
        self._writer = writer
        self._last_fingerprint = fingerprint(path)
        self._latest: GameRecord | None = None
        self._can_append = False  # the file holds `_latest`, and ends in a whole segment
        remove_stale_partials(path.parent)

    def save(self, record: GameRecord) -> None:
        record = replace(record, turns=tuple(record.turns), tracks=tuple(record.tracks))  # a list may change
        with file_lock(games_folder()):
            saved = self._latest if self._can_append else None
            self._latest = record
            self._can_append = False
            if (found := fingerprint(self.path)) != self._last_fingerprint:
                if found:
                    self.path = unused_name(self.path)
                saved = None
            try:
                if not saved or saved.setup is not record.setup:
                    write_atomically(self.path, segment(self._writer.pack(record)))
                elif news := self._pack_news(saved, record):
                    append_durably(self.path, segment(news))
                self._can_append = True
            finally:
                self._last_fingerprint = fingerprint(self.path)  # an append that fails changes the file too

    def _pack_news(self, saved: GameRecord, record: GameRecord) -> bytes | None:
        """Return what the file lacks as a zip, or None if it lacks nothing."""
        kept = RecordChange.between(saved, record).kept
        if kept < max(len(saved.turns), len(record.turns)):
            return self._writer.pack_turns(record, kept)
        if record.unfinished == saved.unfinished:
            return None
        known = saved.unfinished.commands if saved.unfinished else ()
        if record.unfinished and record.unfinished.commands[: len(known)] == known:
            return self._writer.pack_unfinished(record.unfinished, len(known))
        return self._writer.pack_turns(record, kept)

    def close(self) -> None:
        """Rewrite the file as one zip. If that fails, the file stays as it is, and opens all the same."""
        record = self._latest
        self._latest = None
        self._can_append = False
        if not record:
            return
        with file_lock(games_folder()), suppress(SaveError, OSError):
            if (found := fingerprint(self.path)) == self._last_fingerprint:
                try:
                    self._writer.save(record, self.path)
                    if found:  # past games are listed by the time of their last turn
                        os.utime(self.path, ns=(found.modified_ns, found.modified_ns))
                finally:
                    self._last_fingerprint = fingerprint(self.path)
