"""Recordings: a zip of a manifest, the scene, the stones' shapes and two members for each turn.

Nothing in one is pickled. docs/files.md describes the members.
"""

import io
import json
import zipfile
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from kluster3d.files.disk import MEGABYTE, blaming, read_bytes, write_atomically
from kluster3d.files.members import DAMAGE, MANIFEST, SCENE, stone_member, turn_member
from kluster3d.files.scenes import scene_from_text, scene_text
from kluster3d.files.toml_models import refuse_newer
from kluster3d.game.record import Record
from kluster3d.game.setup import Setup
from kluster3d.model.errors import BadInputError
from kluster3d.model.history import Checkpoint, Turn
from kluster3d.model.scene import Scene
from kluster3d.model.table import Table
from kluster3d.model.track import SAMPLE_WIDTH, Track
from kluster3d.stones.shape import Shape, Stone

RECORDING_FORMAT = 1
_LARGEST_MB, _LARGEST_UNPACKED_MB = 500, 1000

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class _Manifest:
    format: int
    turns: int
    table: Table
    cord_length: float
    remanences_t: tuple[float, ...]
    start: Checkpoint


class RecordingWriter:
    """Saves a growing record again and again, packing each part only once."""

    def __init__(self) -> None:
        self._packed: dict[str, tuple[object, bytes]] = {}

    def save(self, record: Record, path: Path) -> None:
        write_atomically(path, self.pack(record))

    def pack(self, record: Record) -> bytes:
        setup, buffer = record.setup, io.BytesIO()
        remanences = tuple(stone.remanence_t for stone in setup.stones)
        turns = len(record.turns)
        manifest = _Manifest(RECORDING_FORMAT, turns, setup.table, setup.cord_length, remanences, setup.start)
        parts: dict[str, object] = {MANIFEST: manifest, SCENE: setup.scene}
        parts |= {stone_member(index): stone.shape for index, stone in enumerate(setup.stones)}
        for index, (turn, track) in enumerate(zip(record.turns, record.tracks, strict=True)):
            parts |= {turn_member(index, "json"): turn, turn_member(index, "npz"): track}
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, part in parts.items():
                if name not in self._packed or self._packed[name][0] is not part:
                    self._packed[name] = part, _pack(part)
                archive.writestr(zipfile.ZipInfo(name), self._packed[name][1])
        return buffer.getvalue()


def read_recording(path: Path) -> Record:
    data = read_bytes(path, _LARGEST_MB)
    with blaming(path):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return _Reader(archive).record()
        except DAMAGE as error:
            reason = str(error).split("\n")[0][:100]
            raise BadInputError(f"is not a Kluster recording, or is damaged ({reason})") from None


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self._count(archive)

    def record(self) -> Record:
        text = self._archive.read(MANIFEST)
        refuse_newer(json.loads(text)["format"], RECORDING_FORMAT)
        manifest: _Manifest = _json(_Manifest).validate_json(text)
        scene = scene_from_text(self._archive.read(SCENE).decode())
        stones = [
            Stone(self._shape(index), remanence) for index, remanence in enumerate(manifest.remanences_t)
        ]
        numbers = range(manifest.turns)
        turns = [_json(Turn).validate_json(self._archive.read(turn_member(n, "json"))) for n in numbers]
        record = Record(
            Setup(scene, stones, manifest.table, manifest.cord_length, manifest.start),
            turns,
            [self._track(n) for n in numbers],
        )
        for checkpoint in (manifest.start, *(point for turn in turns for point in (turn.start, turn.end))):
            _check(checkpoint, scene, len(stones))
        return record

    def _shape(self, index: int) -> Shape:
        shape = Shape(**self._arrays(stone_member(index)))
        count = len(shape.vertices)
        fits = shape.vertices.shape == shape.normals.shape == (count, 3)
        for faces in (shape.faces, shape.coarse_faces, shape.rough_faces):
            fits = (
                fits
                and faces.shape[1:] == (3,)
                and faces.dtype == int
                and 0 <= faces.min() <= faces.max() < count
            )
        if not fits or not shape.volume > 0:
            raise ValueError(f"stone {index} has no shape")
        return shape

    def _track(self, index: int) -> Track:
        track = Track(**self._arrays(turn_member(index, "npz")))
        if track.samples.shape[1:] != (SAMPLE_WIDTH,) or not 0 < len(track.cords) == len(track.cord_frames):
            raise ValueError(f"turn {index + 1} has no track")
        return track

    def _arrays(self, member: str) -> Arrays:
        with np.load(io.BytesIO(self._archive.read(member)), allow_pickle=False) as packed:
            self._count(packed.zip)
            arrays = {
                name: array.astype(int if array.dtype.kind == "i" else float)
                for name, array in packed.items()
            }
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError(f"{member} holds a value that is not a number")
        return arrays

    def _count(self, archive: zipfile.ZipFile) -> None:
        self._unpacked += sum(member.file_size for member in archive.infolist())
        if self._unpacked > _LARGEST_UNPACKED_MB * MEGABYTE:
            raise BadInputError(f"unpacks to more than the limit of {_LARGEST_UNPACKED_MB} MB")


def _check(checkpoint: Checkpoint, scene: Scene, stones: int) -> None:
    tally, players = checkpoint.tally, len(scene.game.players) if scene.game else 0
    named = [*checkpoint.layout.stones, *(stone for hand in (tally.hands if tally else ()) for stone in hand)]
    seated = len(tally.hands) == len(tally.faults) == players > tally.to_play >= 0 if tally else not players
    if not seated or len(set(named)) < len(named) or not set(named) <= set(range(stones)):
        raise ValueError("its stones or players do not add up")


def _pack(part: object) -> bytes:
    if isinstance(part, Scene):
        return scene_text(part).encode()
    if not isinstance(part, Shape | Track):
        return _json(Turn if isinstance(part, Turn) else _Manifest).dump_json(part)
    arrays: Arrays = {field.name: getattr(part, field.name) for field in fields(part)}
    narrowed = {name: a if name == "times" else a.astype(f"{a.dtype.kind}4") for name, a in arrays.items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **narrowed)
    return buffer.getvalue()


@cache
def _json(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
