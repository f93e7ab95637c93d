"""A shot is saved so that it renders the same again, and names none of the user's folders.

What it needs from another folder is copied to lie beside it.
"""

import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import tomli_w

from kluster3d.files.brands import BrandKit, files_of
from kluster3d.files.disk import copy_aside, holds, read_bytes, write_atomically
from kluster3d.files.opening import is_recording
from kluster3d.files.outputs import Outputs
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.scenes import scene_text
from kluster3d.files.seals import is_sealed, sealed
from kluster3d.files.toml_models import dump
from kluster3d.formats.shot import Shot
from kluster3d.model.errors import BadInputError
from kluster3d.record.game_record import GameRecord

_LARGEST_COPY_MB = 1000


def save_shot(
    shot: Shot, path: Path, files: Mapping[str, Path], record: GameRecord, kit: BrandKit, outputs: Outputs
) -> None:
    """Write a shot of `record`. Nothing is written unless all can be.

    `files` are the source, the music and the press profile that it uses, by their keys.
    """
    outputs.claim(path)
    companions = _Companions(path, outputs)
    names: dict[str, str | None] = dict.fromkeys(("source", "brand", "music", "press_profile"))
    if source := files.get("source"):
        names["source"] = companions.name_of(source) or _copy_of_source(source, record, companions)
    elif shot.story == "chain-reaction":  # another machine's search might find another chain
        names["source"] = companions.add(f"chain-{shot.seed}.kluster", RecordingWriter().pack(record))
    if kit.path:
        names["brand"] = companions.name_of(kit.path) or _copy_of_brand(kit, companions)
    for key in files.keys() - {"source"}:
        names[key] = companions.name_of(files[key]) or companions.copy(key, files[key])
    text = dump(shot.with_values(**names))
    companions.write()
    if not is_sealed(path):  # the user wrote it, or has edited it
        copy_aside(path, "previous")
    write_atomically(path, sealed(text.encode(), ".toml"))


class _Companions:
    """Companions are the files that a shot names, and that are written with it."""

    def __init__(self, shot_file: Path, outputs: Outputs) -> None:
        self._shot_file = shot_file
        self._outputs = outputs
        self._new: dict[Path, bytes] = {}

    def name_of(self, file: Path) -> str | None:
        """Return the way to a file in the shot's folder or above it, or None if it would name a folder."""
        folder = Path(os.path.realpath(self._shot_file.parent))
        wanted = Path(os.path.realpath(file.parent))
        for steps, above in enumerate((folder, *folder.parents)):
            if above == wanted:
                return "../" * steps + _as_text(file.name)
        return None

    def add(self, ending: str, data: bytes) -> str:
        """Return the name of a file beside the shot that will hold `data`. It never replaces another."""
        first = self._shot_file.with_name(_as_text(f"{self._shot_file.stem}-{ending}"))
        path = first
        for number in count(2):
            if not os.path.lexists(path):
                self._outputs.claim(path)
                self._new[path] = data
                break
            if holds(path, data):
                break
            path = first.with_stem(f"{first.stem}-{number}")
        return path.name

    def copy(self, key: str, file: Path) -> str:
        return self.add(re.sub("[._]", "-", key) + file.suffix, read_bytes(file, _LARGEST_COPY_MB))

    def write(self) -> None:
        for path, data in self._new.items():
            write_atomically(path, data)


def _copy_of_source(source: Path, record: GameRecord, companions: _Companions) -> str:
    scene = record.setup.scene
    if is_recording(source) or scene.set.meshes:  # a recording holds its own stones
        return companions.add("source.kluster", RecordingWriter().pack(record))
    return companions.add("source.toml", scene_text(scene).encode())


def _copy_of_brand(kit: BrandKit, companions: _Companions) -> str:
    assert kit.path
    values = kit.brand.model_dump(mode="json", exclude_none=True, exclude_unset=True)
    for key, file in files_of(kit.brand, kit.path).items():
        table, _, name = key.rpartition(".")
        (values[table] if table else values)[name] = companions.copy(key, file)
    return companions.add("brand.toml", tomli_w.dumps({"format": kit.brand.format} | values).encode())


def _as_text(name: str) -> str:
    try:
        name.encode()
    except UnicodeEncodeError:
        shown = os.fsencode(name).decode(errors="backslashreplace")
        raise BadInputError(
            f"a shot file cannot name {shown}, since that name is not UTF-8; rename it"
        ) from None
    return name
