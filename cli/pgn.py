"""Check the games of a PGN file, and print those that are sound in Tenfold's own form."""

import argparse

from tenfold import pgn
from tenfold.cli._games import print_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a PGN file")
    parser.add_argument("--xboard", action="store_true", help="count ten ranks from 0, so that XBoard can read it")


def run(args: argparse.Namespace) -> int:
    return print_games(args.file, lambda game: pgn.write_game(game, xboard=args.xboard))
