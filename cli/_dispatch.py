"""The subcommands of `tenfold`.

Each is a module of this package, loaded only when it is called. Its docstring is its help, `add_arguments(parser)`
declares its options, and `run(args)` does the work and returns the exit status.
"""

import argparse
import contextlib
import importlib
from collections.abc import Sequence
from typing import NoReturn

from tenfold import TenfoldError, __version__
from tenfold.cli import _streams
from tenfold.cli._common import notify
from tenfold.movegen.variants import catalog
lazy from tenfold.protocol.main import serve

COMMANDS = {
    "variants": "list the games, or describe one",
    "play": "learn and play the games on a board in the browser",
    "check": "report on the games of a variant file, and draw their pieces",
    "study": "learn from self-play whether a game is fair, and what its pieces are worth",
    "analyse": "search a position and print the best lines",
    "solve": "prove the shortest mate of a problem, or that there is none",
    "endgame": "build the table of an ending, and report on it or look a position up",
    "annotate": "write the games of a PGN file back with scores, mistakes and better lines",
    "selfplay": "watch the engine play itself",
    "match": "play engines against each other, and measure the difference",
    "pgn": "check a PGN file, and print its games in a clean form",
    "perft": "count move sequences, or check tables of known counts",
    "bench": "measure perft and search speed",
    "train": "learn weights from self-play",
    "book": "build opening books from self-play",
    "warmup": "compile everything now, so that the first game need not wait",
}

BAD_INPUT = 2
CLOSED_PIPE = 141  # What a shell reports for SIGPIPE.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: error: {message} (see '{self.prog} --help')\n")


def run(argv: Sequence[str]) -> int:
    """Run the subcommand that `argv` names, and return the exit status."""
    _streams.prepare()
    try:
        try:
            return _dispatch(argv)
        finally:
            _streams.flush()
    except BrokenPipeError:
        _streams.abandon()
        return CLOSED_PIPE
    except (OSError, _streams.OutputError) as error:
        with contextlib.suppress(OSError, _streams.OutputError):
            notify(f"tenfold: error: {error}")
        _streams.abandon()
        return BAD_INPUT


def _dispatch(argv: Sequence[str]) -> int:
    parser = top = _top_parser()
    given, argv = _file_parser().parse_known_args(argv)
    try:
        for path in given.variant_file:
            for remark in catalog.remarks(catalog.load(path)):
                notify(remark)
        if given.variant_file and not argv:
            return serve()
        name = top.parse_args(argv[:1]).command or top.error("no command given")
        module = importlib.import_module(f"tenfold.cli.{name}")
        parser = _Parser(f"tenfold {name}", None, module.__doc__, parents=[_file_parser()], allow_abbrev=False)
        module.add_arguments(parser)
        status: int = module.run(parser.parse_intermixed_args(argv[1:], given))
    except argparse.ArgumentError as error:
        parser.error(str(error))
    except TenfoldError as error:
        parser.exit(BAD_INPUT, f"{parser.prog}: error: {error}\n")
    return status


def _file_parser() -> argparse.ArgumentParser:
    """For the one option that the engine and every command take."""
    parser = _Parser(prog="tenfold", add_help=False, allow_abbrev=False)
    parser.add_argument("--variant-file", action="append", default=[], metavar="FILE", help="load your own games")
    return parser


def _top_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tenfold",
        usage="tenfold [--version] [--variant-file FILE] [COMMAND ...]",
        parents=[_file_parser()],
        description="An engine for chess on a hundred squares. With no command it speaks UCI or CECP to a GUI.",
        epilog="'tenfold COMMAND --help' describes a command.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tenfold {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
