"""What users stored with the first release, commit 1173a50, opens whole. The expected values are that release's.

Never remake or edit a file of `files/`. That release accepts `own.ini`, and wrote these, given it as `--variant-file`:

    weights/        tenfold train FOLDER tiny --rounds 1 --games 30 --nodes 30 --epochs 1
    training/       tenfold train training tiny --rounds 1 --games 20 --nodes 30
    study/          tenfold study tiny --games 50 --nodes 30 --weights weights --folder study
    books/          tenfold book books tiny --lines 4 --turns 4 --nodes 300
    results.jsonl   tenfold match, with `MATCH` below and --games 2 --pgn match.pgn
    saved-own-game.json by `tenfold play`, and games.pgn by `pgn.write_game`

The other files are that release's own test samples, unchanged. The tests of each format's folder read them.
"""

import contextlib
import json
import os
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from command_line import TENFOLD, tenfold
from playouts import Judge
from served import Server

from tenfold import Board, Limit, Move, Searcher, pgn
from tenfold.board import game_of
from tenfold.book import Library
from tenfold.eval.files import Source
from tenfold.training import store

FILES = Path(__file__).with_name("files")
STORED_BITS = (1 << 19) - 1  # of a step
OWN = ["--variant-file", "own.ini", "--concurrency", 1]
MATCH = [
    *("tiny", "--sprt", 0, 10, "--opening-turns", 2, "--results", "results.jsonl"),
    *("--each", "cmd=tenfold", "depth=2", "option.Hash=1"),
    *("--engine", "name=first", "--engine", "name=second", "proto=cecp"),
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the files, as the working folder."""
    monkeypatch.chdir(copy := shutil.copytree(FILES, tmp_path / "files"))
    return copy


@pytest.fixture
def own(own_games):
    own_games((FILES / "own.ini").read_text())


def words(text):
    return " ".join(text.split())


def rows(path, query):
    with contextlib.closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize(
    ("name", "array", "pairs_of_steps"),
    [
        ("tiny", "rgbqk/ppppp/5/PPPPP/RGBQK", 28),
        ("tiny-chess", "rgbqk/ppppp/5/PPPPP/RGBQK", 28),
        ("outposts", "rzyoqk3r/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RZYOQK3R", 1085),
        ("butter-cannons", "1xoc2aox1/rnbukqubnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBUQKUBNR/1XOA2COX1", 1600),
        ("knight-kings", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", 484),
        ("small-circe", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR", 100),
        ("stony", "rnbgkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBGKBNR", 400),
        ("quick-lead", "10/prnbqkbnrp/prnbqkbnrp/10/10/10/10/PRNBQKBNRP/PRNBQKBNRP/10", 2514),
        ("any-partner", "rnbqmkrbnr/4as4/pppppppppp/10/10/10/10/PPPPPPPPPP/4AS4/RNBQMKRBNR", 1089),
    ],
)
def test_a_variant_file_defines_the_same_games(own, name, array, pairs_of_steps):
    board, count = Board(name), 0
    for move in board.legal_moves:
        board.push(move)
        count += len(board.legal_moves)
        board.pop()
    assert (board.fen().split()[0], count) == (array, pairs_of_steps)


def test_every_weight_and_the_whole_network_are_read(own):
    model = Source(str(FILES / "weights")).model(game_of(Board("tiny")).variant)
    stored = json.loads((FILES / "weights" / "tiny.json").read_text())["weights"]
    assert {name: list(map(list, model.rows[name])) for name in stored} == stored
    with np.load(FILES / "weights" / "network-5x5.npz") as archive:
        for name in ("kinds", "rows", "bias", "outputs"):
            assert np.array_equal(getattr(model.layers, name), archive[name])


@pytest.mark.parametrize(
    ("variant", "weights", "fen", "scores"),
    [
        ("tiny", FILES / "weights", "r3k/4p/5/1P3/1G1K1 b - - 1 1", [59, 62]),
        ("chess", FILES, "r3k3/ppp2n2/8/8/8/2B5/PP3PP1/5KR1 b - - 1 1", [-244, -232]),
    ],
)
def test_weights_give_the_same_score_without_and_with_their_network(own, variant, weights, fen, scores):
    game = game_of(Board(variant, fen))
    model = Source(str(weights)).model(game.variant)
    assert [Judge(game.variant, each).score(game) for each in (replace(model, layers=None), model)] == scores


def test_a_searcher_plays_by_the_weights_and_their_network():
    board = Board("chess", "r3k3/ppp2n2/8/8/8/2B5/PP3PP1/4K1R1 w")
    with Searcher(hash_mb=1) as searcher:
        searcher.weights = FILES
        for use_network, score in [(False, 244), (True, 232)]:
            searcher.use_network = use_network
            assert searcher.search(board, Limit(depth=1), root_moves=[Move.from_uci("e1f1")]).score == score


def test_a_book_has_all_its_lines(own):
    library = Library(str(FILES / "books"))
    assert library.moves(Board("tiny")) == {Move("c2", "c3"): 3, Move("a2", "a3"): 1}
    for line in ["a2a3 b4a3 a1a2 a3b2", "c2c3 a4a3 d1c2 d4d3", "c2c3 d4c3 b2c3 a4a3", "c2c3 d4d3 e2e3 a4a3"]:
        board = Board("tiny")
        for move in map(Move.from_uci, line.split()):
            assert move in library.moves(board)
            board.push(move)


def test_self_play_games_are_read_and_replay(own, folder):
    with store.opened(folder / "training" / "selfplay.sqlite") as data:
        games = data.games("tiny", 1)
    assert [game.result for game in games] == [1, 1, 0, -1, -1, 1, 1, 0, 1, 1, 1, 0, -1, -1, -1, 0, 1, 0, 1, -1]
    assert sum(len(game.steps) for game in games) == 757
    assert sum(int(score) for game in games for score in game.scores if score != -32768) == 100_924
    boards = [Board("tiny") for _ in games]
    for board, game in zip(boards, games, strict=True):
        for step in game.steps:
            board.push({board._step(move) & STORED_BITS: move for move in board.legal_moves}[step])
    assert " ".join(map(str, boards[0].move_stack[:6])) == "e2e3 b4b3 e1e2 b5c3 e2e1 c3d2"


def test_a_training_run_resumes(folder):
    first_round = "SELECT * FROM games WHERE round = 1"
    before = rows("training/selfplay.sqlite", first_round)
    output = words(tenfold("train", "training", "tiny", "--rounds", 2, "--games", 20, "--nodes", 30, *OWN).stdout)
    first, second = output.split("Round 2")
    assert "tiny 20 757 0.03864 0.02255" in first and "tiny 40 " in second
    assert rows("training/selfplay.sqlite", first_round) == before


def test_a_study_resumes_and_finds_what_it_found(folder):
    # Games that are played again come out the same, so only the times of the batches show that these were kept.
    before = rows("study/tiny.sqlite", "SELECT * FROM batches")
    study = ["study", "tiny", "--nodes", 30, "--weights", "weights", "--folder", "study", *OWN]
    tenfold(*study, "--games", 50)
    assert rows("study/tiny.sqlite", "SELECT * FROM batches") == before
    found, stored = (json.loads((each / "study" / "tiny.json").read_text()) for each in (folder, FILES))
    assert (found["games"], found["white_score"]["value"]) == ({"plain": 10, "odds": 30, "skill": 10}, 0.55)
    assert found.keys() >= stored.keys()
    for key in stored.keys() - {"best_steps", "depth"}:  # which come from a new search
        assert found[key] == stored[key], key
    assert "tiny, in 60 games" in tenfold(*study, "--games", 60).stdout
    assert set(rows("study/tiny.sqlite", "SELECT * FROM batches")) > set(before)


def test_match_results_are_reported_with_no_variant_file(folder):
    report = words(tenfold("match", "--report", "results.jsonl", "--pgn", "again.pgn").stdout)
    assert "tiny 2 1 0 1 50.0% 1.3% to 98.8%" in report
    assert all(fact in report for fact in ["adjudicated win 2", "15,787 nodes", "LLR -0.03 (-2.94 to 2.94)"])
    assert Path("again.pgn").read_text() == Path("match.pgn").read_text()


def test_a_match_resumes(folder):
    before = Path("results.jsonl").read_text().splitlines()
    path = os.pathsep.join([str(Path(TENFOLD).parent), os.environ["PATH"]])
    report = words(tenfold("match", *MATCH, "--games", 4, *OWN, env={"PATH": path}).stdout)
    assert "tiny 4 " in report and report.count("no forfeits") == 2
    after = Path("results.jsonl").read_text().splitlines()
    assert after[: len(before)] == before
    assert [json.loads(line)["type"] for line in after[len(before) :]] == ["opening", "game", "game"]


def test_a_saved_game_opens_with_no_variant_file(tmp_path):
    (tmp_path / "games").mkdir()
    saved = shutil.copy(FILES / "saved-own-game.json", tmp_path / "games" / "old.json")
    stored = json.loads(saved.read_text())
    with Server(tmp_path) as server, server.sit("old") as page:
        state = page.wait("state")
    assert [node["san"] for node in state["nodes"]] == ["", "c3", "bxc3", "dxc3"]
    assert state["position"]["fen"] == "rgbqk/p1ppp/2P2/PP2P/RGBQK b - - 0 2"
    assert {"b5c3", "b5a3"} <= {step["text"] for step in state["position"]["steps"]}  # the gryphon's
    assert [seat["name"] for seat in state["seats"]] == ["Ann", "Bo"]
    assert state["ending"] == {"result": "1-0", "text": "White wins: resignation"}
    assert (state["tags"], state["control"]) == (stored["tags"], stored["control"])
    assert state["clocks"]["left"] == pytest.approx([301.98, 299.96], abs=0.01)
    assert json.loads(saved.read_text()) == stored


def test_pgn_is_read_with_its_annotations(own):
    games = list(pgn.read_file(FILES / "games.pgn"))
    assert [game.errors for game in games] == [[]] * 6
    assert [game.end().board().fen() for game in games] == [
        "rnabqkbcnr/pppp1ppppp/10/4p5/4P5/7N2/PPPP1PPPPP/RNABQKBC1R b KQkq - 1 2",
        "rnwbqkbwnr/pppp1ppppp/10/4p5/10/10/4P5/10/PPPP1PPPPP/RNWBQKBWNR w KQkq - 0 2",
        "r~n~k~b~q~qbknr/10/1p~p~p~p~pppp1/10/p~8p/P8P~/10/1PPPPP~P~P~P~1/10/RNKBQQ~B~K~N~R~ w - - 0 2",
        "rnbq1krbnr/4as4/pppppppppp/10/10/4P5/10/PPPP1PPPPP/4AS4/RNBQMKRBNR w - - 1 2 D,K,M,d,k,me10:0",
        "rzyoqk3r/ppppp1pppp/10/10/5p4/4P5/10/10/PPPP1PPPPP/RZYOQ1RK2 b kq - 1 2",
        "Q7/3k4/3P4/8/8/8/8/4K2R b K - 0 3",
    ]
    game = games[0]
    assert (game.headers["White"], game.headers["Annotator"], game.comment) == ('Zoë "Z"', "Bo", "Before")
    [first] = game.variations
    assert (first.comment, first.nags) == ("Usual", {1, 14})
    other = first.variations[1]
    assert (other.starting_comment, other.move, other.comment) == ("Or", Move("d7", "d5"), "Sharp")


def test_a_matchs_pgn_is_read(own):
    games = list(pgn.read_file(FILES / "match.pgn"))
    assert [(game.headers["White"], len(game.mainline_moves()), game.errors) for game in games] == [
        ("first", 58, []),
        ("second", 58, []),
    ]
    assert games[0].end().comment == "-M1/2 0.011s, adjudicated win"
