"""Check the games of a PGN file, and print those that are sound in Tenfold's own form."""

import argparse
import io
import sys

from tenfold import pgn
from tenfold.cli._common import notify

FAULTY = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a PGN file")
    parser.add_argument("--xboard", action="store_true", help="count ten ranks from 0, so that XBoard can read it")


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The output is a file, whatever the console can show.
    games = faulty = 0
    for game in pgn.read_file(args.file):
        games += 1
        faulty += bool(game.errors)
        for remark in [*game.notes, *game.errors]:
            notify(str(remark))
        if not game.errors:
            print(pgn.write_game(game, xboard=args.xboard), end="")
    if not games:
        raise pgn.PgnError(f"{args.file} holds no game")
    if faulty:
        notify(f"{faulty} of {games} games had faults and were left out")
    return FAULTY if faulty else 0
