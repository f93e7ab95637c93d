"""These functions choose and check the file that `play` and `simulate` record to."""

import sys
from collections.abc import Sequence
from pathlib import Path

from kluster3d.files.disk import copy_aside
from kluster3d.files.opening import is_recording
from kluster3d.files.outputs import Outputs, can_write
from kluster3d.model.errors import BadInputError


def check_record_path(record: Path | None) -> None:
    """Refuse a --record that could never be written, before any input is read."""
    if not record:
        return
    if not is_recording(record):
        raise BadInputError(f"--record takes a file name that ends in .kluster, not {record}")
    Outputs().claim(record)
    if not record.parent.is_dir():
        raise BadInputError(f"--record: there is no folder {record.parent}; make it first")


def make_way_for_recording(record: Path, file: Path | None, inputs: Sequence[Path]) -> None:
    """Refuse to record over an input, and keep a copy of any other file that is there.

    A recording may be written over itself, since the new file holds the same game.
    """
    others = [path for path in inputs if path != file or not is_recording(path)]
    Outputs(others).claim(record)
    copy_aside(record, "previous")


def file_to_go_on_in(file: Path | None, record: Path | None) -> Path | None:
    """Return FILE if it is a recording to which the game's new turns are added."""
    if not file or not is_recording(file):
        return None
    if record and record.resolve() != file.resolve():
        return None
    if can_write(file):
        return file
    print(f"kluster3d: {file} cannot be written, so this game is kept among the past games", file=sys.stderr)
    return None
