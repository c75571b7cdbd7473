"""List the games by family, or print one game's rules."""

import argparse

from tenfold import manual, variants
from tenfold.manual.pages import short_form
from tenfold.movegen.variants.catalog import find


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="the game to describe")


def run(args: argparse.Namespace) -> int:
    if args.variant is not None:
        print(short_form(find(args.variant)))
        return 0
    width = max(map(len, variants()))
    for title, _, games in manual.shelves():
        print(title)
        for variant in games:
            print(f"  {variant.name:<{width}}  {f'{variant.files}x{variant.ranks}':<5}  {variant.summary}".rstrip())
        print()
    print("'tenfold variants NAME' prints the rules of a game.")
    return 0
