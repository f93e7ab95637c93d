"""These functions start a record from a scene, write a scene back, and tell recordings from scenes."""

import re
from collections.abc import Sequence
from pathlib import Path

from kluster3d.files.disk import errors_in_file, make_folder, unused_name, write_atomically
from kluster3d.files.meshes.options import MeshOptions
from kluster3d.files.scenes import scene_text, without_folders
from kluster3d.formats.scene import Scene
from kluster3d.model.errors import BadInputError
from kluster3d.record.game_record import GameRecord
from kluster3d.record.setup import set_up
from kluster3d.stones.shape import Stone

_SAVED_STONE = re.compile(r"[^/]*-stones(-\d+)?/stone-\d\d\.obj")  # as `write_scene` names them


def is_recording(path: Path) -> bool:
    return path.suffix.lower() == ".kluster"


def refuse_other_suffix(path: Path) -> None:
    if not is_recording(path):
        raise BadInputError(f"a recording's name ends in .kluster, and {path} does not")


def new_record(scene: Scene, source: Path | None = None) -> GameRecord:
    """Return a scene's record, with no turn played yet. The scene's meshes lie beside `source`."""
    folder = source.parent if source else Path()
    with errors_in_file(source):
        if not scene.set.meshes:
            return GameRecord(set_up(scene))
        from kluster3d.files.meshes.reading import read_shapes  # trimesh is slow to import

        paths = [folder / name.replace("\\", "/") for name in scene.set.meshes]
        pole_axis = scene.set.pole_axis
        if not pole_axis and all(map(_SAVED_STONE.fullmatch, scene.set.meshes)):
            pole_axis = "z"  # they were saved with north up, even one that stands on edge that way
        options = MeshOptions(scene.set.unit, scene.set.length_mm, pole_axis)
        return GameRecord(set_up(without_folders(scene), read_shapes(paths, options)))


def write_scene(scene: Scene, stones: Sequence[Stone], path: Path) -> None:
    """Write a scene to a file.

    The user's own stones go in a folder beside it, since the files that they came from may be far away.
    """
    if scene.set.meshes:
        from kluster3d.files.meshes.writing import mesh_file  # trimesh is slow to import

        folder = unused_name(path.with_name(f"{path.stem}-stones"))
        make_folder(folder)
        names = [f"{folder.name}/stone-{index:02}.obj" for index in range(len(stones))]
        for name, stone in zip(names, stones, strict=True):
            write_atomically(path.parent / name, mesh_file(stone.shape, "obj", name))
        scene = scene.with_values(set=scene.set.with_values(meshes=names, **vars(MeshOptions())))
    write_atomically(path, scene_text(scene).encode())
