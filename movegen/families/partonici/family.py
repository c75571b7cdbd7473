"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

import re
from dataclasses import replace
from typing import ClassVar

from tenfold.movegen.board.position import set_extra
from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import OVER
from tenfold.movegen.families.base import EndingState
from tenfold.movegen.families.checkless import Checkless, forward_only, require_crown, unpromoted_fault, without_royalty
from tenfold.movegen.families.partonici.rules import NOBODY, STEPS_TO_WIN, generate, judge, leader, make
from tenfold.movegen.variants import betza
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import KeyFault


class Partonici(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    judge = staticmethod(judge)
    passing_is_worst = False
    keys: ClassVar[dict[str, str]] = {"promotedToLead": "4"}

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        if not re.fullmatch("[0-9]{1,2}", variant.settings["promotedToLead"]):
            raise KeyFault("promotedToLead", "must be a number from 0 to 99")
        variant = without_royalty(variant).with_short_pawns().without_promotion()
        require_crown(variant)
        men = [replace(kind, betza="fmW", moves=betza.parse("fmW")) if kind.pawn else kind for kind in variant.kinds]
        promoted = [
            replace(kind, letter=f"+{kind.letter}", name=f"promoted {kind.name}") for kind in men if not kind.pawn
        ]
        return replace(variant, kinds=(*map(forward_only, men), *promoted))

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return False

    def configure(self, rules: Rules) -> None:
        variant, crowned = self.variant, self.variant.crowned()
        rules.setting = int(variant.settings["promotedToLead"])
        for piece in variant.all_pieces():
            kind = variant.kind(piece)
            promoted = (kind.pawn and crowned) or kind
            rules.movers[piece].becomes = variant.piece(f"+{promoted.bare_letter}") + (piece & 1)

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        if tokens:
            if len(tokens) > 1 or tokens[0] not in map(str, range(1, STEPS_TO_WIN + 1)) or leader(pos) == NOBODY:
                raise self.bad_state(tokens)
            set_extra(pos, int(tokens[0]))
        pos.now.over = pos.now.extra == STEPS_TO_WIN

    def write_state(self, pos: Position) -> list[str]:
        return [str(pos.now.extra)] if pos.now.extra else []

    def fault(self, pos: Position) -> str | None:
        if pos.now.over and leader(pos) != pos.now.side:
            return "a lead is won on an enemy step, so the winner must be the side to move"
        return self.place_fault(pos)

    def ending_states(self) -> list[EndingState]:
        can_lead = int(self.variant.settings["promotedToLead"]) < 4  # with an enemy left, among four men
        return [EndingState(extra=steps) for steps in range(STEPS_TO_WIN if can_lead else 1)]

    def place_fault(self, pos: Position) -> str | None:
        for piece in self.variant.all_pieces():
            far_rank = self.variant.rank_squares(piece & 1 ^ 1, 0)
            if pos.rules.movers[piece].becomes != piece and (fault := unpromoted_fault(pos, piece, far_rank)):
                return fault
        return None

    def landmarks(self) -> list[frozenset[int]]:
        return [frozenset(self.variant.rank_squares(WHITE, 0))]

    def reason(self, pos: Position, occasion: int) -> str:
        return "lead held" if occasion == OVER else f"{super().reason(pos, occasion)}, men counted"


FAMILY = Partonici
