"""Kings that may not face each other."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.combined.kernels.facing import kings_face
from tenfold.movegen.families.combined.rule import Rule
from tenfold.movegen.families.explain import Attempt, Reason
from tenfold.movegen.generate.making import play
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant

_STRAIGHT, _DIAGONAL = 0b01010101, 0b10101010  # directions


@dataclass(frozen=True)
class Facing(Rule):
    straight: bool
    diagonal: bool

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        lines = [inherited.flag(key, False) for key in ("flyingGeneral", "diagonalGeneral")]
        return cls(*lines) if any(lines) else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        rules.combined.facing = _STRAIGHT * self.straight | _DIAGONAL * self.diagonal
        rules.combined.tries_all = True
        rules.minor_leapers = rules.minor_riders = 0

    def words(self, variant: Variant) -> list[str]:
        lines = " or ".join(["rank or file"] * self.straight + ["diagonal"] * self.diagonal)
        return [f"No step may leave the two kings on one {lines} with nothing between them."]

    def why_illegal(self, attempt: Attempt, step: int) -> Reason | None:
        play(after := attempt.game.copy_position(), step)
        enemy = after.now.king[after.now.side ^ 1]
        return Reason("That would leave the kings facing each other.", (enemy,)) if kings_face(after) else None


RULE = Facing
