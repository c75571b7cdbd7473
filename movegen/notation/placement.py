"""The board field of a FEN. Reading it needs no tables, and knows no rule."""

import re
from collections.abc import Mapping

from tenfold.movegen.board.squares import name_of, square_at
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import InvalidFenError, quoted

HOLE = "*"  # a missing square
_CELLS = re.compile(r"([1-9][0-9]?)|(\+?.~?)")


def holes_in(field: str) -> frozenset[int]:
    """Nothing is checked."""
    found = set()
    for rank, row in enumerate(reversed(field.split("/"))):
        cells = [cell for run, symbol in _CELLS.findall(row) for cell in [symbol] * int(run or 1)]
        found |= {square_at(file, rank) for file, cell in enumerate(cells) if cell == HOLE}
    return frozenset(found)


def read(variant: Variant, field: str) -> dict[int, int]:
    """The piece on each occupied square. Raises InvalidFenError."""
    rows = field.split("/")
    if len(rows) != variant.ranks:
        raise InvalidFenError(f"the board has {len(rows)} ranks, but {variant.name} has {variant.ranks}")
    men = {}
    for rank, row in enumerate(reversed(rows)):
        file = 0
        for run, symbol in _CELLS.findall(row):
            square = square_at(file, rank)
            if symbol and symbol != HOLE and not variant.piece(symbol):
                raise InvalidFenError(f"{variant.name} has no piece {quoted(symbol)}")
            if symbol and file < variant.files and (symbol == HOLE) != (square in variant.holes):
                raise InvalidFenError(f"{variant.name} has {'a' if symbol == HOLE else 'no'} square {name_of(square)}")
            if symbol and symbol != HOLE:
                men[square] = variant.piece(symbol)
            file += int(run or 1)
        if file != variant.files:
            raise InvalidFenError(f"rank {rank + 1} has {file} files, but {variant.name} has {variant.files}")
    return men


def of_fen(variant: Variant, fen: str) -> dict[int, int]:
    """The same from a whole FEN, whose other fields and men in hand are not looked at."""
    return read(variant, re.split(r"[\s\[]", fen.strip())[0])


def cell(variant: Variant, square: int, piece: int) -> str:
    """As a diagram shows it."""
    return variant.symbol(piece) if piece else HOLE if square in variant.holes else "."


def write(variant: Variant, men: Mapping[int, int]) -> str:
    rows = []
    for rank in reversed(range(variant.ranks)):
        row = "".join(cell(variant, square, men.get(square, 0)) for square in variant.rank_squares(0, rank))
        rows.append(re.sub(r"\.+", lambda run: str(len(run[0])), row))
    return "/".join(rows)
