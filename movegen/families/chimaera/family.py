"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.base import require_power
from tenfold.movegen.families.chimaera.rules import generate, is_legal, make
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.variants.variant import Variant


class Chimaera(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    power_key = "chimaeraTypes"
    lookback = 32  # a swap can undo a pawn's step
    pawns_anywhere = True
    has_swaps = True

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
