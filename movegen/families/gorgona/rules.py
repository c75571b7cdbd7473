"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import CASTLE, MANNER, StepList, origin_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate import check
from tenfold.movegen.generate.attacks import attacks, far_attackers, petrified, suspects
from tenfold.movegen.generate.castling import castling_of
from tenfold.movegen.generate.legality import doubt_all, screen, try_out
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import kernel, lowest, without_lowest


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    n = candidates(pos, out, men_of(pos, side) & ~petrified(pos, side), wanted)
    if check.find_check(pos):  # even from a petrified man, which any step may set free
        return doubt_all(out, n)
    return screen(pos, out, n)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    movers = only(origin_of(step))
    if step & MANNER == CASTLE:
        movers |= only(castling_of(pos, step).rook_from)
    return not petrified(pos, pos.now.side) & movers and try_out(pos, step)


@kernel
def find_check(pos: Position) -> int:
    king = pos.now.king[pos.now.side]
    enemy = pos.now.side ^ 1
    sources = suspects(pos, king, enemy)
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        if attacks(pos, source, king, enemy) and not petrified(pos, enemy) & only(source):
            return source
    if pos.rules.hoppers:
        sources = far_attackers(pos, king, enemy) & ~petrified(pos, enemy)
    return lowest(sources) if sources else NOWHERE
