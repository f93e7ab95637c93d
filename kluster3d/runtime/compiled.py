"""Every hot loop is compiled through this module, which keeps its machine code in the cache.

Numba's own cache watches only the file that defines a kernel, so after an update it would keep old callees
and constants. It also loads damaged machine code, and then aborts. Replacing it takes private parts of Numba,
which is why `pyproject.toml` pins Numba and llvmlite exactly.
"""

import pickle
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from kluster3d.runtime.cache import Cache

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a function when it is first called, unless the cache already holds the result.

    Fastmath stays off. With it, code fresh from the compiler rounds differently from the same code off the
    disk, and a first game would not repeat.
    """
    kernel = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    kernel._cache = _KernelCache(function)
    return cast(Function, kernel)


class _KernelCache(NullCache):  # type: ignore[misc]
    """Numba asks this for a kernel's code before it compiles, and offers it the code afterwards."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._kernel_name = function.__name__
        self._cache = Cache("kernels", function.__code__.co_filename)

    def load_overload(self, signature: object, context: Any) -> object:
        # Numba's own cache refreshes the whole context here, which imports all that compiling needs.
        rtsys.initialize(context)
        content = self._cache.read(self._name(signature, context.codegen()))
        if content is None:
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: object, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return  # The code holds addresses that are good only in this process.
        self._cache.write(self._name(signature, result.codegen), serialize.dumps(result._reduce()))

    def _name(self, signature: object, codegen: Any) -> str:
        """Name the machine code for these types of argument, on this kind of processor."""
        digest = sha256(f"{signature} {codegen.magic_tuple()}".encode()).hexdigest()
        return f"{self._kernel_name}-{digest[:16]}"
