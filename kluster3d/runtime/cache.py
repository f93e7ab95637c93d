"""This one cache keeps whatever is slow to make: stones, textures, arrangements and compiled kernels.

Losing the cache, or being unable to write to it, only costs time. Each file ends in a checksum of its name
and content. So a file that is damaged, cut short by a kill, or still being written by another process is
simply made again, and no write needs a lock or a wait for the disk. A file's name carries a checksum of the
code that made it (see `staleness`), so a stale file is never read, and in time it is trimmed away.
"""

import io
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal

import numpy as np
import platformdirs
from numpy.typing import NDArray

from kluster3d.runtime.staleness import code_checksum
from kluster3d.runtime.user_folder import user_folder

Arrays = dict[str, NDArray[Any]]
Shelf = Literal["stones", "materials", "kernels", "arrangements"]

# Each shelf has its own room, so that a long study's stones never push out the kernels.
ROOM_BYTES: dict[Shelf, int] = {
    "stones": 50_000_000,  # about fifteen sets
    "materials": 200_000_000,  # all the textures together take 135 MB
    "kernels": 50_000_000,
    "arrangements": 5_000_000,
}
_WRITES_BETWEEN_TRIMS = 200
_SEAL_BYTES = 4

_writes = {shelf: count() for shelf in ROOM_BYTES}


class Cache:
    """This is one module's view of a shelf of the cache. The module names itself by its `__file__`."""

    def __init__(self, shelf: Shelf, module_file: str) -> None:
        self._shelf = shelf
        self._module_file = module_file

    def arrays(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        """Return the arrays kept under a name. If there are none, make them and keep them."""
        content = self.read(name)
        if content is not None:
            with np.load(io.BytesIO(content)) as stored:
                return dict(stored)
        arrays = make()
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        self.write(name, buffer.getvalue())
        return arrays

    def holds(self, name: str) -> bool:
        return os.path.isfile(self._path(name))  # noqa: PTH113 (Path.is_file raises in a forbidden folder)

    def read(self, name: str) -> bytes | None:
        """Return what is kept under a name, or None if it is missing, stale or damaged."""
        path = self._path(name)
        content = _unsealed(path)
        if content is not None:
            with suppress(OSError):
                path.touch()  # Trimming goes by the time of last use.
        return content

    def write(self, name: str, content: bytes) -> None:
        """Keep some bytes under a name, if the disk allows."""
        if next(_writes[self._shelf]) % _WRITES_BETWEEN_TRIMS == 0:
            _trim(self._shelf)
        path = self._path(name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content + _seal(path, content))
        except OSError:
            with suppress(OSError):
                path.unlink()

    def _path(self, name: str) -> Path:
        return cache_folder() / self._shelf / f"{name}-{code_checksum(self._module_file)}"


def cache_folder() -> Path:
    return user_folder("cache", platformdirs.user_cache_path)


def damaged_files() -> list[Path]:
    """Return the files, on any shelf, that cannot be read back as they were written."""
    paths = [path for shelf in ROOM_BYTES for path in _files_on(shelf)]
    return [path for path in paths if _unsealed(path) is None]


def _files_on(shelf: Shelf) -> list[Path]:
    try:
        return list((cache_folder() / shelf).iterdir())
    except OSError:
        return []


def _trim(shelf: Shelf) -> None:
    """Delete what has gone unused for longest, until the rest fits in the shelf's room."""
    statuses = {}
    for path in _files_on(shelf):
        with suppress(OSError):  # Another process may be trimming too.
            statuses[path] = path.stat()
    room = ROOM_BYTES[shelf]
    for path in sorted(statuses, key=lambda path: statuses[path].st_mtime_ns, reverse=True):
        room -= statuses[path].st_size
        if room < 0:
            with suppress(OSError):
                path.unlink()


def _unsealed(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    content = data[:-_SEAL_BYTES]
    return content if data[-_SEAL_BYTES:] == _seal(path, content) else None


def _seal(path: Path, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(os.fsencode(path.name))).to_bytes(_SEAL_BYTES)
