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
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, cast, get_type_hints

from tenfold.movegen.jit import Kernel, KernelT, Struct, cache

Notify = Callable[[str], None] | None

_lock = threading.RLock()
_loaded: dict[Kernel, Any] = {}


def _folder_of(function: Kernel) -> Path | None:
    from tenfold.movegen.jit import backend

    return cache.module_folder(function.__module__, backend.target())


def is_cached(function: Kernel) -> bool:
    folder = _folder_of(function)
    return folder is not None and (folder / f"{function.__name__}.done").exists()


def _load_here(function: Kernel) -> None:
    from tenfold.movegen.jit import backend

    folder = _folder_of(function)
    if folder is not None:
        try:
            if not folder.exists():
                cache.prune(folder)
            folder.mkdir(parents=True, exist_ok=True)
            _loaded[function] = backend.compile_kernel(function, folder)
            (folder / f"{function.__name__}.done").touch()
        except Exception:  # a full disk or a damaged file; a fault in the kernel itself is raised again below
            shutil.rmtree(folder, ignore_errors=True)
    if function not in _loaded:
        _loaded[function] = backend.compile_kernel(function, None)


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
    """Make these kernels ready to call, and say so if that takes a compile."""
    wanted = list(dict.fromkeys(functions))
    if all(function in _loaded for function in wanted):
        return
    with _lock:
        wanted = [function for function in wanted if function not in _loaded]
        missing = [function for function in wanted if not is_cached(function)]
        if missing and on_notice:
            on_notice("compiling for this machine, which takes up to a minute the first time")
        if missing and cache.folder() is not None:
            # The compiler never gives memory back, so the search, the evaluation and the rules each get a fresh one.
            for _, part in itertools.groupby(missing, lambda function: function.__module__.rpartition(".")[0]):
                _compile_elsewhere(list(part))
        for function in wanted:
            _load_here(function)


def hooks_of(record: Struct) -> dict[str, Kernel]:
    """The hooks of a Struct, by field."""
    return {name: target for name, target in vars(record).items() if callable(target)}


def bind(record: Struct, on_notice: Notify = None) -> None:
    """Point a Struct's hooks at their machine code. Compiled code may be given the Struct only after this."""
    hooks = hooks_of(record)
    load(hooks.values(), on_notice)
    for name, function in hooks.items():
        setattr(record, f"_{name}", _loaded[function].address)


@functools.cache
def _callable(function: Kernel) -> Kernel:
    load([function])
    hints = get_type_hints(function)
    scalars = {int: ctypes.c_int64, bool: ctypes.c_bool, type(None): None}
    result: Any = scalars[hints.pop("return")]
    arguments = [scalars.get(hint) or ctypes.POINTER(hint) for hint in hints.values()]
    return ctypes.CFUNCTYPE(result, *arguments)(_loaded[function].address)


def native(function: KernelT) -> KernelT:
    """The compiled form of a kernel. A call releases the interpreter lock."""
    return cast(KernelT, _callable(function))


def _serve_parent(names: list[str]) -> None:
    """Fill the cache. Engines that start together share the work, since each kernel has a lock."""
    import filelock

    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    functions = [getattr(importlib.import_module(name.split(":")[0]), name.split(":")[1]) for name in names]
    folders = [_folder_of(function) for function in functions]
    # Only now: on Windows a pending read of standard input can block the loading of a library.
    threading.Thread(target=end_with_parent, daemon=True).start()
    for patience in (0, 120):
        for function, folder in zip(functions, folders, strict=True):
            lock = filelock.FileLock(f"{folder}.{function.__name__}.lock", timeout=patience)
            with contextlib.suppress(filelock.Timeout), lock:
                if not is_cached(function):
                    _load_here(function)


if __name__ == "__main__":
    _serve_parent(sys.argv[1:])
    os._exit(0)
