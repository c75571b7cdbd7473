"""In shuffled games CECP writes castling as O-O and O-O-O."""

import subprocess

import pytest
from command_line import TENFOLD, TIMEOUT, tenfold
from real_xboard import NEEDS_XBOARD, XBOARD, environment

from tenfold import pgn

CASTLING_MATES = "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"


def test_a_king_castles_without_moving_in_cecp(cecp):
    assert cecp.ping("variant fischerandom", "force", f"setboard {CASTLING_MATES}") == []
    cecp.send("sd 3", "go")
    assert cecp.expect("move") == "move O-O"


def test_cecp_reads_castling_and_refuses_it_where_it_is_illegal(cecp):
    setup = ("variant caparandom", "force", "setboard 2r1k5/10/10/10/10/10/10/RK7R w JA - 0 1")
    assert cecp.ping(*setup, "usermove O-O-O")[0].startswith("Illegal move")
    assert cecp.ping("setboard 4k5/10/10/10/10/10/10/RK7R w JA - 0 1") == []
    assert cecp.ping("usermove O-O-O") == []


def test_a_match_gives_each_pair_its_own_array(warm_cache, tmp_path):
    engines = ["--engine", "name=a", "proto=uci", "--engine", "name=b", "proto=cecp"]
    options = ["--games", 6, "--concurrency", 1, "--pgn", tmp_path / "games.pgn", "--each", f"cmd={TENFOLD}", "depth=2"]
    tenfold("match", "caparandom", "--results", tmp_path / "results.jsonl", *options, *engines)
    games = list(pgn.read_file(tmp_path / "games.pgn"))
    assert len({game.headers["FEN"] for game in games}) == 3
    assert all(not game.errors and game.headers["Termination"] in ("normal", "adjudication") for game in games)


@NEEDS_XBOARD
@pytest.mark.parametrize(
    ("name", "fen"), [("fischerandom", CASTLING_MATES), ("caparandom", "6rkr1/6p1p1/10/10/10/10/10/8KR w J - 0 1")]
)
def test_xboard_accepts_our_castling(warm_cache, display, tmp_path, name, fen):
    (tmp_path / "start.fen").write_text(f"{fen}\n")
    match = ["-fcp", TENFOLD, "-scp", TENFOLD, "-variant", name, "-mg", "1", "-depth", "3", "-xexit"]
    files = ["-lpf", "start.fen", "-sgf", "game.pgn"]
    subprocess.run(
        [XBOARD, *match, *files], cwd=tmp_path, env=environment(display, tmp_path), timeout=TIMEOUT, check=True
    )
    [game] = pgn.read_file(tmp_path / "game.pgn")
    assert (game.errors, game.headers["Result"], len(game.mainline_moves())) == ([], "1-0", 1)
