"""One way to compile a hot loop."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])

_SHARED = ("model", "stones", "physics")  # the packages whose kernels and constants others use


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk if there is anywhere to keep it.

    Never with fastmath: code fresh from the compiler then rounds differently from the same code off
    the disk, and a first game would not repeat.
    """
    # numba watches only the defining file, so after an update it would keep old callees and constants.
    # It files the result under the function's name, which therefore carries a checksum of them all.
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):08x}"
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # neither the install nor the user's cache folder can be written to
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


@cache
def _checksum(package: Path) -> int:
    folders = package, *(Path(__file__).parents[1] / name for name in _SHARED)
    return zlib.crc32(b"".join(path.read_bytes() for one in folders for path in sorted(one.glob("*.py"))))
