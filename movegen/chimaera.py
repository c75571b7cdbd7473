"""Chimaera: it cannot take or be taken, but may change places with the first enemy on any of its lines."""

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.attacks import queen_sight
from tenfold.movegen.family import POWER, require_power
from tenfold.movegen.jit import kernel, lowest, without_lowest
from tenfold.movegen.moves import add_each
from tenfold.movegen.position import begin_step, marked, men_of, put, remove, shift
from tenfold.movegen.records import EMPTY, Position, Rules
from tenfold.movegen.sets import read
from tenfold.movegen.steps import DOUBTFUL, MANNER, QUIET_STEPS, SWAP, StepList, origin_of, pack, piece_of, target_of
from tenfold.movegen.variant import Variant


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    n = orthodox.generate(pos, out, wanted)
    chimaeras = marked(pos, read(pos.groups[side]), POWER if wanted & QUIET_STEPS else 0)
    while chimaeras:
        origin = lowest(chimaeras)
        chimaeras = without_lowest(chimaeras)
        swap = pack(origin, 0, pos.board[origin], EMPTY) | SWAP | DOUBTFUL
        n = add_each(out, n, swap, queen_sight(pos, origin) & men_of(pos, side ^ 1))
    return n


@kernel
def _swap(pos: Position, step: int) -> None:
    """A displaced king or rook loses its right to castle. The step count runs on."""
    origin = origin_of(step)
    target = target_of(step)
    displaced = pos.board[target]
    begin_step(pos)
    remove(pos, target)
    shift(pos, origin, target, piece_of(step))
    put(pos, origin, displaced)
    orthodox.forfeit_castling(pos, origin, target)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    if step & MANNER != SWAP:
        return orthodox.is_legal(pos, step)
    _swap(pos, step)
    return royalty.is_safe_then_unmake(pos)


@kernel
def make(pos: Position, step: int) -> None:
    if step & MANNER == SWAP:
        _swap(pos, step)
        royalty.end_turn(pos, step)
    else:
        orthodox.make(pos, step)


class Chimaera(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    power_key = "chimaeraTypes"
    lookback = 32  # a swap can undo a pawn's step
    pawns_anywhere = True

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        require_power(variant, Chimaera.power_key, may_take=False)
        return variant

    def configure(self, rules: Rules) -> None:
        super().configure(rules)
        for piece in self.variant.all_pieces():
            if rules.movers[piece].mark:
                rules.prey[piece & 1 ^ 1] &= ~(1 << piece)


FAMILY = Chimaera
