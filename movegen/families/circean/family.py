"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace
from typing import ClassVar

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.families.base import kinds_named
from tenfold.movegen.families.checkless import bare_fault, unpromoted_fault
from tenfold.movegen.families.circean.rules import generate, judge, make
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.check import check_on_any
from tenfold.movegen.generate.legality import try_out
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import KeyFault


def change_order(variant: Variant) -> list[Kind]:
    """As the game's file gives it, or else in the order of the kinds, with the king last."""
    if variant.settings["changeOrder"]:
        return kinds_named(variant, "changeOrder")
    return sorted(variant.kinds, key=lambda kind: kind.royal)


class Circean(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(try_out)
    make = staticmethod(make)
    find_check = staticmethod(check_on_any)
    judge = staticmethod(judge)
    keys: ClassVar[dict[str, str]] = {"changeOrder": ""}
    castles = False
    passing_is_worst = False
    exchanges = False  # a man that takes is no longer what it was
    royal_counts = range(101)
    pawns_anywhere = True

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        order = change_order(variant)
        if [kind.royal for kind in order] != [False] * (len(variant.kinds) - 1) + [True]:
            raise KeyFault("changeOrder", "must list every piece once, ending with the one royal piece")
        return replace(variant.with_short_pawns().without_promotion(), orthodox_dead_positions=False)

    def configure(self, rules: Rules) -> None:
        pieces = [self.variant.piece(kind.letter) for kind in change_order(self.variant)]
        for piece, following in zip(pieces, [*pieces[1:], pieces[-1]], strict=True):
            rules.movers[piece].becomes, rules.movers[piece + 1].becomes = following, following + 1

    def can_win_bare(self, royals: int) -> bool:
        """By taking every man."""
        return True

    def fault(self, pos: Position) -> str | None:
        for piece in self.variant.all_pieces():
            if pos.count[piece] > (limit := pos.rules.movers[piece].promotion_limit):
                return f"a side can have at most {limit} {self.variant.kind(piece).name}s"
        return bare_fault(pos) or super().fault(pos)

    def place_fault(self, pos: Position) -> str | None:
        first = change_order(self.variant)[0]  # nothing becomes this
        for colour in (WHITE, BLACK) if first.pawn else ():
            far_rank = self.variant.rank_squares(colour ^ 1, 0)
            if fault := unpromoted_fault(pos, self.variant.piece(first.letter) + colour, far_rank):
                return fault
        return None


FAMILY = Circean
