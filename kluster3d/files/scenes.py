"""These functions read scenes from TOML, and write them as TOML."""

from pathlib import Path, PureWindowsPath
from typing import Any

from kluster3d.files.disk import errors_in_file, read_text
from kluster3d.files.toml_models import dump, parse
from kluster3d.formats.scene import SCENE, Scene

LARGEST_SCENE_MB = 4


def read_scene(path: Path) -> Scene:
    with errors_in_file(path):
        return scene_from_text(read_text(path, LARGEST_SCENE_MB))


def scene_from_text(text: str) -> Scene:
    return parse(text, SCENE)


def scene_text(scene: Scene) -> str:
    """Return a scene as TOML that states every value that it can."""
    return dump(scene, unsaid_keys(scene))


def without_folders(scene: Scene) -> Scene:
    """Return the scene with only its meshes' own names, since a folder's name may be the user's."""
    if not scene.set.meshes:
        return scene
    names = tuple(PureWindowsPath(name).name for name in scene.set.meshes)  # it knows both separators
    return scene.with_values(set=scene.set.with_values(meshes=names))


def unsaid_keys(scene: Scene) -> dict[str, Any]:
    """Return the keys to leave out of a scene's file, because another key stands in for them."""
    leave_out: dict[str, Any] = {"stones": {}}
    if scene.cord.points_mm:
        leave_out["cord"] = {"shape", "length_mm"}
    for index, stone in enumerate(scene.stones):
        placed = {"at_mm"} if stone.position_mm else set()
        turned = {"stance", "pole", "yaw_deg", "tilt_deg"} if stone.quaternion_xyzw else set()
        leave_out["stones"][index] = placed | turned
    return leave_out
