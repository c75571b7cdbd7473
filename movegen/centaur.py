"""Centaur Royal: the royal piece moves as a knight. A side with two is never in check, and can lose one."""

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import ONGOING, PAWNLESS
from tenfold.movegen.jit import inline, kernel, lowest
from tenfold.movegen.position import men_of, royals
from tenfold.movegen.records import Position, Rules
from tenfold.movegen.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.steps import StepList, victim_of
from tenfold.movegen.variant import Variant


@inline
def has_spare(pos: Position, colour: int) -> bool:
    return pos.count[pos.board[pos.now.king[colour]]] > 1


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    n = orthodox.candidates(pos, out, men_of(pos, pos.now.side), wanted)
    return n if has_spare(pos, pos.now.side) else orthodox.screen(pos, out, n)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    return has_spare(pos, pos.now.side) or orthodox.is_legal(pos, step)


@kernel
def find_check(pos: Position) -> int:
    return NOWHERE if has_spare(pos, pos.now.side) else orthodox.find_check(pos)


@kernel
def make(pos: Position, step: int) -> None:
    orthodox.play(pos, step)
    if pos.rules.movers[victim_of(step)].royal:
        enemy = pos.now.side ^ 1
        pos.now.king[enemy] = lowest(royals(pos, enemy))
    royalty.end_turn(pos, step)


@kernel
def judge(pos: Position, occasion: int) -> int:
    if occasion == PAWNLESS and (has_spare(pos, WHITE) or has_spare(pos, BLACK)):
        return ONGOING
    return orthodox.judge(pos, occasion)


class Centaur(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        if sum(kind.royal for kind in variant.kinds) != 1:
            raise KeyFault("family", "centaur needs just one kind of royal piece, such as king = k:N")
        return variant

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        array = variant.start_fen.partition(" ")[0]
        centaurs = [array.count(variant.symbol(piece)) for piece in variant.all_pieces() if variant.kind(piece).royal]
        self.royal_counts = range(1, max([1, *centaurs]) + 1)

    def configure(self, rules: Rules) -> None:
        for piece in self.variant.all_pieces():  # a last centaur is never left attacked, so needs no exception
            rules.prey[piece & 1 ^ 1] |= 1 << piece


FAMILY = Centaur
