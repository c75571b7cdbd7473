"""Compiles a kernel, with all the kernels that it calls, to one object that needs nothing of numba's to run.

numba would optimise and assemble every function by itself, and then again in each of its callers. Here it only types
and lowers them, and LLVM optimises the whole once.
"""

import functools
from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import codegen, compiler, registry, types
from numba.core.compiler_lock import global_compiler_lock

from tenfold.movegen.jit import INTRINSICS, KERNELS, Kernel, backend
from tenfold.movegen.jit.linker import ENTRY, Target

_NUMBA = registry.cpu_target


class _Library(codegen.AOTCodeLibrary):
    """One function as LLVM's IR, with a list of the libraries that it calls."""

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True


def _new_library(name: str) -> Any:
    return _Library(_NUMBA.target_context.codegen(), name)


@functools.cache
def _lowered(function: Kernel) -> Any:
    flags = compiler.Flags()
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", KERNELS[function]
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    signature, library = backend.signature_of(function), _new_library(function.__name__)
    contexts = _NUMBA.typing_context, _NUMBA.target_context
    return compiler.compile_extra(*contexts, function, signature.args, signature.return_type, flags, {}, library)


def _call(function: Kernel, context: Any, builder: Any, signature: Any, args: Sequence[Any]) -> Any:
    callee = _lowered(function)
    context.add_linking_libs([callee.library])
    return context.call_internal_no_propagate(builder, callee.fndesc, signature, args)[1]


@functools.cache
def _declare(function: Kernel) -> None:
    backend.declare(function, backend.signature_of(function), functools.partial(_call, function))


def _entry(function: Kernel) -> Any:
    """A library whose one function calls the kernel, and has C's calling convention."""
    context, signature, library = _NUMBA.target_context, backend.signature_of(function), _new_library(ENTRY)
    module = library.create_ir_module(ENTRY)
    returns = signature.return_type != types.void
    result = context.get_argument_type(signature.return_type) if returns else ir.VoidType()
    entry = ir.Function(module, ir.FunctionType(result, map(context.get_argument_type, signature.args)), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    args = [
        context.get_argument_value(builder, kind, arg) for kind, arg in zip(signature.args, entry.args, strict=True)
    ]
    with context.push_code_library(library):
        value = _call(function, context, builder, signature, args)
    builder.ret(context.get_value_as_argument(builder, signature.return_type, value)) if returns else builder.ret_void()
    library.add_ir_module(module)
    return library


def _optimised(function: Kernel, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    for known, lowering in INTRINSICS.items():
        backend.declare_intrinsic(known, lowering)
    for known in list(KERNELS):
        _declare(known)
    with global_compiler_lock:
        libraries = [_entry(function)]
    for library in libraries:
        libraries.extend(callee for callee in dict.fromkeys(library._linking_libraries) if callee not in libraries)
    module = libraries[0]._final_module
    for library in libraries[1:]:
        module.link_in(
            library._final_module if isinstance(library, _Library) else library._get_module_for_linking(), True
        )
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = llvm.Linkage.internal
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def object_code(function: Kernel, target: Target) -> bytes:
    machine = target.machine()
    return bytes(machine.emit_object(_optimised(function, machine)))


def assembly(function: Kernel, target: Target) -> str:
    """For reading what a kernel has become."""
    machine = target.machine()
    return str(machine.emit_assembly(_optimised(function, machine)))
