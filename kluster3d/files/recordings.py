"""A game's record is stored as a recording: a zip with the members that formats/recording.py names."""

import io
import zipfile
from pathlib import Path

import numpy as np

from kluster3d.files import recording_conversions as convert
from kluster3d.files.archive import json_adapter, open_archive
from kluster3d.files.disk import write_atomically
from kluster3d.files.scenes import scene_text
from kluster3d.files.validation import check_record, check_shape
from kluster3d.formats import recording as stored
from kluster3d.formats.scene import MOST_STONES, Scene
from kluster3d.model.errors import BadInputError
from kluster3d.model.history import Turn, UnfinishedTurn
from kluster3d.model.track import Track
from kluster3d.record.game_record import GameRecord
from kluster3d.stones.shape import Shape
from kluster3d.text import tr

_MOST_TURNS = 20_000

Part = Scene | Shape | Turn | Track | UnfinishedTurn


def read_recording(path: Path) -> GameRecord:
    """Return a game as it is stored. After a kill, `game.leaving.played_out` has a turn to add to it."""
    with open_archive(path) as archive, np.errstate(all="raise", under="ignore"):
        manifest = archive.manifest
        if manifest.turns > _MOST_TURNS or len(manifest.remanences_t) > MOST_STONES:
            raise BadInputError(
                tr(
                    "passes the limit of {most_turns:,} turns and {most_stones} stones",
                    most_turns=_MOST_TURNS,
                    most_stones=MOST_STONES,
                )
            )
        scene = archive.scene()
        shapes = [convert.loaded_shape(archive.stone(index)) for index in range(len(manifest.remanences_t))]
        for index, shape in enumerate(shapes):
            check_shape(shape, index)
        record = GameRecord(
            convert.loaded_setup(manifest, scene, shapes),
            [convert.loaded_turn(archive.turn(index)) for index in range(manifest.turns)],
            [convert.loaded_track(archive.track(index)) for index in range(manifest.turns)],
            convert.loaded_unfinished(archive.unfinished()),
        )
        check_record(record)
        return record


def identity_in(path: Path) -> str | None:
    """Return the identity of the game in a recording, or None if it has none."""
    with open_archive(path, check_all=False) as archive:
        return archive.manifest.identity


def leads_up_to(path: Path, record: GameRecord) -> bool:
    """Tell whether a recording holds this game and nothing that the record lacks, and so may be replaced.

    With the record's identity it may be some saves behind. Otherwise it must have the same turns.
    """
    with open_archive(path, check_all=False) as archive:
        count = archive.manifest.turns
        identity = archive.manifest.identity
        begun = count + 1 if archive.has_unfinished_turn else count
        if begun > len(record.turns):
            return False
        if count < len(record.turns) and (identity is None or identity != record.setup.identity):
            return False
        if scene_text(archive.scene()) != scene_text(record.setup.scene):
            return False
        stored_turns = (convert.loaded_turn(archive.turn(index)) for index in range(count))
        return all(map(_became, stored_turns, record.turns))


def _became(stored_turn: Turn, turn: Turn) -> bool:
    """Tell whether the two are one turn, which may have been ruled on since it was stored."""
    if stored_turn.ruling in (None, "stands") and turn.ruling:
        return (stored_turn.start, stored_turn.commands) == (turn.start, turn.commands)
    return stored_turn == turn


class RecordingWriter:
    """A writer can pack a growing record again and again, and compresses each part only once."""

    def __init__(self) -> None:
        self._packed: dict[str, tuple[Part, bytes]] = {}

    def save(self, record: GameRecord, path: Path) -> None:
        write_atomically(path, self.pack(record))

    def pack(self, record: GameRecord) -> bytes:
        """Return a whole recording."""
        stones = enumerate(record.setup.stones)
        shapes = {stored.stone_member(index): stone.shape for index, stone in stones}
        return self._zip(record, {stored.SCENE_MEMBER: record.setup.scene, **shapes}, 0)

    def pack_turns(self, record: GameRecord, first: int) -> bytes:
        """Return a zip of only the manifest, and the turns from this index on."""
        return self._zip(record, {}, first)

    def pack_unfinished(self, unfinished: UnfinishedTurn, first: int) -> bytes:
        """Return a zip of only the turn that is going on, from the command with this index on."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            part = UnfinishedTurn(unfinished.commands[first:], unfinished.beat)
            archive.writestr(zipfile.ZipInfo(stored.UNFINISHED_MEMBER), _pack(part))
        return buffer.getvalue()

    def _zip(self, record: GameRecord, parts: dict[str, Part], first: int) -> bytes:
        turns = zip(record.turns[first:], record.tracks[first:], strict=True)
        for index, (turn, track) in enumerate(turns, first):
            parts |= {stored.turn_member(index): turn, stored.track_member(index): track}
        if record.unfinished:
            parts[stored.UNFINISHED_MEMBER] = record.unfinished
        manifest = convert.stored_manifest(record.setup, len(record.turns))
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(zipfile.ZipInfo(stored.MANIFEST_MEMBER), _json(stored.Manifest, manifest))
            for name, part in parts.items():
                if name not in self._packed or self._packed[name][0] is not part:
                    self._packed[name] = part, _pack(part)
                archive.writestr(zipfile.ZipInfo(name), self._packed[name][1])
        return buffer.getvalue()


def _pack(part: Part) -> bytes:
    if isinstance(part, Scene):
        return scene_text(part).encode()
    if isinstance(part, Turn):
        return _json(stored.Turn, convert.stored_turn(part))
    if isinstance(part, UnfinishedTurn):
        return _json(stored.Unfinished, convert.stored_unfinished(part))
    arrays = vars(convert.stored_track(part) if isinstance(part, Track) else convert.stored_stone(part))
    narrowed = {name: array if name == "times" else _in_four_bytes(array) for name, array in arrays.items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **narrowed)
    return buffer.getvalue()


def _in_four_bytes(array: stored.Array) -> stored.Array:
    return array.astype(f"{array.dtype.kind}4")


def _json(schema: type, value: object) -> bytes:
    return json_adapter(schema).dump_json(value)
