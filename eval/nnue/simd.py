"""The network's arithmetic. Compiled, each function is a few vector instructions, on any processor.

Each is given twice: in LLVM's IR, and in Python.
"""

from typing import Annotated, Any

lazy from llvmlite import ir

from tenfold.movegen.jit import Struct, i16, intrinsic, struct
lazy from tenfold.movegen.jit.backend import tagged

NEURONS = 64  # of a Vector. A network is a whole number of these blocks wide.
MAX_BLOCKS = 8
MAX_ACTIVATION = 255
MAX_WEIGHT = 127  # so that an output weight times MAX_ACTIVATION fits in 16 bits


@struct
class Vector(Struct):
    """A number for each neuron of a block: of an accumulator, or of a row of weights."""

    values: Annotated[list[int], i16 * NEURONS]


def _vector_type(bits: int, length: int = NEURONS) -> Any:
    return ir.VectorType(ir.IntType(bits), length)


def _address(builder: Any, vector: Any) -> Any:
    return builder.bitcast(vector, _vector_type(16).as_pointer())


def _load(builder: Any, vector: Any, tag: str) -> Any:
    return tagged(builder, tag, builder.load(_address(builder, vector), align=2))


def _lower_add_difference(builder: Any, out: Any, base: Any, plus: Any, minus: Any) -> None:
    change = builder.sub(_load(builder, plus, "weights"), _load(builder, minus, "weights"))
    total = builder.add(_load(builder, base, "accumulator"), change)
    tagged(builder, "accumulator", builder.store(total, _address(builder, out), align=2))


@intrinsic(_lower_add_difference)
def add_difference(out: Vector, base: Vector, plus: Vector, minus: Vector) -> None:
    """Overflow wraps round, so an accumulator does not depend on the order of its updates.

    `plus` and `minus` must be weights, and no accumulator. Knowing that, LLVM keeps a running sum in registers.
    """
    out.values[:] = [old + add - take for old, add, take in zip(base.values, plus.values, minus.values, strict=True)]


def _lower_squared_dot(builder: Any, values: Any, weights: Any) -> Any:
    """Written as 16-bit products that are widened and added in pairs, which x86 does in one instruction."""
    narrow, wide, halved = _vector_type(16), _vector_type(32), _vector_type(32, NEURONS // 2)
    clipped = _load(builder, values, "accumulator")
    for comparison, bound in (("<", narrow([0] * NEURONS)), (">", narrow([MAX_ACTIVATION] * NEURONS))):
        clipped = builder.select(builder.icmp_signed(comparison, clipped, bound), bound, clipped)
    weighted = builder.mul(clipped, _load(builder, weights, "weights"))
    products = builder.mul(builder.sext(weighted, wide), builder.sext(clipped, wide))
    even, odd = (builder.shuffle_vector(products, products, halved(list(range(at, NEURONS, 2)))) for at in (0, 1))
    shape = ir.FunctionType(halved.element, [halved])
    reduce = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{halved.count}i32", fnty=shape)
    return builder.sext(builder.call(reduce, [builder.add(even, odd)]), ir.IntType(64))


@intrinsic(_lower_squared_dot)
def squared_dot(values: Vector, weights: Vector) -> int:
    """The weighted sum of the squares of `values`, each first clipped to between 0 and MAX_ACTIVATION (SCReLU)."""
    pairs = zip(values.values, weights.values, strict=True)
    return sum(max(0, min(value, MAX_ACTIVATION)) ** 2 * weight for value, weight in pairs)
