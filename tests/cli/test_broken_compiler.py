"""When nothing can be compiled, a command says why and ends, and the engine still moves."""

import os
import subprocess
import sys

import pytest
from command_line import TIMEOUT, tenfold
from dialogue import Engine

from tenfold import Board


@pytest.fixture
def broken_compiler(tmp_path_factory, monkeypatch):
    """Each new process has an empty cache, and a numba that cannot be imported. Gives numba's complaint."""
    folder, complaint = tmp_path_factory.mktemp("broken"), "Numba needs another NumPy"
    (folder / "numba.py").write_text(f"raise ImportError({complaint!r})")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("TENFOLD_CACHE", str(folder / "cache"))
    return complaint


@pytest.mark.parametrize(
    "command", ["analyse wyvern", "selfplay wyvern", "bench wyvern", "perft wyvern 4", "endgame wyvern KRvK", "warmup"]
)
def test_a_command_ends_with_the_cause(broken_compiler, command):
    *notices, line = tenfold(*command.split(), status=2).stderr.splitlines()
    assert not any("moves will be weak" in notice for notice in notices)
    assert len(set(notices)) == len(notices)
    assert line.startswith(f"tenfold {command.split()[0]}: error: ")
    assert "cannot compile" in line and line.endswith(broken_compiler)


def test_analyse_raises_and_gives_no_weak_move(broken_compiler):
    program = "from tenfold import *; analyse(Board('wyvern'), Limit(depth=2))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=TIMEOUT)
    line = done.stderr.splitlines()[-1]
    assert "TenfoldError: the engine cannot start" in line and line.endswith(broken_compiler)


def test_the_engine_says_why_and_moves(broken_compiler):
    with Engine() as engine:
        engine.send("uci", "isready", "go depth 5")
        move = engine.expect("bestmove").split()[1]
        assert any(line.endswith(broken_compiler) for line in engine.transcript)
    assert move in {legal.uci() for legal in Board("chess").legal_moves}
