"""The cache of compiled code, tried on the smallest kernel."""

import os
import subprocess
import sys
import time

import pytest

from tenfold.movegen.generate.endings import judge
from tenfold.movegen.jit import cache, linker, loader

MONTH_AGO = time.time() - 31 * 24 * 3600
SCRIPT = """
import sys
from pathlib import Path
from tenfold.movegen import game
from tenfold.movegen.board import verdicts
from tenfold.movegen.generate import endings
from tenfold.movegen.variants import catalog
from tenfold.movegen.jit import cache, loader

cache.SHIPPED = Path(sys.argv[1])
loader.load([endings.judge], print)
mated = game.Game(catalog.find("chess"), "k7/1Q6/1K6/8/8/8/8/8 b")
print(loader.native(endings.judge)(mated.pos, verdicts.STUCK), "numba" in sys.modules)
"""

# A folder's permissions do not bind root, so the refusal comes from a hook.
FORBIDDEN = """
import errno, os, sys
from tenfold.movegen.jit import cache

def forbid(event, args):
    if event in ("open", "os.mkdir") and str(args[0]).startswith(os.environ["TENFOLD_CACHE"] + os.sep):
        raise PermissionError(errno.EACCES, "Permission denied")

sys.addaudithook(forbid)
print(cache.folder().parent.name)
"""


@pytest.fixture
def launch(tmp_path):
    """Runs a fresh process on the cache in `tmp_path`, and returns its notices."""

    def run(shipped=tmp_path / "nothing", **env):
        env = os.environ | {"TENFOLD_CACHE": str(tmp_path)} | env
        *notices, result = subprocess.check_output([sys.executable, "-P", "-c", SCRIPT, shipped], env=env).splitlines()
        assert result == b"-1 False"
        return b"".join(notices).decode()

    return run


@pytest.fixture
def cached(tmp_path):
    loader.load([judge])
    name = cache.file_name(judge, linker.host().key())
    (tmp_path / name).write_bytes((cache.folder() / name).read_bytes())
    return tmp_path / name


def test_damaged_code_is_noticed_and_remade(launch, cached):
    sound = cached.read_bytes()
    for damaged in (sound[:-1], b"", bytes(32) + sound[32:], sound[:100] + bytes(64) + sound[164:]):
        cached.write_bytes(damaged)
        assert cache.read(cached) is None
    assert "compiling" in launch()
    assert launch() == ""


def test_code_in_use_is_kept_and_code_unused_for_a_month_is_not(launch, cached, tmp_path):
    unused, foreign = tmp_path / f"old.judge-{'0' * 16}.kernel", tmp_path / "notes.kernel"
    for path in (cached, unused, foreign):
        path.touch()
        os.utime(path, (MONTH_AGO, MONTH_AGO))
    assert launch() == ""
    cache.prune(tmp_path)
    assert (cached.exists(), unused.exists(), foreign.exists()) == (True, False, True)


def test_a_folder_that_looks_writable_and_is_not_gives_way_to_a_temporary_one(tmp_path):
    env = {"TENFOLD_CACHE": tmp_path / "forbidden", "TMPDIR": tmp_path / "spare"}
    for folder in env.values():
        folder.mkdir()
    env = os.environ | {name: str(folder) for name, folder in env.items()}
    assert subprocess.check_output([sys.executable, "-P", "-c", FORBIDDEN], env=env, timeout=60).split() == [b"spare"]


@pytest.mark.skipif(not linker.runs_baseline(), reason="this processor is not x86-64-v3")
def test_shipped_code_is_used_wherever_it_lies_but_not_by_an_older_processor(launch, tmp_path):
    launch(TENFOLD_CACHE=str(tmp_path / "built"), NUMBA_CPU_NAME=linker.BASELINE.cpu)
    moved = (tmp_path / "built").rename(tmp_path / "déplacé ici")
    assert launch(moved) == ""
    assert "older than x86-64-v3" in launch(moved, NUMBA_CPU_NAME="x86-64-v2")


@pytest.mark.skipif(not linker.runs_baseline(), reason="this processor is not x86-64-v3")
def test_nothing_newer_than_the_baseline_is_compiled_for(monkeypatch):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    assert linker.host.__wrapped__() == linker.BASELINE


def test_every_form_of_import_is_a_dependency(tmp_path, monkeypatch):
    sources = {
        "__init__": "VALUE = 1",
        "top": '"""from toy import unused"""\nimport os, toy.a\nfrom . import b, sub\nfrom toy.c import (\n    x,\n)',
        "sub/__init__": "from ..d import x",
        "a": "from toy import VALUE",
        **dict.fromkeys(("b", "c", "d", "unused"), "x = 1"),
    }
    (tmp_path / "toy" / "sub").mkdir(parents=True)
    for name, text in sources.items():
        (tmp_path / "toy" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert cache.dependencies("toy.top") == {"toy", "toy.top", "toy.a", "toy.b", "toy.c", "toy.d", "toy.sub"}


def test_the_hash_covers_the_lowering_of_the_networks_intrinsics():
    assert "tenfold.eval.nnue.simd" in cache.dependencies("tenfold.eval.classical.checkmate")
