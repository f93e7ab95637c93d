"""These functions read shot files, and find the files that a shot or a brand names."""

from pathlib import Path

from kluster3d.files.disk import errors_in_file, read_text
from kluster3d.files.scenes import LARGEST_SCENE_MB
from kluster3d.files.toml_models import parse, top_keys
from kluster3d.formats.shot import SHOT, Shot

_LARGEST_MB = 1


def is_shot(path: Path) -> bool:
    """Tell a shot from a scene or a recording, by the keys at its top level."""
    if path.suffix.lower() == ".kluster":
        return False
    with errors_in_file(path):
        keys = top_keys(read_text(path, LARGEST_SCENE_MB))
    return not keys.isdisjoint(Shot.model_fields.keys() - {"format"})


def read_shot(path: Path) -> Shot:
    with errors_in_file(path):
        return parse(read_text(path, _LARGEST_MB), SHOT)


def named_in(file: Path, name: str) -> Path:
    """Return the path of a file that `file` names, perhaps as Windows spells it."""
    return file.parent / name.replace("\\", "/")
