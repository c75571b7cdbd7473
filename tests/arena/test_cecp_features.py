"""`tenfold match` as a CECP GUI."""

import shlex
import sys
from pathlib import Path

import pytest
from command_line import refusal, tenfold

EACH = ["--each", "proto=cecp", "depth=1"]
QUICK = ["--games", 2, "--concurrency", 1, "--opening-turns", 0]


def plain(*features):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("plain_cecp_engine.py")), *features])
    return ["--engine", f"cmd={command}", "name=a", "--engine", f"cmd={command}", "name=b", *EACH]


def test_tenfold_is_limited_by_nodes(entries):
    engines = ["--engine", "cmd=tenfold", "name=a", "option.Move Overhead=5", "--engine", "cmd=tenfold", "name=b"]
    tenfold("match", "wyvern", *engines, "--each", "proto=cecp", "nodes=500", *QUICK, "--max-moves", 4)
    assert [(game["forfeit"], len(game["moves"])) for game in entries()] == [(False, 8)] * 2


@pytest.mark.parametrize("reuse", [0, 1])
def test_an_engine_that_cannot_be_reused_has_a_process_for_each_game(entries, reuse):
    tenfold("match", "chess", *plain(f"reuse={reuse}"), *QUICK)
    processes = Path("games").read_text().split()
    assert [game["reason"] for game in entries()] == ["resignation"] * 2
    assert len(set(processes)) == (2 if reuse else len(processes)) and len(processes) >= 4


def test_an_engine_that_lists_no_variants_plays_any_that_it_does_not_refuse(entries):
    assert "does not play wyvern: it answers" in refusal("match", "wyvern", *plain(), *QUICK, "--results", "a")
    assert "does not play" in refusal("match", "capablanca", *plain('variants="normal"'), *QUICK, "--results", "b")
    tenfold("match", "capablanca", *plain(), *QUICK)
    assert [game["reason"] for game in entries()] == ["resignation"] * 2
