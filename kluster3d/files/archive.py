"""An archive reads a recording's members without trusting them, and brings them up to the current schema.

It imports nothing slow, since the menu lists past games with it.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.lib.npyio import NpzFile
from pydantic import TypeAdapter

from kluster3d.files.disk import MEGABYTE, errors_in_file, open_to_read
from kluster3d.files.scenes import LARGEST_SCENE_MB, scene_from_text, without_folders
from kluster3d.files.segments import MARK, whole_segments
from kluster3d.formats import recording as stored
from kluster3d.formats.recording_migrations import RECORDING
from kluster3d.formats.scene import Scene
from kluster3d.formats.versions import refuse_newer
from kluster3d.model.errors import BadInputError
from kluster3d.text import tr

_UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_CONTENT_ERRORS = (LookupError, ValueError, TypeError, ArithmeticError, MemoryError)
_DAMAGE = _UNPACKING_ERRORS + _CONTENT_ERRORS
_LARGEST_MB = 500
_LARGEST_UNPACKED_MB = 1000
_LARGEST_JSON_MB = 100
_LARGEST_NUMBER = 1e12  # no real game stores a larger one


@contextmanager
def open_archive(path: Path, check_all: bool = True) -> Iterator["Archive"]:
    """Open a recording. Whatever its damage causes within the block comes out as a BadInputError.

    Unless `check_all`, little is read but the members that are asked for.
    """
    with open_to_read(path, _LARGEST_MB) as file, errors_in_file(path):
        try:
            sources = whole_segments(file, check_all) if file.read(len(MARK)) == MARK else [file]
            yield Archive([zipfile.ZipFile(source) for source in sources])
        except _DAMAGE as error:
            reason = str(error).split("\n")[0][:100]  # for whoever must mend it, and so not translated
            raise BadInputError(
                tr("is not a Kluster recording, or is damaged ({reason})", reason=reason)
            ) from None


class Archive:
    """An archive is the zips of one recording, in which a later zip's member replaces an earlier one's."""

    def __init__(self, zips: list[zipfile.ZipFile]) -> None:
        self._zips = {name: archive for archive in zips for name in archive.namelist()}
        self._latest_zips = zips[zips.index(self._holder(stored.MANIFEST_MEMBER)) :]
        self._unpacked = 0
        for archive in zips:
            self._count(archive)
        manifest = self._json(stored.MANIFEST_MEMBER)
        self._version = manifest["format"]
        refuse_newer(self._version, RECORDING.version)
        if RECORDING.is_older(self._version):
            turns = manifest["turns"]
            last_turn = self._json(stored.turn_member(turns - 1)) if turns else None
            manifest = self._upgraded("manifest", manifest, last_turn=last_turn)
        self.manifest: stored.Manifest = json_adapter(stored.Manifest).validate_python(manifest)

    def scene(self) -> Scene:
        """Return the scene without any folders in its meshes' names, so that none is ever passed on."""
        return without_folders(scene_from_text(self._read(stored.SCENE_MEMBER, LARGEST_SCENE_MB).decode()))

    def turn(self, index: int) -> stored.Turn:
        data = self._upgraded("turn", self._json(stored.turn_member(index)))
        turn: stored.Turn = json_adapter(stored.Turn).validate_python(data)
        return turn

    def track(self, index: int) -> stored.Track:
        return stored.Track(**self._upgraded("track", self._arrays(stored.track_member(index))))

    def stone(self, index: int) -> stored.Stone:
        return stored.Stone(**self._upgraded("stone", self._arrays(stored.stone_member(index))))

    @property
    def has_unfinished_turn(self) -> bool:
        return self._zips.get(stored.UNFINISHED_MEMBER) in self._latest_zips

    def unfinished(self) -> list[stored.Unfinished]:
        """Return the parts of the turn that was going on. A later manifest does away with earlier parts."""
        parts = []
        for archive in self._latest_zips:
            if stored.UNFINISHED_MEMBER in archive.namelist():
                data = self._upgraded("unfinished", self._json(stored.UNFINISHED_MEMBER, archive))
                parts.append(json_adapter(stored.Unfinished).validate_python(data))
        return parts

    def _holder(self, name: str) -> zipfile.ZipFile:
        if name not in self._zips:
            raise ValueError(f"{name} is missing")
        return self._zips[name]

    def _upgraded(self, kind: str, data: Any, **beside: Any) -> Any:
        return RECORDING.upgraded({kind: data, **beside}, self._version)[kind]

    def _json(self, name: str, archive: zipfile.ZipFile | None = None) -> Any:
        """Parse a member as JSON, and refuse any number in it that is absurd or not finite."""

        def refuse(text: str) -> NoReturn:
            raise ValueError(f"{name} holds {text:.20}")

        def checked(text: str) -> str:
            if abs(float(text)) >= _LARGEST_NUMBER:
                refuse(text)
            return text

        return json.loads(
            self._read(name, _LARGEST_JSON_MB, archive),
            parse_float=lambda text: float(checked(text)),
            parse_int=lambda text: int(checked(text)),
            parse_constant=refuse,
        )

    def _arrays(self, name: str) -> dict[str, stored.Array]:
        with NpzFile(io.BytesIO(self._read(name, _LARGEST_MB))) as packed:
            assert packed.zip
            self._count(packed.zip)
            arrays = {key: np.asarray(array) for key, array in packed.items()}
        if not all(map(_holds_numbers, arrays.values())):
            raise ValueError(f"{name} holds a value that is not a number")
        return {key: array.astype(int if array.dtype.kind == "i" else float) for key, array in arrays.items()}

    def _read(self, name: str, most_megabytes: int, archive: zipfile.ZipFile | None = None) -> bytes:
        """Return a member's bytes, unless there are too many.

        `zipfile` cuts a member off at its stated size, but unpacks on unless it is told to read just that.
        """
        archive = archive or self._holder(name)
        member = archive.getinfo(name)
        if member.file_size > most_megabytes * MEGABYTE:
            raise BadInputError(
                tr(
                    "{name} unpacks to more than the limit of {most_megabytes} MB",
                    name=name,
                    most_megabytes=most_megabytes,
                )
            )
        with archive.open(member) as file:
            return file.read(member.file_size)

    def _count(self, archive: zipfile.ZipFile) -> None:
        """Add a zip's unpacked size to the total, and refuse a recording that unpacks to too much."""
        for member in archive.infolist():
            # zipfile unpacks the other kinds with no bound on memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(f"{member.filename} is packed in an unusual way")
            self._unpacked += member.file_size
        if self._unpacked > _LARGEST_UNPACKED_MB * MEGABYTE:
            raise BadInputError(tr("unpacks to more than the limit of {most} MB", most=_LARGEST_UNPACKED_MB))


def _holds_numbers(array: stored.Array) -> bool:
    """Tell whether an array is of integers or finite floats, of at least four bytes each."""
    return array.dtype.kind in ("i", "f") and array.itemsize >= 4 and bool(np.isfinite(array).all())


@cache
def json_adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
