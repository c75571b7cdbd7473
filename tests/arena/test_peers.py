"""Matches with other people's engines."""

import os
import shutil
from pathlib import Path

import pytest
from command_line import refusal, tenfold

RULES = f"option.VariantPath={Path(__file__).parents[2] / 'bench' / 'fairy-stockfish.ini'}"
TENFOLD = ["--engine", "cmd=tenfold", "nodes=300", "--concurrency", 1]


def peer(program, *terms):
    if not (path := shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")):
        pytest.skip(f"{program} is not on PATH")
    return ["--engine", f"cmd={path}", *terms]


@pytest.mark.parametrize(
    ("variants", "engine"),
    [
        (["wyvern", "grand"], ["fairy-stockfish", RULES, "tc=1+0.01", "margin=5"]),
        (["falcon"], ["fairy-stockfish", RULES, "proto=cecp", "tc=4", "margin=5"]),
        (["grand", "capablanca"], ["sjaakii", "proto=cecp", "depth=2"]),
        (["capablanca", "janus"], ["fairymax", "proto=cecp", "depth=2"]),
    ],
)
def test_a_peer_plays_without_a_forfeit(entries, variants, engine):
    tenfold("match", *variants, *peer(*engine), *TENFOLD, "--games", 2 * len(variants), "--max-moves", 6)
    assert {game["detail"] for game in entries()} == {""}


@pytest.mark.parametrize(
    ("variant", "program", "fen", "mate"),
    [
        ("embassy", "sjaakii", "1rkr6/1p1p6/10/10/10/10/PP1P6/R3K5 w Q - 0 1", "e1b1"),  # It writes O-O-O.
        ("capablanca", "fairymax", "5k3r/9r/10/10/10/10/PPP7/K9 b - - 0 1", "j7j1"),  # It has no setboard.
    ],
)
def test_a_peer_finds_the_mate_in_a_given_position(entries, variant, program, fen, mate):
    Path("book.epd").write_text(fen)
    engine = peer(program, "proto=cecp", "depth=3")
    tenfold("match", variant, *engine, *engine, "--openings", "book.epd", "--games", 2, "--concurrency", 1)
    assert [(game["moves"][0][0], game["reason"]) for game in entries()] == [(mate, "checkmate")] * 2


@pytest.mark.parametrize(
    ("variant", "engine", "cause"),
    [
        ("falcon", ["fairymax", "proto=cecp", "depth=1"], "Falcon Chess"),
        ("centaur", ["fairy-stockfish", "depth=1"], "its game of that name starts from"),
        ("chess", ["fairymax", "proto=cecp", "nodes=1"], "cannot be limited by nodes"),
    ],
)
def test_a_peer_is_refused_what_it_cannot_do(variant, engine, cause):
    assert cause in refusal("match", variant, *peer(*engine), *peer(*engine))
