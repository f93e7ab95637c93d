"""A file is opened as a record: a recording as it stands, or a scene with its moves played."""

from pathlib import Path

from kluster3d.files.disk import errors_in_file
from kluster3d.files.opening import is_recording, new_record
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene
from kluster3d.game.leaving import played_out
from kluster3d.game.moves import with_moves
from kluster3d.record.game_record import GameRecord


def open_record(path: Path, until_s: float | None = None) -> tuple[GameRecord, int]:
    """Return a file's record, and how many of a scene's moves came after the game's end."""
    if is_recording(path):
        return played_out(read_recording(path)), 0
    record = new_record(read_scene(path), path)
    with errors_in_file(path):
        return with_moves(record, record.setup.scene.moves, until_s)
