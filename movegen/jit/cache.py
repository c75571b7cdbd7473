"""Where object code is kept between runs: a file a kernel, named for all that it was made from, with a checksum."""

import ast
import contextlib
import functools
import hashlib
import os
import re
import tempfile
import time
from importlib.util import find_spec, resolve_name
from pathlib import Path

lazy import platformdirs

from tenfold.movegen.jit import Kernel
from tenfold.support.disk import write_whole

SHIPPED = Path(__file__).with_name("precompiled")
"""Only the ready-to-run folders have this one. It is never written to."""

_COMPILER = "tenfold.movegen.jit.compiler"
_FIRST_DEFINITION = re.compile(rb"^(?:@|def \w+[(\[]|class \w+[(\[:])", re.MULTILINE)
_OURS = f"*-{'[0-9a-f]' * 16}.kernel"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEEP_SECONDS = 30 * 24 * 3600

_spec = functools.cache(find_spec)


def _writable(path: Path) -> bool:
    """Not by `tempfile`, which on Windows takes a refusal for a clash of names and tries again for ever."""
    probe = path / f".probe-{os.urandom(6).hex()}"
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError:
        return False
    return True


def _temporary_folder() -> Path | None:
    """The cache holds code, so in a shared temporary folder only a directory of the user's own will do."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    try:
        path = Path(tempfile.gettempdir(), f"tenfold-cache-{user}")
        return path if _writable(path) and path.lstat().st_uid == user else None
    except OSError:
        return None


@functools.cache
def folder() -> Path | None:
    """TENFOLD_CACHE or the user's cache folder; failing that a temporary one; None if nothing can be written."""
    chosen = Path(os.environ.get("TENFOLD_CACHE") or platformdirs.user_cache_dir("tenfold", appauthor=False))
    return chosen.absolute() if _writable(chosen) else _temporary_folder()


@functools.cache
def _source(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's text, and the modules of its own top package that it imports before its first definition."""
    spec = _spec(module)
    assert spec is not None and spec.origin is not None
    text, imported = Path(spec.origin).read_bytes(), set()
    top = module.partition(".")[0]
    for statement in ast.parse(_FIRST_DEFINITION.split(text, maxsplit=1)[0]).body:
        if isinstance(statement, ast.Import):
            imported |= {alias.name for alias in statement.names if alias.name.partition(".")[0] == top}
        elif isinstance(statement, ast.ImportFrom):
            parent = resolve_name("." * statement.level + (statement.module or ""), spec.parent)
            if parent.partition(".")[0] == top:
                names = (f"{parent}.{alias.name}" for alias in statement.names)
                imported |= {name if _is_package(parent) and _spec(name) else parent for name in names}
    return text, frozenset(imported)


def _is_package(module: str) -> bool:
    spec = _spec(module)
    return spec is not None and spec.submodule_search_locations is not None


def dependencies(module: str) -> set[str]:
    """The module, and all that it imports from its own top package, at any remove."""
    found, pending = set(), {module}
    while pending:
        found.add(name := pending.pop())
        pending |= _source(name)[1] - found
    return found


@functools.cache
def file_name(function: Kernel, target: str) -> str:
    """The name holds a hash of every source that the code could depend on, but of no path or date."""
    digest = hashlib.sha256(target.encode())
    for name in sorted(dependencies(function.__module__) | dependencies(_COMPILER)):
        digest.update(_source(name)[0])
    return f"{function.__module__.removeprefix('tenfold.')}.{function.__name__}-{digest.hexdigest()[:16]}.kernel"


def read(path: Path) -> bytes | None:
    """The code in a file, or None if that is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(path.name.encode() + code).digest() == checksum else None


def write(path: Path, code: bytes) -> None:
    """Raises OSError."""
    write_whole(path, hashlib.sha256(path.name.encode() + code).digest() + code)


def mark_used(path: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(path)


def prune(root: Path) -> None:
    """Delete the code that has not been used for a month."""
    for path in root.glob(_OURS):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEEP_SECONDS:
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)
