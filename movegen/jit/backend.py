"""Teaches numba about Structs, hooks and the intrinsics that kernels call.

A Struct is a bare pointer and a field one load, with no array header, reference count or test for a negative index.
That keeps both the machine code and the compile short. With NUMBA_BOUNDSCHECK=1 every index is checked.
"""

import ctypes
import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, get_args, get_origin, get_type_hints

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, models, register_model

from tenfold.movegen.jit import (
    STRUCTS,
    Bits,
    Kernel,
    Struct,
    join,
    low_word,
    lowest,
    population,
    prefetch,
    trailing_zeros,
    without_lowest,
)
from tenfold.movegen.jit.linker import OUT_OF_BOUNDS, checks_bounds

_BYTES = ir.IntType(8).as_pointer()
_WORD = ir.IntType(64)
_DOUBLE_WORD = ir.IntType(128)


class _StructType(types.Type):
    """A pointer to a Struct, named as in STRUCTS."""


class _ArrayType(types.Type):
    """A pointer to the array field `owner.field`, after `depth` subscripts."""

    def __init__(self, owner: str, field: str, depth: int) -> None:
        self.owner, self.field, self.depth = owner, field, depth
        super().__init__(f"{owner}.{field}{'[]' * depth}")


class _BitsType(types.Type):
    """See `Bits`."""


_BITS = _BitsType("bits")
register_model(_BitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLE_WORD))
for _pointer_type in (_StructType, _ArrayType):
    register_model(_pointer_type)(models.OpaqueModel)


def _type_of(annotation: Any) -> Any:
    if annotation == Bits:
        return _BITS
    if get_origin(annotation) is Callable:
        arguments, result = get_args(annotation)
        signature = _type_of(result)(*map(_type_of, arguments))
        return types.ExternalFunctionPointer(signature, get_pointer=id)
    if annotation is not None and issubclass(annotation, Struct):
        return _StructType(f"{annotation.__module__}.{annotation.__name__}")
    return {int: types.int64, bool: types.boolean}.get(annotation, types.void)


def signature_of(function: Kernel) -> Any:
    hints = get_type_hints(function, include_extras=True)
    result = hints.pop("return")
    return _type_of(result)(*map(_type_of, hints.values()))


def tagged(builder: Any, tag: str, access: Any) -> Any:
    """Tell LLVM that no two tags' memory overlaps, so that a store to one does not force reloads of the others."""
    add = builder.module.add_metadata
    node = add([tag, add(["tenfold"]), _WORD(0)])
    access.set_metadata("tbaa", add([node, node, _WORD(0)]))
    return access


class _Place:
    """What is stored in the field `owner.field`, after `depth` subscripts."""

    def __init__(self, owner: str, field: str, depth: int) -> None:
        cls = STRUCTS[owner]
        layouts: dict[str, Any] = {name: layout for name, layout, *_ in cls._fields_}
        stored = field if field in layouts else f"_{field}"
        self.tag = f"{owner}.{field}"
        self.offset = getattr(cls, stored).offset
        self.layout = layouts[stored]
        for _ in range(depth):
            self.layout = self.layout._type_
        self.size = ctypes.sizeof(self.layout)
        if stored != field:
            self.type = _type_of(get_type_hints(cls)[field])
        elif issubclass(self.layout, ctypes.Array):
            self.type = _ArrayType(owner, field, depth)
        else:
            self.type = _type_of(self.layout if issubclass(self.layout, Struct) else int)

    def load(self, context: Any, builder: Any, address: Any) -> Any:
        if issubclass(self.layout, ctypes.Array | Struct):
            return address
        if self.layout is ctypes.c_void_p:
            pointer = builder.bitcast(address, context.get_value_type(self.type).as_pointer())
            return tagged(builder, self.tag, builder.load(pointer))
        pointer = builder.bitcast(address, ir.IntType(8 * self.size).as_pointer())
        value = tagged(builder, self.tag, builder.load(pointer))
        return (builder.sext if self.layout(-1).value < 0 else builder.zext)(value, _WORD)

    def store(self, builder: Any, address: Any, value: Any) -> None:
        if issubclass(self.layout, Struct):
            cgutils.raw_memcpy(builder, address, value, _WORD(1), self.size)
        else:
            width = ir.IntType(8 * self.size)
            pointer = builder.bitcast(address, width.as_pointer())
            tagged(builder, self.tag, builder.store(builder.trunc(value, width), pointer))


_place = functools.cache(_Place)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _StructType

    def generic_resolve(self, owner: Any, field: str) -> Any:
        return _place(owner.name, field, 0).type if field in STRUCTS[owner.name].__annotations__ else None


@lower_getattr_generic(_StructType)
def _get_field(context: Any, builder: Any, owner: Any, record: Any, field: str) -> Any:
    place = _place(owner.name, field, 0)
    return place.load(context, builder, builder.gep(record, [_WORD(place.offset)], inbounds=True))


@lower_setattr_generic(_StructType)
def _set_field(context: Any, builder: Any, signature: Any, args: Sequence[Any], field: str) -> None:
    place = _place(signature.args[0].name, field, 0)
    value = context.cast(builder, args[1], signature.args[1], place.type)
    place.store(builder, builder.gep(args[0], [_WORD(place.offset)], inbounds=True), value)


def _element(array: Any) -> _Place:
    return _place(array.owner, array.field, array.depth + 1)


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return _element(args[0]).type(args[0], types.int64) if isinstance(args[0], _ArrayType) else None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return types.void(args[0], types.int64, _element(args[0]).type) if isinstance(args[0], _ArrayType) else None


def _element_address(context: Any, builder: Any, array: Any, base: Any, index: Any) -> Any:
    if checks_bounds():
        length = _place(array.owner, array.field, array.depth).layout._length_
        with builder.if_then(builder.icmp_unsigned(">=", index, _WORD(length)), likely=False):
            report = cgutils.get_or_insert_function(
                builder.module, ir.FunctionType(ir.VoidType(), [_BYTES]), OUT_OF_BOUNDS
            )
            builder.call(report, [context.insert_const_string(builder.module, array.name)])
            builder.unreachable()
    cell = ir.ArrayType(ir.IntType(8), _element(array).size)
    return builder.bitcast(builder.gep(builder.bitcast(base, cell.as_pointer()), [index], inbounds=True), _BYTES)


@lower_builtin(operator.getitem, _ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Sequence[Any]) -> Any:
    array = signature.args[0]
    return _element(array).load(context, builder, _element_address(context, builder, array, args[0], args[1]))


@lower_builtin(operator.setitem, _ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Sequence[Any]) -> Any:
    array = signature.args[0]
    _element(array).store(builder, _element_address(context, builder, array, args[0], args[1]), args[2])
    return context.get_dummy_value()


def declare(function: Kernel, signature: Any, lower: Callable[[Any, Any, Any, Any], Any]) -> None:
    """Give a Python function one fixed signature in compiled code, so that it is compiled only once."""
    template = type(function.__name__, (templates.ConcreteTemplate,), {"key": function, "cases": [signature]})
    templates.infer_global(function)(template)
    lower_builtin(function, *signature.args)(lower)


def _lower_prefetch(context: Any, builder: Any, signature: Any, args: Sequence[Any]) -> Any:
    flag = ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [_BYTES, flag, flag, flag])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", fnty=shape), [args[0], flag(0), flag(3), flag(1)])
    return context.get_dummy_value()


@functools.cache
def declare_intrinsic(function: Kernel, emit: Callable[..., Any], signature: Any = None) -> None:
    """See `intrinsic`."""

    def lower(context: Any, builder: Any, _: Any, args: Sequence[Any]) -> Any:
        return emit(builder, *args) or context.get_dummy_value()

    declare(function, signature or signature_of(function), lower)


def _wide(builder: Any, word: Any) -> Any:
    return builder.zext(word, _DOUBLE_WORD)


declare_intrinsic(trailing_zeros, lambda b, word: b.cttz(word, cgutils.true_bit))
declare_intrinsic(join, lambda b, low, high: b.or_(_wide(b, low), b.shl(_wide(b, high), _DOUBLE_WORD(64))))
declare_intrinsic(low_word, lambda b, bits: b.trunc(bits, _WORD))
declare_intrinsic(lowest, lambda b, bits: b.trunc(b.cttz(bits, cgutils.true_bit), _WORD))
declare_intrinsic(without_lowest, lambda b, bits: b.and_(bits, b.sub(bits, _DOUBLE_WORD(1))))
declare_intrinsic(population, lambda b, bits: b.trunc(b.ctpop(bits), _WORD))
declare_intrinsic(bool, lambda b, bits: b.icmp_unsigned("!=", bits, _DOUBLE_WORD(0)), types.boolean(_BITS))
declare_intrinsic(operator.not_, lambda b, bits: b.icmp_unsigned("==", bits, _DOUBLE_WORD(0)), types.boolean(_BITS))
declare_intrinsic(operator.invert, ir.IRBuilder.not_, _BITS(_BITS))
declare_intrinsic(operator.lshift, lambda b, bits, count: b.shl(bits, _wide(b, count)), _BITS(_BITS, types.int64))
declare_intrinsic(operator.rshift, lambda b, bits, count: b.lshr(bits, _wide(b, count)), _BITS(_BITS, types.int64))
for _operators, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operator in _operators:
        declare_intrinsic(_operator, _emit, _BITS(_BITS, _BITS))

lower_builtin(prefetch, _StructType)(_lower_prefetch)
numba.extending.type_callable(prefetch)(lambda context: lambda record: types.void)
