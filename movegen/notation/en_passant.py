"""The en passant field of a FEN."""

import re

from tenfold.movegen.board import bitboard
from tenfold.movegen.board.squares import SQUARE_PATTERN, forward, parse_square
from tenfold.movegen.board.structs import EMPTY, PAWNS, Position
from tenfold.movegen.generate.en_passant import offer_en_passant
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import InvalidFenError, quoted


def squares_in(field: str, most: int) -> set[int]:
    """Raises InvalidFenError."""
    if not re.fullmatch(f"-|({SQUARE_PATTERN}){{1,{most}}}", field):
        some = "one or two" if most == 2 else "some"
        raise InvalidFenError(f"the en passant field must be - or {some} squares, not {quoted(field)}")
    return {parse_square(name) for name in re.findall(SQUARE_PATTERN, field)}


def read(variant: Variant, pos: Position, field: str) -> None:
    """A square that no pawn can have just passed is dropped. Raises InvalidFenError."""
    if not (variant.en_passant and (listed := squares_in(field, 2))):
        return
    enemy = pos.now.side ^ 1
    back = forward(pos.now.side)
    for runner in bitboard.members(bitboard.read(pos.groups[enemy + PAWNS])):
        for length in (2, 3):
            *passed, start = path = [runner + back * distance for distance in range(1, length + 1)]
            runway = (variant.double_steps, variant.triple_steps)[length - 2][enemy]
            could_run = start in runway and all(pos.board[cell] == EMPTY for cell in path)
            if could_run and listed <= set(passed):
                offer_en_passant(pos, runner, sum(1 << passed.index(square) for square in listed))
                return


def passed_squares(pos: Position) -> list[int]:
    now = pos.now
    return sorted(now.runner + (behind + 1) * forward(now.side) for behind in range(2) if now.passed >> behind & 1)
