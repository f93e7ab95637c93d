"""Shot files."""

from pathlib import Path

from kluster3d.files.disk import errors_in_file, read_text
from kluster3d.files.toml_models import parse, top_keys
from kluster3d.formats.shot import SHOT, Shot


def is_shot(path: Path) -> bool:
    with errors_in_file(path):
        text = read_text(path, 4) if path.suffix.lower() != ".kluster" else ""
        return bool(top_keys(text) & (Shot.model_fields.keys() - {"format"}))


def read_shot(path: Path) -> Shot:
    with errors_in_file(path):
        return parse(read_text(path, 1), SHOT)


def named_in(file: Path, name: str) -> Path:
    """A file that `file` names, perhaps as Windows spells it."""
    return file.parent / name.replace("\\", "/")
