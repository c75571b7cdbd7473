"""Kings that may not see each other along an open line."""

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import first_stop, span
from tenfold.movegen.jit import inline


@inline
def would_face(pos: Position, square: int, king: int) -> bool:
    direction = span(pos.rules, square, king).direction
    return king != 0 and pos.rules.combined.facing >> direction & 1 != 0 and first_stop(pos, square, direction) == king


@inline
def kings_face(pos: Position) -> bool:
    return pos.now.king[WHITE] != 0 and would_face(pos, pos.now.king[WHITE], pos.now.king[BLACK])
