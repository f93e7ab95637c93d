"""Opens whichever kind of file a command was given."""

from pathlib import Path

from kluster3d.files.disk import blaming
from kluster3d.files.meshes import read_shape
from kluster3d.game.record import Record
from kluster3d.game.setup import set_up
from kluster3d.model.scene import Scene


def is_recording(path: Path) -> bool:
    return path.suffix.lower() == ".kluster"


def new_record(scene: Scene, source: Path | None = None) -> Record:
    """A scene with no turn played yet. Its meshes lie beside `source`."""
    folder = source.parent if source else Path()
    with blaming(source):
        paths = [folder / name.replace("\\", "/") for name in scene.set.meshes or ()]
        shapes = {path: read_shape(path) for path in dict.fromkeys(paths)}
        return Record(set_up(scene, [shapes[path] for path in paths]))
