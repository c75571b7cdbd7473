"""Circean chess: each step turns its piece into the next kind, up to a king. Every king is royal."""

from dataclasses import replace
from typing import ClassVar

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.checkless import bare_fault, unpromoted_fault
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import LOSS, ONGOING, PAWNLESS, STUCK, kinds_named
from tenfold.movegen.jit import kernel
from tenfold.movegen.moves import arriving_as
from tenfold.movegen.position import headcount, men_of
from tenfold.movegen.records import Position, Rules
from tenfold.movegen.steps import DOUBTFUL, StepList, origin_of, piece_of
from tenfold.movegen.variant import Kind, Variant


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    movers = pos.rules.movers
    kept = 0
    for index in range(orthodox.candidates(pos, out, men_of(pos, pos.now.side), wanted)):
        piece = movers[piece_of(out.steps[index])].becomes
        out.steps[kept] = arriving_as(out.steps[index], piece) | movers[piece].royal * DOUBTFUL
        kept += pos.count[piece] < movers[piece].promotion_limit
    return royalty.screen_all(pos, out, kept)


@kernel
def make(pos: Position, step: int) -> None:
    changes = pos.board[origin_of(step)] != piece_of(step)
    royalty.make_plainly(pos, step)
    if changes:
        pos.now.clock = 0


@kernel
def judge(pos: Position, occasion: int) -> int:
    if headcount(pos, pos.now.side) == 0:
        return ONGOING if occasion == PAWNLESS else LOSS
    return orthodox.judge(pos, occasion)


def change_order(variant: Variant) -> list[Kind]:
    """As the game's file gives it, or else in the order of the kinds, with the king last."""
    if variant.settings["changeOrder"]:
        return kinds_named(variant, "changeOrder")
    return sorted(variant.kinds, key=lambda kind: kind.royal)


class Circean(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(royalty.try_out)
    make = staticmethod(make)
    find_check = staticmethod(royalty.check_on_any)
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

    def fault(self, pos: Position) -> str | None:
        is_first = change_order(self.variant)[0].pawn  # so that nothing becomes a pawn
        for piece in self.variant.all_pieces():
            kind, limit = self.variant.kind(piece), pos.rules.movers[piece].promotion_limit
            if pos.count[piece] > limit:
                return f"a side can have at most {limit} {kind.name}s"
            if (
                kind.pawn
                and is_first
                and (fault := unpromoted_fault(pos, piece, self.variant.rank_squares(piece & 1 ^ 1, 0)))
            ):
                return fault
        return bare_fault(pos) or super().fault(pos)

    def reason(self, pos: Position, occasion: int) -> str:
        bare = occasion == STUCK and headcount(pos, pos.now.side) == 0
        return "no pieces left" if bare else super().reason(pos, occasion)


FAMILY = Circean
