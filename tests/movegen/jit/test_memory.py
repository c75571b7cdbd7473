"""The memory that holds the hash table."""

import ctypes
import sys

import pytest

from tenfold.movegen.jit.memory import overlay

PAGE_READWRITE = 4  # Copy-on-write is 8.


class Region(ctypes.Structure):
    """Windows' MEMORY_BASIC_INFORMATION."""

    _fields_ = (("addresses", ctypes.c_uint64 * 2), ("protection", ctypes.c_uint32), ("rest", ctypes.c_uint32 * 7))


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows charges a copy-on-write mapping twice")
def test_on_windows_it_is_not_copied_on_write():
    table, region = overlay(Region, 16 << 20), Region()
    assert ctypes.windll.kernel32.VirtualQuery(ctypes.byref(table), ctypes.byref(region), ctypes.sizeof(region))
    assert region.protection == PAGE_READWRITE
