"""Print docs/endings.md: each piece of the decimal games against a bare king, and some pairs. It builds the tables."""

import os

from tenfold.manual.pages import table
from tenfold.movegen.variants import catalog
from tenfold.support import disk
from tenfold.tablebase import lone, material
from tenfold.tablebase.build import Workshop

GAMES = "capablancan falcon halfqueen wyvern oriental dabbabante dabbabante-compound warriors warriors-fil".split()
PAIRS = {"capablancan": ["BB", "BN", "NN"], "oriental": ["LN"]}
HEAD = ("King and", "As in", "Won", "Longest mate", "Wins that the fifty-move rule spoils")


def row(game: str, letters: str) -> tuple[str, ...]:
    variant = catalog.find(game)
    found = Workshop(variant, disk.tables_folder(), os.cpu_count() or 1).table(material.parse(variant, f"K{letters}vK"))
    names, white = [variant.kind(variant.piece(letter)).name for letter in letters], found.shares[0]
    spoiled = f"{white.spoiled / white.won:.1%}" if white.spoiled else "none" * bool(white.won)
    return " and ".join(names), f"`{game}`", f"{lone.share_won(found):.2%}", str(lone.longest(found) or ""), spoiled


def main() -> None:
    kinds = {(kind.identity, kind.name): (game, kind) for game in reversed(GAMES) for kind in catalog.find(game).kinds}
    singles = [row(game, kind.letter) for game, kind in kinds.values() if not (kind.royal or kind.pawn)]
    blocks = [
        "# The atlas of endings",
        "Exact results against a bare king on a hundred squares, with the stronger side to move, from\n"
        "[endgame tables](endgames.md#endgame-tables). `python bench/endings.py` prints this page.",
        "## One piece",
        table(HEAD, *sorted(singles, key=lambda cells: (-float(cells[2][:-1]), int(cells[3] or 0), cells[0]))),
        "## Pairs",
        "Half of all pairs of bishops stand on one colour.",
        table(HEAD, *(row(game, pair) for game, pairs in PAIRS.items() for pair in pairs)),
    ]
    print("\n\n".join(blocks))


if __name__ == "__main__":
    main()
