"""A journal keeps a study's finished games, one line of JSON each, after a line that names the study."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from kluster3d.api.results import GameResult
from kluster3d.files.disk import append_durably, errors_in_file, read_text, write_atomically
from kluster3d.formats.journal import JOURNAL, Result, is_same_study
from kluster3d.model.errors import BadInputError

_LARGEST_MB = 100
_FOREIGN = (
    "is not the journal of these players with their present code and values, "
    "this seed, this cord and this difficulty; name another"
)


class Journal:
    """This reads a study's journal and adds to it. With no path it keeps nothing.

    A damaged line is left out, so its game is played again.
    """

    def __init__(self, path: Path | None, study: Mapping[str, object], seats: int) -> None:
        self.results: list[GameResult] = []
        self._path = path
        self._seats = seats
        self._study = json.loads(json.dumps(study))  # with lists for tuples, as it is read
        self._json = TypeAdapter(Result)
        self._version: int | None = None  # of the file's last heading
        if path and os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a forbidden folder)
            with errors_in_file(path):
                self._read(read_text(path, _LARGEST_MB))

    def begin(self) -> None:
        """Make the file if there is none, so that a place that cannot hold it is found before any game."""
        if self._path and self._version is None:
            write_atomically(self._path, self._heading())
            self._version = JOURNAL.version

    def add(self, result: GameResult) -> None:
        """Add a line. Its line end comes first, to close a line that a kill tore."""
        if not self._path:
            return
        self.begin()
        if self._version != JOURNAL.version:
            append_durably(self._path, b"\n" + self._heading())
            self._version = JOURNAL.version
        append_durably(self._path, b"\n" + self._json.dump_json(Result(**asdict(result))))

    def _heading(self) -> bytes:
        return json.dumps({"format": JOURNAL.version, "study": self._study}).encode()

    def _read(self, text: str) -> None:
        first, *lines = map(_parsed, text.split("\n"))
        self._read_heading(first)
        for line in lines:
            if "format" in line:
                self._read_heading(line)
            else:
                self._read_result(line)

    def _read_heading(self, heading: dict[str, Any]) -> None:
        version = heading.get("format")
        study = JOURNAL.upgraded({"study": heading.get("study")}, version)["study"]
        if version not in range(1, JOURNAL.version + 1) or not is_same_study(study, self._study):
            raise BadInputError(_FOREIGN)
        self._version = version

    def _read_result(self, line: dict[str, Any]) -> None:
        with suppress(ValueError, RecursionError):
            stored = self._json.validate_python(JOURNAL.upgraded({"result": line}, self._version)["result"])
            if len(stored.faults) == len(stored.stones_left) == self._seats:
                self.results.append(GameResult(**asdict(stored)))


def _parsed(line: str) -> dict[str, Any]:
    """Return a line's table, which is empty if the line is damaged."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
