"""Gets machine code for kernels: from the cache, or from a compiler run in a process of its own.

The separate process keeps the compiler's memory, and its hold on the interpreter, out of an engine that is playing.
"""

import atexit
import contextlib
import ctypes
import functools
import importlib
import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, cast, get_type_hints

lazy import filelock

from tenfold.movegen.jit import Kernel, Struct, cache
from tenfold.support.errors import TenfoldError
lazy from tenfold.movegen.jit import compiler, linker

Notify = Callable[[str], None] | None

_lock = threading.RLock()
_addresses: dict[Kernel, int] = {}


def _cache_file(function: Kernel) -> Path | None:
    root = cache.folder()
    return root and root / cache.file_name(function, linker.host().key())


def _stored_code(function: Kernel) -> bytes | None:
    """Sound code that this processor can run: what came with the program, or else what is in the cache."""
    if cache.SHIPPED.is_dir() and linker.runs_baseline():
        if code := cache.read(cache.SHIPPED / cache.file_name(function, linker.BASELINE.key())):
            return code
    if (path := _cache_file(function)) and (code := cache.read(path)):
        cache.mark_used(path)
        return code
    return None


def is_cached(function: Kernel) -> bool:
    return _stored_code(function) is not None


def _compile_here(function: Kernel) -> bytes:
    try:
        code = compiler.object_code(function, linker.host())
    except Exception as error:
        raise TenfoldError(f"cannot compile {function.__module__}.{function.__name__}: {error}") from error
    if path := _cache_file(function):
        with contextlib.suppress(OSError):  # a full disk costs only the next start
            cache.prune(path.parent)
            cache.write(path, code)
    return code


def _notice() -> str:
    notice = "compiling for this machine, which takes up to a minute the first time"
    if cache.SHIPPED.is_dir() and not linker.runs_baseline():
        return f"this processor is older than {linker.BASELINE.cpu}, for which the engine came compiled: {notice}"
    return notice


def _compile_elsewhere(functions: list[Kernel]) -> None:
    names = [f"{function.__module__}:{function.__name__}" for function in functions]
    silent = subprocess.DEVNULL
    with contextlib.suppress(OSError):  # whatever the child leaves undone is compiled in this process
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *names],
            stdin=subprocess.PIPE,
            stdout=silent,
            stderr=silent,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        atexit.register(child.kill)
        with child:
            child.wait()
        atexit.unregister(child.kill)


def load(functions: Iterable[Kernel], on_notice: Notify = None) -> None:
    """Make these kernels ready to call, and say so if that takes a compile. Raises TenfoldError if that fails."""
    wanted = [function for function in functions if function not in _addresses]
    if not wanted:
        return
    with _lock:
        stored = {function: _stored_code(function) for function in wanted if function not in _addresses}
        missing = [function for function, code in stored.items() if code is None]
        if missing and on_notice:
            on_notice(_notice())
        if missing and cache.folder() is not None:
            # The compiler never gives memory back, so the search, the evaluation and the rules each get a fresh one.
            for _, part in itertools.groupby(missing, lambda function: function.__module__.rpartition(".")[0]):
                _compile_elsewhere(list(part))
        for function, code in stored.items():
            _addresses[function] = linker.link(code or _stored_code(function) or _compile_here(function))


def hooks_of(record: Struct) -> dict[str, Kernel]:
    """The hooks of a Struct, by field."""
    return {name: target for name, target in vars(record).items() if callable(target)}


def bind(record: Struct, on_notice: Notify = None) -> None:
    """Point a Struct's hooks at their machine code. Compiled code may be given the Struct only after this."""
    hooks = hooks_of(record)
    load(hooks.values(), on_notice)
    for name, function in hooks.items():
        setattr(record, f"_{name}", _addresses[function])


@functools.cache
def _callable(function: Kernel) -> Kernel:
    load([function])
    hints = get_type_hints(function)
    scalars = {int: ctypes.c_int64, bool: ctypes.c_bool, type(None): None}
    result: Any = scalars[hints.pop("return")]
    arguments = [scalars.get(hint) or ctypes.POINTER(hint) for hint in hints.values()]
    return ctypes.CFUNCTYPE(result, *arguments)(_addresses[function])


def native[KernelT: Kernel](function: KernelT) -> KernelT:
    """The compiled form of a kernel. A call releases the interpreter lock."""
    return cast(KernelT, _callable(function))


def fill_cache(functions: Iterable[Kernel]) -> None:
    """Compile in this process, which lowers only once what kernels have in common.

    Processes that start together share the work, since each kernel has a lock.
    """
    paths = {function: path for function in functions if (path := _cache_file(function))}
    for timeout in (0, 120):
        for function, path in paths.items():
            with contextlib.suppress(filelock.Timeout), filelock.FileLock(path.with_suffix(".lock"), timeout=timeout):
                if not is_cached(function):
                    _compile_here(function)


def _serve_parent(names: list[str]) -> None:
    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    for module in ("filelock", "platformdirs", "tenfold.movegen.jit.compiler"):
        importlib.import_module(module)
    functions = [getattr(importlib.import_module(name.split(":")[0]), name.split(":")[1]) for name in names]
    # Only now: on Windows a pending read of standard input can block the loading of a library.
    threading.Thread(target=end_with_parent, daemon=True).start()
    fill_cache(functions)


if __name__ == "__main__":
    _serve_parent(sys.argv[1:])
    os._exit(0)
