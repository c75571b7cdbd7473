"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.position import men_of, royals, set_extra, set_midturn
from tenfold.movegen.board.squares import name_of, parse_square
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import OVER
from tenfold.movegen.families.checkless import Checkless, bare_fault, pawn_fault, require_crown
from tenfold.movegen.families.damate.rules import admit, can_take, generate, make
from tenfold.movegen.variants import betza
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import KeyFault


def _require_jumps(kind: Kind) -> None:
    takes = [stride for stride in kind.moves if stride.takes]
    if any(stride.hops or stride.gated_counts() for stride in takes):
        raise KeyFault("family", f"damate cannot have the {kind.name}: a hop, a lame leap or a ridden one is no jump")
    lines = {(stride.dx, stride.dy) for stride in takes if not stride.is_leap}
    for stride in filter(lambda stride: stride.is_leap, takes):
        length = max(abs(stride.dx), abs(stride.dy))
        if (stride.dx / length, stride.dy / length) in lines:
            why = "it takes by a leap and along the same line, so one step could jump either of two men"
            raise KeyFault("family", f"damate cannot have the {kind.name}: {why}")


class Damate(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    admit = staticmethod(admit)
    long_turns = True
    must_take = True
    crowns_pawns = True
    passing_is_worst = False

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """A pawn steps and takes straight or diagonally forward, and queens in the enemy's half."""
        kinds = tuple(replace(k, betza="fWfF", moves=betza.parse("fWfF")) if k.pawn else k for k in variant.kinds)
        require_crown(variant)
        for kind in kinds:
            _require_jumps(kind)
        far_half = range((variant.ranks + 1) // 2, variant.ranks)
        return replace(
            variant.with_short_pawns().without_promotion(),
            kinds=kinds,
            promotion_regions=tuple(frozenset(variant.rank_squares(colour, *far_half)) for colour in (0, 1)),
            orthodox_dead_positions=False,
        )

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        """It jumps, and never lands on its victim."""
        return False

    def configure(self, rules: Rules) -> None:
        for piece in self.variant.all_pieces():
            if self.variant.kind(piece).pawn and (crowned := self.variant.crowned()):
                rules.movers[piece].becomes = self.variant.piece(crowned.letter) + (piece & 1)

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        now = pos.now
        if tokens:
            jumper = parse_square(",".join(tokens).lower())
            if not only(jumper) & men_of(pos, now.side) or not can_take(pos, only(jumper)):
                raise self.bad_state(tokens)
            set_midturn(pos, True)
            set_extra(pos, jumper)
        now.over = self._has_king() and not royals(pos, now.side)
        now.forced = can_take(pos, men_of(pos, now.side))

    def write_state(self, pos: Position) -> list[str]:
        return [name_of(pos.now.extra)] if pos.now.midturn else []

    def _has_king(self) -> bool:
        return any(kind.royal for kind in self.variant.kinds)

    def fault(self, pos: Position) -> str | None:
        side = pos.now.side
        if self._has_king() and (royals(pos, side ^ 1).bit_count() != 1 or royals(pos, side).bit_count() > 1):
            return "each side has one king, until that of the side to move is taken"
        if pos.now.over and pos.now.midturn:
            return "a side whose king is taken cannot be in the middle of a turn"
        return bare_fault(pos) or self.place_fault(pos)

    def place_fault(self, pos: Position) -> str | None:
        return pawn_fault(pos, self.variant)

    def reason(self, pos: Position, occasion: int) -> str:
        if occasion == OVER:
            return "king taken"
        return super().reason(pos, occasion)


FAMILY = Damate
