"""Games with unusual steps, refereed in both protocols between engines that need no compiled code."""

import shlex
import sys
from pathlib import Path

from command_line import tenfold

from tenfold import pgn

GAMES = ["meyer", "doubles", "damate", "circean", "chimaera"]

# The real engine, whose compiled search cannot be started.
UNCOMPILED = """
import sys
from concurrent.futures import Future
from unittest import mock
from tenfold import Searcher, cli
failed = Future()
failed.set_exception(RuntimeError("not compiled"))
with mock.patch.object(Searcher, "_pool_for", return_value=failed):
    sys.exit(cli.main())
"""


def test_each_game_is_played_and_written(entries):
    Path("uncompiled.py").write_text(UNCOMPILED)
    engine = ["--engine", f"cmd={shlex.join([sys.executable, 'uncompiled.py'])}", "depth=1"]
    short = ["--opening-turns", 0, "--max-moves", 2, "--concurrency", 1]
    tenfold("match", *GAMES, *engine, *engine, "proto=cecp", *short, "--games", 2 * len(GAMES), "--pgn", "games.pgn")
    assert {game["detail"] for game in entries()} == {""}
    games = list(pgn.read_file("games.pgn"))
    assert [game.board().variant for game in games[::2]] == GAMES
    assert not any(game.errors for game in games)
