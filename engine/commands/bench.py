"""Measure perft and search speed on one thread, from each game's start.

The node count on the last line is the same on every run, and changes only when the engine's play does.
"""

import argparse
import itertools
import time

from tenfold import Board, Limit
from tenfold.commands._common import notify, whole_number
from tenfold.commands._searching import ready_searcher
from tenfold.movegen.catalog import find
from tenfold.perft.count import perft, prepare

GAMES = ("capablanca", "capablancan", "falcon", "wyvern", "warriors")
DEPTH = 16
HASH_MB = 16
ENOUGH_LEAVES = 2_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help=f"the games (default: {' '.join(GAMES)})")
    parser.add_argument(
        "--depth", type=whole_number(1), default=DEPTH, metavar="N", help=f"search depth (default: {DEPTH})"
    )


def run(args: argparse.Namespace) -> int:
    boards = [Board(name) for name in args.variants or GAMES]
    limit = Limit(depth=args.depth)
    for board in boards:
        prepare(find(board.variant), on_notice=notify)
    total = 0
    for board in boards:
        nodes, elapsed = _search(board, limit)
        total += nodes
        print(
            f"{board.variant:<20} perft {_perft_speed(board) / 1e6:6.1f} M/s"
            f"   search {nodes / elapsed / 1e6:5.2f} M/s {nodes:>12,} nodes"
        )
    print(f"Nodes searched: {total}")
    return 0


def _perft_speed(board: Board) -> float:
    """Leaves a second, at the first depth that gives enough of them to time."""
    for depth in itertools.count(1):
        start = time.perf_counter()
        leaves = perft(board._game, depth)
        if leaves >= ENOUGH_LEAVES or not leaves:
            break
    return leaves / (time.perf_counter() - start)


def _search(board: Board, limit: Limit) -> tuple[int, float]:
    """The nodes and seconds of a search by a fresh engine."""
    with ready_searcher(board.variant, HASH_MB, threads=1) as searcher:
        start = time.perf_counter()
        line = searcher.search(board, limit)
        return line.nodes, time.perf_counter() - start
