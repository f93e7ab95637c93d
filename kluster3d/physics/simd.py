"""Eight single-precision numbers that compiled code works on at once, with + - * /.

Each operation rounds as it would one number at a time, whatever SIMD the processor has. numba's own
vectorising keeps such sums in memory unless fastmath is on, and is then little more than half as fast.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8  # 16 brings in AVX-512, which lowers the clock of some Xeons, and so slows Bullet by a tenth

_generated: Callable[[Callable[..., Any]], Any] = intrinsic  # callable only from compiled code
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, WIDTH), order))


def _as_vector(context: Any, builder: Any, value: Any, numba_type: Any) -> Any:
    if numba_type == _LANES:
        return value
    number = context.cast(builder, value, numba_type, types.float32)
    return _shuffled(builder, builder.insert_element(_VECTOR(None), number, _INDEX(0)), [0] * WIDTH)


def _define(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """An operation on two values, either of which may be a plain number."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_as_vector(context, builder, *pair) for pair in pairs))

    type_callable(symbol)(lambda _: lambda a, b: _LANES if _LANES in (a, b) else None)
    for kinds in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
        lower_builtin(symbol, *kinds)(generate)


def larger(a: Any, b: Any) -> Any:
    raise NotImplementedError("only compiled code has lanes")


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(larger, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@_generated
def filled(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_vector(context, builder, values[0], number)

    return _LANES(number), generate


@_generated
def loaded(_: Any, row: Any, start: Any, count: Any) -> Any:
    """`count` numbers of a contiguous float32 row, then zeros. The row must reach to `start + WIDTH`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.gep(context.make_array(row)(context, builder, values[0]).data, [values[1]])
        numbers = builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)
        wanted = _as_vector(context, builder, values[2], count)
        places = _VECTOR([float(lane) for lane in range(WIDTH)])
        return builder.select(builder.fcmp_ordered("<", places, wanted), numbers, _VECTOR(None))

    return (_LANES(row, start, count), generate) if (row.dtype, row.layout) == (types.float32, "C") else None


@_generated
def root(_: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f32"), values
        )

    return _LANES(_LANES), generate


@_generated
def total(_: Any, lanes: Any) -> Any:
    """The sum, always added in the same order: halves upon halves."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        half = WIDTH // 2
        while half:
            sums = builder.fadd(sums, _shuffled(builder, sums, [lane ^ half for lane in range(WIDTH)]))
            half //= 2
        return builder.fpext(builder.extract_element(sums, _INDEX(0)), ir.DoubleType())

    return types.float64(_LANES), generate
