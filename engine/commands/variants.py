"""List the games, or show one game's start and pieces."""

import argparse

from tenfold import Board, variants
from tenfold.movegen.catalog import find


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="the game to describe")


def run(args: argparse.Namespace) -> int:
    if args.variant is not None:
        _describe(args.variant)
        return 0
    width = max(map(len, variants()))
    for name in variants():
        variant = find(name)
        print(f"{name:<{width}}  {f'{variant.files}x{variant.ranks}':<5}  {variant.summary}")
    return 0


def _describe(name: str) -> None:
    variant = find(name)
    also = f" (also {', '.join(variant.aliases)})" if variant.aliases else ""
    print(f"{variant.name}{also}, {variant.files}x{variant.ranks}\n{variant.summary}\n")
    print(f"{Board(name)}\n\n{variant.start_fen}\n")
    print("Pieces, with their moves in Betza notation:")
    width = max(len(kind.name) for kind in variant.kinds)
    for kind in variant.kinds:
        print(f"  {kind.letter.upper()}  {kind.name:<{width}}  {kind.betza}{' (royal)' if kind.royal else ''}")
