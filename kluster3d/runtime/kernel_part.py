"""A kernel part is a function that is compiled only within the kernels that call it.

Numba optimises each function that it compiles, and makes machine code and a Python entry for it, only to
inline it and do all that again in each caller. A part is translated once, and the rest is left to the kernel.
This takes private parts of Numba, which is why `pyproject.toml` pins Numba and llvmlite exactly.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

Function = TypeVar("Function", bound=Callable[..., object])


def kernel_part(function: Function) -> Function:
    """Let kernels call a function, which must make no array. Called from Python, it runs as Python."""

    @cache
    def translated(*argument_types: Any) -> Any:
        typing = cpu_target.typing_context
        target = cpu_target.target_context
        flags = Flags()
        flags.no_compile = True
        flags.no_cpython_wrapper = True
        flags.no_cfunc_wrapper = True
        flags.error_model = "numpy"
        library = _PartLibrary(target.codegen(), function.__name__)
        return compile_extra(typing, target, function, argument_types, None, flags, {}, library)

    @wraps(function)
    def signature(*argument_types: Any) -> Any:
        return translated(*map(types.unliteral, argument_types)).signature

    def call(context: Any, builder: Any, called_as: Any, arguments: Any) -> Any:
        part = translated(*called_as.args)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, part.signature, arguments)

    type_callable(function)(lambda _: signature)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


class _PartLibrary(JITCodeLibrary):  # type: ignore[misc]
    """This library is only ever linked into others, so it is neither optimised nor made into machine code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
