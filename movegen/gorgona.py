"""Gorgona: the first enemy on each of its lines is petrified, and cannot move, take or give check."""

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.attacks import attacks, far_attackers, queen_sight, suspects
from tenfold.movegen.family import POWER, require_power
from tenfold.movegen.jit import Bits, join, kernel, lowest, without_lowest
from tenfold.movegen.position import marked, men_of
from tenfold.movegen.records import Position
from tenfold.movegen.sets import only, read
from tenfold.movegen.squares import NOWHERE
from tenfold.movegen.steps import CASTLE, MANNER, StepList, origin_of
from tenfold.movegen.variant import Variant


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
    n = orthodox.candidates(pos, out, men_of(pos, side) & ~petrified(pos, side), wanted)
    if orthodox.find_check(pos):  # even from a petrified man, which any step may set free
        return orthodox.doubt_all(out, n)
    return orthodox.screen(pos, out, n)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    movers = only(origin_of(step))
    if step & MANNER == CASTLE:
        movers |= only(orthodox.castling_of(pos, step).rook_from)
    return not petrified(pos, pos.now.side) & movers and royalty.try_out(pos, step)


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


class Gorgona(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(royalty.make_plainly)
    find_check = staticmethod(find_check)
    power_key = "gorgonaTypes"
    exchanges = False  # each capture changes who is petrified

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        require_power(variant, Gorgona.power_key, may_take=True)
        return variant


FAMILY = Gorgona
