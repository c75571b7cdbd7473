"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace

from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.families.duffers.rules import generate
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.variants.variant import Variant


class Duffers(Royal):
    generate = staticmethod(generate)
    castles = False
    passing_is_worst = False

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        return replace(variant, orthodox_dead_positions=False)

    def landmarks(self) -> list[frozenset[int]]:
        return [frozenset(self.variant.rank_squares(WHITE, 0))]


FAMILY = Duffers
