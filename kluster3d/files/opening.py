"""Between a record and whichever kind of file holds it."""

from collections.abc import Sequence
from pathlib import Path

from kluster3d.files.disk import blaming, make_folder, unused_name, write_atomically
from kluster3d.files.meshes import mesh_file, read_shapes
from kluster3d.files.recordings import read_recording
from kluster3d.files.scenes import read_scene, scene_text
from kluster3d.game.moves import with_moves
from kluster3d.game.record import Record
from kluster3d.game.setup import set_up
from kluster3d.model.errors import BadInputError
from kluster3d.model.scene import Scene
from kluster3d.stones.shape import Stone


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
        return Record(set_up(scene, read_shapes(paths)))


def write_scene(scene: Scene, stones: Sequence[Stone], path: Path) -> None:
    """Own stones go in a folder beside it, since the files that they came from may be far away."""
    if scene.set.meshes:
        folder = unused_name(path.with_name(f"{path.stem}-stones"))
        make_folder(folder)
        names = [f"{folder.name}/stone-{index:02}.obj" for index in range(len(stones))]
        for name, stone in zip(names, stones, strict=True):
            write_atomically(path.parent / name, mesh_file(stone.shape, "obj", name))
        scene = scene.with_values(set=scene.set.with_values(meshes=names))
    write_atomically(path, scene_text(scene).encode())
