"""What the subcommands that search have in common."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from tenfold import Board, Limit, Line, Searcher
from tenfold.cli._common import notify_once, seconds, whole_number
from tenfold.movegen.variants.catalog import find
from tenfold.searcher import require_ready


def add_search_arguments(parser: argparse.ArgumentParser, default_seconds: float) -> None:
    """Declare the position, the limits and the resources of a search."""
    parser.add_argument("--fen", help="the position (default: the start)")
    parser.add_argument(
        "--time", type=seconds, metavar="SECONDS", help=f"time for a search (default: {default_seconds}, if no limit)"
    )
    parser.add_argument("--depth", type=whole_number(1), metavar="N", help="end a search at this depth")
    parser.add_argument("--nodes", type=whole_number(1), metavar="N", help="end a search after this many nodes")
    parser.add_argument("--threads", type=whole_number(1), default=1, metavar="N", help="search threads (default: 1)")
    parser.add_argument("--hash", type=whole_number(1), default=64, metavar="MB", help="hash table size (default: 64)")
    parser.set_defaults(default_seconds=default_seconds)


def limit_of(args: argparse.Namespace) -> Limit:
    """The limit that the options of `add_search_arguments` ask for."""
    if args.time or args.depth or args.nodes:
        return Limit(time=args.time, depth=args.depth, nodes=args.nodes)
    return Limit(time=args.default_seconds)


@contextmanager
def ready_searcher(variant: str, hash_mb: int, threads: int) -> Iterator[Searcher]:
    """A searcher with its code compiled, so that even its first search is at full strength."""
    with Searcher(hash_mb=hash_mb, threads=threads, on_notice=notify_once) as searcher:
        require_ready(searcher, find(variant))
        yield searcher


def score_text(board: Board, line: Line) -> str:
    """The line's score from White's side: pawns as `+0.35`, or moves to mate as `#3` and `#-3`."""
    sign = 1 if board.turn else -1
    return f"{sign * line.score / 100:+.2f}" if line.mate is None else f"#{sign * line.mate}"


def ending_text(board: Board) -> str:
    """How the game ended, such as `1-0 (checkmate)`, or nothing if it goes on."""
    outcome = board.outcome()
    return f"{outcome.result()} ({outcome.reason})" if outcome else ""
