"""Large, zeroed memory for Structs, and the limits on it."""

import contextlib
import ctypes
import mmap
import os

from tenfold.movegen.jit import Struct
from tenfold.support.errors import LimitError

MAX_HASH_MB = 32_768
MAX_THREADS = 256

_HUGE_PAGE = 2 << 20
# Linux gives huge pages only to a private mapping. Windows would charge a copy-on-write one to the commit limit twice.
_ACCESS = mmap.ACCESS_WRITE if os.name == "nt" else mmap.ACCESS_COPY


def overlay[StructT: Struct](cls: type[StructT], size: int | None = None) -> StructT:
    """A Struct over fresh memory. With a `size`, that may be less than its last array claims. Raises LimitError.

    The system supplies each page when it is first touched, and huge ones where it has any.
    """
    size = ctypes.sizeof(cls) if size is None else size
    try:
        buffer = mmap.mmap(-1, size + 2 * _HUGE_PAGE, access=_ACCESS)
    except (OSError, OverflowError, MemoryError) as error:
        raise LimitError(f"cannot allocate {size >> 20} MB of memory") from error
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with contextlib.suppress(OSError):
            buffer.madvise(mmap.MADV_HUGEPAGE)
    start = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
    record = cls.from_address(start + -start % _HUGE_PAGE)
    vars(record)["buffer"] = buffer
    return record
