"""One way to compile a hot loop."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk if there is anywhere to keep it.

    Never with fastmath: code fresh from the compiler then rounds differently from the same code off
    the disk, and a first game would not repeat. numba watches only the file that defines a function:
    after editing one that others call, delete the package's `__pycache__`.
    """
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # neither the install nor the user's cache folder can be written to
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))
