"""Castling by a piece that is not royal."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant


@dataclass(frozen=True)
class Commoner(Rule):
    letters: frozenset[str]

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        named = {letter for colour in keys.COLOURS for letter in inherited.letters(f"castlingKingPiece{colour}")}
        letters = frozenset(kind.letter for kind in variant.kinds if kind.letter in named and not kind.royal)
        return cls(letters) if letters and inherited.flag("castling", True) else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        rules.combined.tries_all = True

    def words(self, variant: Variant) -> list[str]:
        said = f"The {names(variant, self.letters)} castles, even through attack, unless it is pseudo-royal."
        return [said] * bool(variant.castlings)


RULE = Commoner
