"""Compiled code checks no index. Here it is compiled so that it does, and run on crowded boards."""

import os
import subprocess
import sys

SCRIPT = """
from tenfold import Board, Limit, Searcher
from tenfold.board import game_of
from tenfold.perft.count import perft

boards = [
    Board("wyvern", "kr6WW/pp5W2/ppp5P1/10/W3W3W1/2W3W2W/1W8/3W3W2/W4W3W/K1W1W5 w"),
    Board("warriors-all"),
    Board("grand", "4k5/PPP3PPPP/10/10/10/10/10/10/ppp3pppp/4K5 w"),
    Board("dabbabante-compound"),
    Board("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 999999 1"),
]
with Searcher(hash_mb=1, threads=2) as searcher:
    for board in boards:
        assert searcher.search(board, Limit(nodes=200_000), multipv=2).move in board.legal_moves
        assert perft(game_of(board), 3, hash_mb=1) == perft(game_of(board), 3)
print("done")
"""


def test_no_index_is_out_of_bounds():
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    run = subprocess.run([sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True, check=False)
    assert (run.stdout, run.stderr) == ("done\n", "")
