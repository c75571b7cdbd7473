"""Where compiled code is kept between runs."""

import contextlib
import functools
import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

_IMPORT = re.compile(r"^from (tenfold[.\w]*) import (\([^)]*\)|.*)", re.MULTILINE)
_KEEP_SECONDS = 30 * 24 * 3600


def _writable(path: Path) -> bool:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=path):
            return True
    except OSError:
        return False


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
    import platformdirs  # not before it is needed: the handshake is in a hurry

    chosen = Path(os.environ.get("TENFOLD_CACHE") or platformdirs.user_cache_dir("tenfold", appauthor=False))
    return chosen.absolute() if _writable(chosen) else _temporary_folder()


@functools.cache
def _source_file(module: str) -> Path:
    spec = find_spec(module)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin)


@functools.cache
def _imports(module: str) -> set[str]:
    found = set()
    for parent, names in _IMPORT.findall(_source_file(module).read_text(encoding="utf-8")):
        found.add(parent)
        if _source_file(parent).stem == "__init__":
            siblings = {path.stem for path in _source_file(parent).parent.glob("*.py")}
            found.update(f"{parent}.{name}" for name in re.findall(r"\w+", names) if name in siblings)
    return found


@functools.cache
def module_folder(module: str, target: str) -> Path | None:
    """The folder for one module's kernels.

    numba notices a change only in a function's own file, so the name holds a hash of all that the module imports.
    """
    root = folder()
    if root is None:
        return None
    modules, pending = set(), {module, "tenfold.movegen.jit.backend"}
    while pending:
        modules.add(name := pending.pop())
        pending |= _imports(name) - modules
    own = _source_file(module)
    digest = hashlib.sha256(f"{sys.version} {target} {own} {own.stat().st_mtime}".encode(errors="replace"))
    for name in sorted(modules):
        digest.update(_source_file(name).read_bytes())
    return root / f"{module.removeprefix('tenfold.')}-{digest.hexdigest()[:12]}"


def prune(current: Path) -> None:
    """Delete what was compiled long ago from other versions of the module whose folder is `current`."""
    for other in current.parent.glob(f"{current.name.rpartition('-')[0]}-{'[0-9a-f]' * 12}*"):
        with contextlib.suppress(OSError):
            if not other.name.startswith(current.name) and time.time() - other.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(other) if other.is_dir() else other.unlink()
