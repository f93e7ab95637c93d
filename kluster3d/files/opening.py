"""Opens whichever kind of file a command was given."""

from pathlib import Path

from kluster3d.files.disk import blaming
from kluster3d.files.meshes import read_shape
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene
from kluster3d.game.moves import with_moves
from kluster3d.game.record import Record
from kluster3d.game.setup import set_up
from kluster3d.model.errors import BadInputError
from kluster3d.model.scene import Scene


def is_recording(path: Path) -> bool:
    return path.suffix.lower() == ".kluster"


def refuse_other_suffix(path: Path) -> None:
    if not is_recording(path):
        raise BadInputError(f"a recording's name ends in .kluster, and {path} does not")


def open_record(path: Path, until_s: float | None = None) -> tuple[Record, int]:
    """A recording as it is, or a scene with its moves played; and how many came after the game's end."""
    if is_recording(path):
        return read_recording(path), 0
    record = new_record(read_scene(path), path)
    with blaming(path):
        return with_moves(record, record.setup.scene.moves, until_s)


def new_record(scene: Scene, source: Path | None = None) -> Record:
    """A scene with no turn played yet. Its meshes lie beside `source`."""
    folder = source.parent if source else Path()
    with blaming(source):
        paths = [folder / name.replace("\\", "/") for name in scene.set.meshes or ()]
        shapes = {path: read_shape(path) for path in dict.fromkeys(paths)}
        return Record(set_up(scene, [shapes[path] for path in paths]))
