"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import marked, men_of
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import CASTLE, MANNER, StepList, origin_of
from tenfold.movegen.board.structs import POWER, Position
from tenfold.movegen.generate import check
from tenfold.movegen.generate.attacks import attacks, far_attackers, queen_sight, suspects
from tenfold.movegen.generate.castling import castling_of
from tenfold.movegen.generate.legality import doubt_all, screen, try_out
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import Bits, join, kernel, lowest, without_lowest


@kernel
def petrified(pos: Position, colour: int) -> Bits:
    """The men of `colour` that are held by a gaze. A petrified gorgona still petrifies."""
    gaze = join(0, 0)
    gorgonas = marked(pos, read(pos.groups[colour ^ 1]), POWER)
    while gorgonas:
        gaze |= queen_sight(pos, lowest(gorgonas))
        gorgonas = without_lowest(gorgonas)
    return gaze & men_of(pos, colour)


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
