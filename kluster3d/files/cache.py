"""Keeps arrays that are slow to make. Losing the cache, or being unable to write it, only costs time."""

import io
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kluster3d.files.disk import make_folder, write_atomically
from kluster3d.files.folders import cache_folder
from kluster3d.model.errors import SaveError
from kluster3d.model.version import VERSION

Arrays = dict[str, NDArray[Any]]


def is_cached(name: str) -> bool:
    return os.path.isfile(_path(name))  # noqa: PTH113 (Path.is_file raises in a forbidden folder)


def cached(name: str, make: Callable[[], Arrays]) -> Arrays:
    path = _path(name)
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as stored:
        return dict(stored)
    arrays, buffer = make(), io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    with suppress(SaveError):
        make_folder(path.parent)
        write_atomically(path, buffer.getvalue())
    return arrays


def _path(name: str) -> Path:
    return cache_folder() / f"{name}-{VERSION}.npz"
