"""Other results for checkmate, repetition and stalemate."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.families.combined.rule import Rule
from tenfold.movegen.families.explain import OUTCOMES
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant


@dataclass(frozen=True)
class Verdicts(Rule):
    """For the side to move. The defaults are those of chess."""

    checkmate: int = LOSS
    repetition: tuple[int, int] = DRAW, DRAW  # by colour
    stalemate_counts_men: bool = False

    @property
    def is_goal(self) -> bool:
        return True

    @property
    def inverts(self) -> bool:
        return self.checkmate == WIN

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        white = inherited.verdict("nFoldValue", "draw")
        black = -white if inherited.flag("nFoldValueAbsolute", False) else white
        rule = cls(
            inherited.verdict("checkmateValue", "loss"), (white, black), inherited.flag("stalematePieceCount", False)
        )
        return rule if rule != cls() else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        table = rules.combined.verdicts
        table.checkmate, table.stalemate_counts_men = self.checkmate, self.stalemate_counts_men
        table.repetition[:] = self.repetition

    def words(self, variant: Variant) -> list[str]:
        white, black = self.repetition
        who = "the side to move" if white == black else "White"
        said = [f"A side that is checkmated {OUTCOMES[self.checkmate]}."] * (self.checkmate != LOSS)
        said += [f"At a repetition, {who} {OUTCOMES[white]}."] * (white != DRAW)
        by_count = f"At a stalemate, the side with fewer men {OUTCOMES[variant.stalemate]}. Equal numbers draw."
        return said + [by_count] * self.stalemate_counts_men


RULE = Verdicts
