"""What the subcommands that run jobs side by side have in common."""

import argparse
import contextlib
import functools
from collections.abc import Iterator

from tenfold.cli._common import whole_number
from tenfold.movegen.variants import catalog
from tenfold.support import workers


def add_pool_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--concurrency",
        type=whole_number(1),
        metavar="N",
        help="jobs at once (default: one for each core, or for each thread of the cluster)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on the Dask cluster that has this scheduler")


@contextlib.contextmanager
def open_pool(args: argparse.Namespace) -> Iterator[workers.Pool]:
    """The user's own games travel with each job, so no worker needs their file."""
    with workers.pool(args.concurrency, args.scheduler) as pool:
        pool.set_up = functools.partial(catalog.adopt, catalog.definitions())
        yield pool
