"""Men in hand, who are dropped on vacant squares."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import add_to_hand, among, in_hand, men_of, vacant
from tenfold.movegen.board.squares import NO_DIRECTION, NORTH, NOWHERE, SOUTH
from tenfold.movegen.board.steps import DOUBTFUL, DROP, StepList, pack, victim_of
from tenfold.movegen.board.structs import EMPTY, Position
from tenfold.movegen.generate.attacks import span
from tenfold.movegen.generate.moves import add_each
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population, without_lowest


@kernel
def full_files(pos: Position, piece: int) -> Bits:
    """The files that hold as many of a limited piece as they may."""
    rules = pos.rules
    if rules.combined.drops.per_file == 0:
        return read(rules.playable)
    full = join(0, 0)
    men = left = among(pos, men_of(pos, piece & 1), rules.movers[piece].alike)
    while left:
        square = lowest(left)
        rank = rules.squares[square].rank
        file = read(rules.rays[square][NORTH][rules.ranks - 1 - rank]) | read(rules.rays[square][SOUTH][rank])
        full |= file if population(men & file) + 1 >= rules.combined.drops.per_file else join(0, 0)
        left = without_lowest(left)
    return full


@inline
def _blocks(pos: Position) -> Bits:
    """The squares between the king and the man who checks him."""
    king = pos.now.king[pos.now.side]
    line = span(pos.rules, king, pos.now.checker)
    return read(pos.rules.rays[king][line.direction][line.between]) if line.direction != NO_DIRECTION else join(0, 0)


@kernel
def add_drops(pos: Position, out: StepList, n: int) -> int:
    rules = pos.rules
    drops = rules.combined.drops
    is_unusual = rules.hoppers or rules.combined.tries_all
    flags = DROP | (DOUBTFUL if is_unusual or pos.now.checker or drops.may_not_check else 0)
    empty = vacant(pos) & _blocks(pos) if pos.now.checker and not is_unusual else vacant(pos)
    for piece in range(2 + pos.now.side, rules.pieces, 2):
        if in_hand(pos, piece):
            targets = empty & read(drops.regions[piece])
            if drops.limited >> piece & 1:
                targets &= ~full_files(pos, piece)
            n = add_each(out, n, pack(NOWHERE, 0, piece, EMPTY) | flags, targets)
    return n


@inline
def pocket(pos: Position, step: int) -> None:
    """Put a step's victim in his captor's hand, if the game does that."""
    captive = pos.rules.combined.drops.captives[victim_of(step)]
    if captive:
        add_to_hand(pos, captive, 1)
