"""A user's own games, through the real command and both protocols."""

import re
import shutil
from pathlib import Path

import pytest
from command_line import TENFOLD, refusal, tenfold
from dialogue import Engine

from tenfold import Board, Limit, Searcher, pgn, variants

MANUAL = (Path(__file__).parents[2] / "docs" / "variant-files.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[1]
REFUSED = "[drops:chess]\npieceDrop = true\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "my games.ini").write_text(EXAMPLE)
    return path


def test_check_draws_each_piece_and_reports_each_game(file):
    drawing = """
     .  .  .  .  .  .  .
     .  .  *  o  *  .  .
     .  *  *  .  *  *  .
     .  o  .  G  .  o  .
"""
    said = tenfold("check", file).stdout
    assert said.startswith("guardians: accepted, 10x8") and drawing in said and said.endswith("1 accepted, 0 refused\n")
    file.write_text(REFUSED + EXAMPLE + "pocketSize = 0\n")
    assert tenfold("check", file, "--brief", status=1).stdout.splitlines() == [
        "drops: refused: line 2: 'pieceDrop' is not a key (did you mean pieceDrops?)",
        "guardians: accepted, 10x8, family orthodox",
        "  note: line 11: pocketSize has no effect: it is a hint for a GUI, and Tenfold works out its own",
        "1 accepted, 1 refused",
    ]
    file.write_text("[hops:chess]\ncannon = c\ncustomPiece1 = g:gR\n")
    said = tenfold("check", file).stdout
    assert "oX oX o  C  o  oX oX" in said and ".  #  .  G  .  #  ." in said
    assert "cannot read the variant file" in refusal("check", "absent.ini")


def test_the_option_goes_before_or_after_a_command_and_a_refused_game_says_why(file):
    file.write_text(REFUSED + EXAMPLE)
    done = tenfold("--variant-file", file, "perft", "guardians", 1)
    assert "Nodes searched: 26" in done.stdout and "drops is refused: line 2" in done.stderr
    assert "Your own games\n  guardians" in tenfold("variants", "--variant-file", file).stdout
    assert (
        "line 2: 'pieceDrop'" in tenfold("perft", "drops", 1, "--variant-file", file, status=2).stderr.splitlines()[-1]
    )


def test_uci_learns_games_from_variantpath(file):
    with Engine() as engine:
        assert "unknown variant" in engine.ready("uci", "setoption name UCI_Variant value guardians")[-1]
        assert engine.ready(f"setoption name VariantPath value {file}")[-1].endswith(" var guardians")
        assert "cannot read" in engine.ready("setoption name VariantPath value absent.ini")[-1]
        engine.send("setoption name UCI_Variant value guardians", "position startpos moves c1c3", "go depth 3")
        assert re.match(r"bestmove \w[78]", engine.expect("bestmove"))


@pytest.mark.parametrize("by_option", [True, False])
def test_cecp_learns_games_from_the_option_or_the_command_line(file, by_option):
    with Engine(command=[TENFOLD, *([] if by_option else ["--variant-file", file])]) as engine:
        said = engine.ping("xboard", "protover 2", *[f"option VariantPath={file}"] * by_option)
        assert 'variants="normal,guardians,' in [line for line in said if "variants=" in line][-1]
        assert "piece G& FmDnN" in engine.ping("new", "variant guardians")
        engine.send("sd 2", "usermove c1c3")
        assert engine.expect("move|Illegal").startswith("move")


def test_a_match_teaches_its_engines_and_its_results_hold_the_game(file, own_games):
    peer = shutil.which("fairy-stockfish")
    second = [f"cmd={peer}", "depth=1"] if peer else [f"cmd={TENFOLD}", "proto=cecp", "name=other", "depth=1"]
    match = ["match", "guardians", "--games", 2, "--max-moves", 20, "--concurrency", 1, "--variant-file", file]
    match += ["--engine", f"cmd={TENFOLD}", "depth=2", "--engine", *second]
    assert tenfold(*match).stdout.count("no forfeits") == 2
    file.write_text(EXAMPLE.replace("FnNmD", "N"))
    assert "guardians had other keys" in refusal(*match)
    tenfold("match", "--report", "match.jsonl", "--pgn", "games.pgn")
    own_games(EXAMPLE)
    assert [game.errors for game in pgn.read_file("games.pgn")] == [[], []]


def test_it_is_trained_and_plays_with_its_weights(file):
    file.write_text("[small:losalamos]\ncustomPiece1 = n:nNW\npromotionPieceTypes = qn\n")
    train = [
        "train",
        "mine",
        "small",
        "--rounds",
        1,
        "--games",
        20,
        "--nodes",
        50,
        "--concurrency",
        1,
        "--variant-file",
        file,
    ]
    tenfold(*train)
    with Engine(command=[TENFOLD, "--variant-file", file]) as engine:
        said = engine.ready("uci", "setoption name Weights value mine", "setoption name UCI_Variant value small")
        assert not any("Error" in line for line in said)
        engine.send("go depth 2")
        engine.expect(r"bestmove \w")
    file.write_text(file.read_text() + "nMoveRule = 9\n")
    assert "the digest of small" in refusal(*train)


@pytest.mark.parametrize("header", ["[rifle:chess]", "[mine:chess]\naliases = rifle"])
def test_a_file_that_is_older_than_a_built_in_game_keeps_its_name(own_games, header):
    own_games(f"{header}\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n")
    board = Board("rifle")
    assert (board.files, variants().count(board.variant)) == (8, 1)
    with Searcher() as searcher:
        searcher.own_book = True
        assert searcher.search(board, Limit(depth=2)).move in board.legal_moves
    assert Board("rifle-capablanca").files == 10
