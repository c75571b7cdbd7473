"""The board field of a FEN. Reading it needs no tables, and knows no rule."""

import re
from collections.abc import Mapping

from tenfold.movegen.board.squares import square_at
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import InvalidFenError, quoted


def read(variant: Variant, field: str) -> dict[int, int]:
    """The piece on each occupied square. Raises InvalidFenError."""
    rows = field.split("/")
    if len(rows) != variant.ranks:
        raise InvalidFenError(f"the board has {len(rows)} ranks, but {variant.name} has {variant.ranks}")
    men = {}
    for rank, row in enumerate(reversed(rows)):
        file = 0
        for run, symbol in re.findall(r"([1-9][0-9]?)|(\+?.~?)", row):
            if symbol and not variant.piece(symbol):
                raise InvalidFenError(f"{variant.name} has no piece {quoted(symbol)}")
            if symbol:
                men[square_at(file, rank)] = variant.piece(symbol)
            file += int(run or 1)
        if file != variant.files:
            raise InvalidFenError(f"rank {rank + 1} has {file} files, but {variant.name} has {variant.files}")
    return men


def of_fen(variant: Variant, fen: str) -> dict[int, int]:
    """The same from a whole FEN, whose other fields and men in hand are not looked at."""
    return read(variant, re.split(r"[\s\[]", fen.strip())[0])


def write(variant: Variant, men: Mapping[int, int]) -> str:
    rows = []
    for rank in reversed(range(variant.ranks)):
        pieces = (men.get(square_at(file, rank)) for file in range(variant.files))
        row = "".join(variant.symbol(piece) if piece else "." for piece in pieces)
        rows.append(re.sub(r"\.+", lambda run: str(len(run[0])), row))
    return "/".join(rows)
