"""Shot files."""

from pathlib import Path

from kluster3d.files.disk import blaming, decoded, read_bytes, write_atomically
from kluster3d.files.toml_models import dump, parse, top_keys
from kluster3d.model.shot import SHOT_FORMAT, Shot


def is_shot(path: Path) -> bool:
    with blaming(path):
        text = decoded(read_bytes(path, 4)) if path.suffix.lower() != ".kluster" else ""
        return bool(top_keys(text) & (Shot.model_fields.keys() - {"format"}))


def read_shot(path: Path) -> Shot:
    with blaming(path):
        return parse(decoded(read_bytes(path, 1)), Shot, SHOT_FORMAT)


def write_shot(shot: Shot, path: Path) -> None:
    write_atomically(path, dump(shot).encode())
