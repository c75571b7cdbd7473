"""Promotion of pieces, as in shogi: each kind has one promoted form, which a FEN writes with a + before its letter."""

from dataclasses import dataclass, replace
from typing import Self

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.board.tables import NO_LIMIT
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import listed, regions_in_words
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


@dataclass(frozen=True)
class Promotion(Rule):
    changes: tuple[tuple[str, str], ...]  # a letter, and the letter of what it then moves as
    mandatory: bool
    on_capture: bool

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        pieces = inherited.pieces
        changes = {
            old: new for old, new in inherited.promoted.items() if old in pieces.keys() - {"king"} and new in pieces
        }
        if {"king", "pawn"} & set(changes.values()):
            raise KeyFault("promotedPieceType", "cannot promote a piece to the king or the pawn")
        letters = tuple(sorted((pieces[old].letter, pieces[new].letter) for old, new in changes.items()))
        flags = (inherited.flag(key, False) for key in ("mandatoryPiecePromotion", "piecePromotionOnCapture"))
        return cls(letters, *flags) if changes else None

    def adapt(self, variant: Variant) -> Variant:
        forms = (
            replace(variant.kind(variant.piece(new)), letter=f"+{old}", promoted_to=new) for old, new in self.changes
        )
        return replace(variant, kinds=(*variant.kinds, *forms))

    def configure(self, variant: Variant, rules: Rules) -> None:
        table = rules.combined.promotion
        table.on = rules.combined.lists_all = True
        table.mandatory, table.on_capture = self.mandatory, self.on_capture
        for piece in variant.all_pieces():
            if form := variant.piece(f"+{variant.kind(piece).type}"):
                table.forms[piece] = form = form + (piece & 1)
            if form and variant.kind(piece).pawn:  # It is one more choice, to which no limit applies.
                choices = rules.promotions[piece & 1]
                choices[list(choices).index(0)], rules.movers[form].promotion_limit = form, NO_LIMIT

    def words(self, variant: Variant) -> list[str]:
        changes = listed([f"{names(variant, old)} to {names(variant, new)}" for old, new in self.changes])
        deed, zone = "captures" if self.on_capture else "moves", regions_in_words(variant, variant.promotion_regions)
        how = "is" if self.mandatory else "may be"
        return [f"A man that {deed} to or from {zone} {how} promoted, which is written `e7e8+`: {changes}."]


RULE = Promotion
