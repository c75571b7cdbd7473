"""The processor that kernels are compiled for, and the loading of their object code. Needs LLVM, but not numba."""

import ctypes
import functools
import os
from typing import NamedTuple

import llvmlite
import llvmlite.binding as llvm

ENTRY = "kernel"  # the one symbol that an object defines
OUT_OF_BOUNDS = "tenfold_out_of_bounds"

# What x86-64-v3 adds to x86-64, in LLVM's names.
_BASELINE_FEATURES = (
    *("cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3"),
    *("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"),
)


class Target(NamedTuple):
    """A processor, as LLVM names it."""

    cpu: str
    features: str = ""

    def key(self) -> str:
        """Everything besides the source that object code depends on."""
        return f"{llvmlite.__version__} {llvm.get_process_triple()} {self.cpu} {self.features} {checks_bounds()}"

    def machine(self) -> llvm.TargetMachine:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        # With any other model, LLVM's run-time linker cannot reach the C library from where it puts the code.
        reloc = "static" if _is_x86() else "default"
        return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
            self.cpu, self.features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True
        )


BASELINE = Target("x86-64-v3")
"""Intel's Haswell of 2013, AMD's Excavator of 2015, and later. The ready-to-run folders come compiled for it."""


def _is_x86() -> bool:
    """Not by `platform.machine`, which on Windows can start a shell."""
    return bool(llvm.get_process_triple().startswith("x86_64"))


def checks_bounds() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def _has_baseline(target: Target) -> bool:
    return target == BASELINE or {f"+{feature}" for feature in _BASELINE_FEATURES} <= set(target.features.split(","))


@functools.cache
def host() -> Target:
    """What to compile for: the processor that numba's NUMBA_CPU_NAME and NUMBA_CPU_FEATURES name, or else this one.

    Nothing newer than BASELINE is used. On a Skylake Xeon, AVX-512 and its gathers cost a quarter of the speed.
    """
    if cpu := os.environ.get("NUMBA_CPU_NAME"):
        return Target(cpu, os.environ.get("NUMBA_CPU_FEATURES", ""))
    try:
        own = Target(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot ask every kind of processor for its features
        return Target(llvm.get_host_cpu_name())
    return BASELINE if _has_baseline(own) else own


def runs_baseline() -> bool:
    return _has_baseline(host())


@ctypes.CFUNCTYPE(None, ctypes.c_char_p)
def _out_of_bounds(array: bytes) -> None:
    os.write(2, b"index out of bounds in %b\n" % array)
    os._exit(1)


_engines: list[llvm.ExecutionEngine] = []  # each owns the memory of one kernel


def link(code: bytes) -> int:
    """Make an object's code executable for as long as the process lives, and return the address of its entry."""
    llvm.add_symbol(OUT_OF_BOUNDS, ctypes.cast(_out_of_bounds, ctypes.c_void_p).value)
    empty = llvm.parse_assembly(f'target triple = "{llvm.get_process_triple()}"')
    engine = llvm.create_mcjit_compiler(empty, host().machine(), use_lmm=not _is_x86())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(ENTRY))
