"""Measure perft and search speed on one thread, from each game's start: by default, one game of each family.

With --depth, the node count on the last line is a signature: it is the same on every run, and changes only when the
engine's play does. Without it, each game is searched for a fixed number of nodes.
"""

import argparse
import itertools
import time

from tenfold import Board, Limit
from tenfold.board import game_of
from tenfold.cli._common import notify_once, whole_number
from tenfold.cli._searching import ready_searcher
from tenfold.movegen.variants.catalog import built_in_names, find
from tenfold.perft.count import perft, prepare

YARDSTICK = "capablancan"
NODES = 1_000_000
HASH_MB = 16
ENOUGH_LEAVES = 2_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="the games (default: one of each family)")
    parser.add_argument(
        "--depth", type=whole_number(1), metavar="N", help=f"search once, to this depth (default: for {NODES:,} nodes)"
    )


def run(args: argparse.Namespace) -> int:
    names = [find(name).name for name in args.variants] or _one_of_each_family()
    total, yardstick = 0, None
    for name in sorted(names, key=lambda name: name != YARDSTICK):
        prepare(find(name), on_notice=notify_once)
        nodes, elapsed = _search(name, args.depth)
        total += nodes
        speed = nodes / elapsed
        yardstick = speed if name == YARDSTICK else yardstick
        share = f"  {speed / yardstick:5.0%} of {YARDSTICK}" if yardstick else ""
        print(
            f"{name:<20} perft {_perft_speed(Board(name)) / 1e6:6.1f} M/s"
            f"   search {speed / 1e6:5.2f} M/s {nodes:>12,} nodes{share}"
        )
    print(f"Nodes searched: {total}")
    return 0


def _one_of_each_family() -> list[str]:
    games = {find(YARDSTICK).family: YARDSTICK}
    for name in built_in_names():
        games.setdefault(find(name).family, name)
    return list(games.values())


def _perft_speed(board: Board) -> float:
    """Leaves a second, at the first depth that gives enough of them to time."""
    for depth in itertools.count(1):
        start = time.perf_counter()
        leaves = perft(game_of(board), depth)
        if leaves >= ENOUGH_LEAVES or not leaves:
            break
    return leaves / (time.perf_counter() - start)


def _search(name: str, depth: int | None) -> tuple[int, float]:
    """The nodes and seconds of a fresh engine's work. If a search ends short of NODES, the game is played on."""
    board, nodes, elapsed = Board(name), 0, 0.0
    with ready_searcher(name, HASH_MB, threads=1) as searcher:
        while not board.is_game_over() and nodes < (1 if depth else NODES):
            start = time.perf_counter()
            line = searcher.search(board, Limit(depth=depth) if depth else Limit(nodes=NODES - nodes))
            elapsed += time.perf_counter() - start
            nodes += line.nodes
            for move in line.turn:
                board.push(move)
    return nodes, elapsed
