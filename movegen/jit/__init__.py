"""Code that runs both as Python and as machine code, over the same memory.

A *kernel* is a plain function whose arguments are ints, bools and Structs. Python can call it as it stands, so a board
works at once, with no compiler. `loader.native` has numba compile it, with all the kernels that it calls.

Every integer is a signed 64-bit one in compiled code, whatever the width of the field that it came from. A kernel that
also runs as Python must therefore never overflow. This module does not import numba.
"""

import ctypes
from annotationlib import Format, get_annotations
from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin

u8, u16, u32, u64 = ctypes.c_uint8, ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64
i16, i32, i64 = ctypes.c_int16, ctypes.c_int32, ctypes.c_int64
U8 = Annotated[int, u8]
U16 = Annotated[int, u16]
U32 = Annotated[int, u32]
I32 = Annotated[int, i32]
Bits = Annotated[int, "128 bits"]
"""Made by `join`. Compiled, it has only the bitwise operators, a truth value and the functions below."""

Kernel = Callable[..., Any]

LINK = sentinel("LINK")
"""`Annotated[Other, LINK]` is a field that points to another Struct instead of holding one."""

KERNELS: dict[Kernel, bool] = {}
"""Every kernel defined so far, and whether it is always inlined."""
INTRINSICS: dict[Kernel, Callable[..., Any]] = {}
"""Every intrinsic defined so far, and its lowering."""
STRUCTS: dict[str, type[Struct]] = {}


def kernel[KernelT: Kernel](function: KernelT) -> KernelT:
    """Let compiled code call this function. Its annotations are its signature."""
    KERNELS[function] = False
    return function


def inline[KernelT: Kernel](function: KernelT) -> KernelT:
    """A kernel that is always compiled into its callers."""
    KERNELS[function] = True
    return function


def intrinsic[KernelT: Kernel](lowering: Callable[..., Any]) -> Callable[[KernelT], KernelT]:
    """Let compiled code call a function that only Python can run as it stands.

    In its place the compiler emits `lowering(builder, *arguments)`, with llvmlite's IRBuilder and values. A Struct is
    a pointer to bytes. Keep the lowering in the function's own module, so that the cache sees when it changes.
    """

    def register(function: KernelT) -> KernelT:
        INTRINSICS[function] = lowering
        return function

    return register


class Struct(ctypes.Structure):
    """A record with C layout. Subclasses list their fields as annotations and are decorated with `@struct`."""


class _Pointer:
    """A link or a hook: Python reads the object from the instance, compiled code the address from `_name`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __set__(self, owner: Struct, target: object) -> None:
        vars(owner)[self.name] = target
        # A hook gets its address from `loader.bind`.
        setattr(owner, f"_{self.name}", ctypes.addressof(target) if isinstance(target, Struct) else 0)


def struct[StructT: Struct](cls: type[StructT]) -> type[StructT]:
    """Lay out a Struct.

    A field is an `int`, an embedded Struct, `Annotated[T, ctypes type]`, a link, or a `Callable`. The last is a *hook*:
    a kernel that is chosen at run time and compiled apart from its caller. Embedded Structs have no links or hooks.
    """
    fields: list[tuple[str, Any]] = []
    for name, annotation in get_annotations(cls, format=Format.FORWARDREF).items():  # a hook names its own Struct
        form: object = get_origin(annotation)
        layout = get_args(annotation)[1] if form is Annotated else annotation
        if layout is LINK or form is Callable:
            setattr(cls, name, _Pointer(name))
            fields.append((f"_{name}", ctypes.c_void_p))
        else:
            fields.append((name, i64 if layout is int else layout))
    cls._fields_ = fields
    STRUCTS[f"{cls.__module__}.{cls.__name__}"] = cls
    return cls


def trailing_zeros(bits: int) -> int:
    """The index of the lowest set bit, of which there must be one. One instruction when compiled."""
    return (bits & -bits).bit_length() - 1


def join(low: int, high: int) -> Bits:
    return low | high << 64


def low_word(bits: Bits) -> int:
    return bits & (1 << 64) - 1


def lowest(bits: Bits) -> int:
    return trailing_zeros(bits)


def without_lowest(bits: Bits) -> Bits:
    return bits & bits - 1


def population(bits: Bits) -> int:
    return bits.bit_count()


def prefetch(record: Struct) -> None:
    """Compiled, starts to bring a record into the processor's cache."""
