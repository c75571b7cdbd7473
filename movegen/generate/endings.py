"""How a game of checkmate ends: mate, stalemate, and the dead positions."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.squares import shade_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, PAWNLESS, STUCK
from tenfold.movegen.jit import kernel, lowest, without_lowest


@kernel
def is_dead(pos: Position) -> bool:
    """In a position without pawns: only royal pieces are left, or with them one knight, or bishops of one colour."""
    rules = pos.rules
    others = 0
    leapers = 0
    shades = 0
    for colour in range(2):
        pieces = read(pos.groups[colour])
        while pieces:
            square = lowest(pieces)
            pieces = without_lowest(pieces)
            piece = pos.board[square]
            if rules.movers[piece].royal:
                continue
            others += 1
            if rules.minor_leapers >> piece & 1:
                leapers += 1
            elif rules.minor_riders >> piece & 1:
                shades |= 1 << shade_of(square)
            else:
                return False
    return others == 1 if leapers else shades != 3


@kernel
def judge(pos: Position, occasion: int) -> int:
    if occasion == STUCK:
        return LOSS if pos.now.checker else pos.rules.stalemate
    return ONGOING if occasion == PAWNLESS and (pos.rules.plays_on or not is_dead(pos)) else DRAW
