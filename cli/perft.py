"""Count the legal move sequences of a given length, or check tables of known counts."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from tenfold import Board, TenfoldError, UnknownVariantError
from tenfold.board import game_of
from tenfold.cli._common import notify, notify_once, whole_number
from tenfold.movegen.variants.catalog import built_in_names, find
from tenfold.perft import suite
from tenfold.perft.count import divide, perft, prepare

MISMATCH = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s VARIANT DEPTH [options]\n       %(prog)s [VARIANT [DEPTH]] --suite [FILE] [options]"
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="a game that 'tenfold variants' lists")
    parser.add_argument(
        "depth", nargs="?", type=whole_number(0), metavar="DEPTH", help="steps; with --suite, the most to check"
    )
    parser.add_argument("--fen", help="the position (default: the start)")
    parser.add_argument("--divide", action="store_true", help="print the count after each first move")
    parser.add_argument("--threads", type=whole_number(1), default=1, metavar="N", help="threads (default: 1)")
    parser.add_argument("--hash", type=whole_number(0), default=0, metavar="MB", help="hash table size (default: none)")
    parser.add_argument(
        "--suite", nargs="?", const=True, metavar="FILE", help="check an EPD file, or else the shipped tables"
    )


def run(args: argparse.Namespace) -> int:
    if args.suite is None:
        if args.depth is None:
            raise argparse.ArgumentError(None, "give VARIANT and DEPTH, or --suite")
        return _count(args)
    if args.fen is not None or args.divide:
        raise argparse.ArgumentError(None, "--suite does not go with --fen or --divide")
    if args.depth is None and (args.variant or "").isdecimal():
        args.variant, args.depth = None, int(args.variant)  # As in `--suite wyvern 2`.
    return _check_tables(args)


def _count(args: argparse.Namespace) -> int:
    board = Board(args.variant, args.fen)
    prepare(find(board.variant), on_notice=notify_once)
    start = time.perf_counter()
    if args.depth == 0:
        counts, nodes = {}, perft(game_of(board), 0, args.threads, args.hash)
    else:
        with _progress(f"depth {args.depth}") as bar:
            counts = divide(game_of(board), args.depth, args.threads, args.hash, on_progress=partial(_advance, bar))
        nodes = sum(counts.values())
    elapsed = time.perf_counter() - start
    if args.divide:
        print("".join(f"{move}: {count}\n" for move, count in sorted(counts.items())))
    print(f"Nodes searched: {nodes}")
    notify(f"{elapsed:.2f} s, {nodes / elapsed / 1e6:.1f} million nodes a second")
    return 0


def _check_tables(args: argparse.Namespace) -> int:
    # Read everything first, so that a bad line is reported at once.
    tables = [
        (variant, [(entry, _board(variant, entry)) for entry in suite.read_table(path)])
        for variant, path in _chosen_tables(args.variant, args.suite)
    ]
    checked = wrong = 0
    for variant, positions in tables:
        prepare(find(variant), on_notice=notify_once)
        results = []
        with _progress(variant) as bar:
            for done, (entry, board) in enumerate(positions, start=1):
                count = partial(perft, game_of(board), threads=args.threads, hash_mb=args.hash)
                with _blaming(entry):
                    results += [(entry, result) for result in suite.check(entry, count, args.depth)]
                _advance(bar, done, len(positions))
        misses = [(entry, result) for entry, result in results if result.found != result.expected]
        for entry, result in misses:
            print(f"{entry.place}: depth {result.depth}: expected {result.expected}, found {result.found}: {entry.fen}")
        print(f"{variant}: {len(results) - len(misses)} of {len(results)} counts match")
        checked += len(results)
        wrong += len(misses)
    if not checked:
        raise argparse.ArgumentError(None, f"no count is as shallow as depth {args.depth}")
    print(f"{wrong} of {checked} counts differ" if wrong else f"All {checked} counts match")
    return MISMATCH if wrong else 0


def _chosen_tables(variant: str | None, file: str | bool) -> list[tuple[str, Path]]:
    """The games and files to check, given VARIANT and what followed `--suite` (True for nothing)."""
    if not isinstance(file, str):
        names = built_in_names() if variant is None else [find(variant).name]
        return [(name, suite.shipped_table(name)) for name in names]
    path = Path(file)
    if variant is not None:
        return [(find(variant).name, path)]
    try:
        name = find(path.stem).name
    except UnknownVariantError:
        raise argparse.ArgumentError(
            None, f"name the game of this file: tenfold perft VARIANT --suite {file}"
        ) from None
    is_bare_name = file == path.stem and not path.is_file()
    return [(name, suite.shipped_table(name) if is_bare_name else path)]


def _board(variant: str, entry: suite.Entry) -> Board:
    with _blaming(entry):
        return Board(variant, entry.fen)


@contextmanager
def _blaming(entry: suite.Entry) -> Iterator[None]:
    """Name the entry's file and line in any error."""
    try:
        yield
    except TenfoldError as error:
        raise suite.TableError(f"{entry.place}: {error}") from None


def _progress(label: str) -> tqdm[Any]:
    """A bar on stderr, which shows only on a terminal and only once a second has passed."""
    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    return tqdm(desc=label, total=1, bar_format=shape, delay=1, leave=False, disable=None, smoothing=0)


def _advance(bar: tqdm[Any], done: int, total: int) -> None:
    bar.total = total
    bar.update(done - bar.n)
