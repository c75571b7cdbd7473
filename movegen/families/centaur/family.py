"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.centaur.rules import find_check, generate, is_legal, judge, make
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


def most_centaurs(variant: Variant) -> int:
    """That a side starts with."""
    array = variant.start_fen.partition(" ")[0]
    return max(1, *(array.count(variant.symbol(piece)) for piece in variant.all_pieces() if variant.kind(piece).royal))


class Centaur(Royal):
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
        self.royal_counts = range(1, most_centaurs(variant) + 1)

    def can_win_bare(self, royals: int) -> bool:
        """A spare centaur may give check, since it can be lost."""
        return royals > 1

    def configure(self, rules: Rules) -> None:
        for piece in self.variant.all_pieces():  # a last centaur is never left attacked, so needs no exception
            rules.prey[piece & 1 ^ 1] |= 1 << piece


FAMILY = Centaur
