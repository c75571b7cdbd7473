"""Build opening books from self-play. A game whose book is already in FOLDER is passed over, so a run can be resumed.

The engine plays from them if its Books option names FOLDER and OwnBook is on.
"""

import argparse
from pathlib import Path

from tqdm import tqdm

from tenfold import TenfoldError, variants
from tenfold.book import MAX_BYTES, SUFFIX, book_text
from tenfold.cli._common import notify, whole_number
from tenfold.cli._pool import add_pool_arguments, open_pool
from tenfold.eval.files import SHIPPED, Source
from tenfold.movegen.variants import catalog
from tenfold.search.limits import MAX_NODES
from tenfold.support import disk
from tenfold.support.errors import LimitError, require_range
from tenfold.training.openings import Order, play_openings

_MAX_TURNS = MAX_BYTES // 16  # in all lines; two steps take no more room than that


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the books")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="the games (default: all)")
    for name, default, meaning in [
        ("lines", 40, "in each book"),
        ("turns", 6, "of both sides, in each line"),
        ("nodes", 20_000, "for each position"),
        ("seed", 1, "the same seed gives the same books"),
    ]:
        kind = whole_number(int(name != "seed"))
        parser.add_argument(
            f"--{name}", type=kind, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    parser.add_argument("--weights", default=SHIPPED, help="shipped (the default), derived, or a folder")
    add_pool_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.lines * args.turns > _MAX_TURNS:
        raise LimitError(f"--lines times --turns can be at most {_MAX_TURNS}")
    require_range("--nodes", args.nodes, 1, MAX_NODES)
    weights = Source(args.weights).name
    paths = {
        name: args.folder / f"{name}{SUFFIX}" for name in [catalog.find(n).name for n in args.variants] or variants()
    }
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        wanted = [name for name, path in paths.items() if not path.exists()]
        if len(wanted) < len(paths):
            notify(f"Keeping the {len(paths) - len(wanted)} already there")
        orders = [Order(name, args.lines, args.turns, args.nodes, args.seed, weights) for name in wanted]
        with open_pool(args) as pool:
            for order, lines in tqdm(pool.run(play_openings, orders), "books", len(orders), False, disable=None):
                disk.write_whole(paths[order.variant], book_text(lines).encode())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TenfoldError(f"cannot write in {args.folder}: {error}") from error
    print(f"The books are in {args.folder}")
    return 0
