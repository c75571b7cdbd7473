"""Report on each game of a variant file: its array, rules and pieces, or the line for which it is refused."""

import argparse
import textwrap

from tenfold import TenfoldError, manual
from tenfold.board import diagram
from tenfold.manual import pattern, words
from tenfold.manual.pages import TERMINAL_WIDTH
from tenfold.movegen.game import Game
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import quoted
from tenfold.tablebase import lone

SOME_REFUSED = 1

_LEGEND = "* moves and takes   o only moves   x only takes   # O X the same, over a man"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file in the dialect of Fairy-Stockfish's variants.ini")
    parser.add_argument("games", nargs="*", metavar="GAME", help="only these games of the file")
    parser.add_argument("--brief", action="store_true", help="draw nothing: a line for each game, and its notes")


def _wrapped(text: str, lead: str = "  ") -> str:
    return textwrap.fill(text, TERMINAL_WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))


def _drawing(kind: Kind) -> list[str]:
    ways, reach = pattern.pattern(kind), pattern.radius(kind)

    def cell(dx: int, dy: int) -> str:
        if not (way := ways.get((dx, dy))):
            return " . " if dx or dy else f" {kind.letter} "
        return f" {' ox*'[way.plain].strip()}{' OX#'[way.hopping].strip()}".ljust(3)

    span = range(-reach, reach + 1)
    return ["    " + "".join(cell(dx, dy) for dx in span).rstrip() for dy in reversed(span)]


def _description(variant: Variant) -> list[str]:
    lines = ["", textwrap.indent(diagram(Game(variant)), "  "), "", _wrapped(manual.particulars(variant))]
    lines += [_wrapped(said.replace("`", "")) for rule in variant.rules for said in rule.words(variant)]
    lines += [_wrapped(said) for said in [lone.in_words(lone.lone_mates(variant))] if said]
    for piece in manual.pieces(variant):
        title = f"{piece.name}{', royal' * piece.royal} ({piece.betza or '-'}): {piece.moves}"
        kind = pattern.as_played(variant, variant.kind(variant.piece(piece.letter)))
        lines += ["", _wrapped(title, f"  {piece.letter}  "), *_drawing(kind)]
    return [*lines, "", f"  {_LEGEND}", ""]


def run(args: argparse.Namespace) -> int:
    readings, wanted = catalog.examine(args.file), [name.lower() for name in args.games]
    if missing := set(wanted) - {reading.name for reading in readings}:
        raise TenfoldError(f"{args.file} has no game {quoted(min(missing))}")
    readings = [reading for reading in readings if reading.name in wanted or not wanted]
    for reading in readings:
        reading.verify()
        if variant := reading.variant:
            rules = f" ({', '.join(rule.name for rule in variant.rules)})" * bool(variant.rules)
            print(f"{reading.name}: accepted, {variant.files}x{variant.ranks}, family {variant.family}{rules}")
        else:
            print(f"{reading.name}: refused: {reading.fault}")
        for note in reading.notes + (words.doubts(variant) if variant else []):
            print(f"  note: {note}")
        if variant and not args.brief:
            print("\n".join(_description(variant)))
    refused = sum(not reading.variant for reading in readings)
    print(f"{len(readings) - refused} accepted, {refused} refused")
    return SOME_REFUSED if refused else 0
