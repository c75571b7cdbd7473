"""Extinction: the game ends when a side has lost the men of some kind, or of all. That covers the bare king too."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import LOSS, ONGOING, WIN
from tenfold.movegen.families.combined.kernels.extinction import extinction_verdict
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import OUTCOMES, in_words
from tenfold.movegen.variants.inheritance import ANY, Inheritance
from tenfold.movegen.variants.variant import Variant

_MOST = 100


@dataclass(frozen=True)
class Extinction(Rule):
    """See `combination.Extinction`."""

    letters: tuple[str, ...]  # with ANY for all the men together, and nothing for a piece that the game has not
    verdict: int
    left: int
    enemies: int
    claim: bool
    pseudo_royal: bool
    duple_check: bool

    @property
    def is_goal(self) -> bool:
        return True

    @property
    def inverts(self) -> bool:
        return self.verdict == WIN and not self.pseudo_royal

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        named = inherited.sets.get("extinctionPieceTypes", frozenset())
        letters = {inherited.pieces[name].letter if name in inherited.pieces else ANY * (name == ANY) for name in named}
        has_verdict = inherited.text("extinctionValue", "none").lower() != "none"
        pseudo_royal = inherited.flag("extinctionPseudoRoyal", False)
        if not (letters and (has_verdict or pseudo_royal)):
            return None
        return cls(
            letters=tuple(sorted(letters)),
            verdict=inherited.verdict("extinctionValue", "") if has_verdict else ONGOING,
            left=inherited.count("extinctionPieceCount", 0, 0, _MOST),
            enemies=inherited.count("extinctionOpponentPieceCount", 0, 0, _MOST),
            claim=inherited.flag("extinctionClaim", False),
            pseudo_royal=pseudo_royal,
            duple_check=inherited.flag("dupleCheck", False) and pseudo_royal,
        )

    def configure(self, variant: Variant, rules: Rules) -> None:
        table, every = rules.combined.extinction, [kind.type for kind in variant.kinds]
        table.type_count, table.left, table.enemies = len(self.letters), self.left, self.enemies
        table.claim, table.ends, table.verdict = self.claim, not self.pseudo_royal, self.verdict
        table.pseudo_royal, table.duple_check = self.pseudo_royal, self.duple_check
        rules.combined.tries_all |= self.pseudo_royal
        for colour in (WHITE, BLACK):
            table.named |= variant.piece_set(colour, self.letters)
            for index, letter in enumerate(self.letters):
                table.types[colour][index] = variant.piece_set(colour, every if letter == ANY else [letter])

    def words(self, variant: Variant) -> list[str]:
        men = "man" if ANY in self.letters else names(variant, self.letters)
        if self.pseudo_royal:
            few = "its only one" if not self.left else f"one of no more than {in_words(self.left + 1)}"
            duple = " Nor may it leave all of them attacked at once." * self.duple_check
            return [
                f"A side may not leave a {men} attacked if that is {few}: it is checked and mated like a king.{duple}"
            ]
        few = (
            f"only {in_words(self.left)} {men}"
            if self.left == 1
            else f"no more than {in_words(self.left)} of any {men}"
        )
        unless = f", while the other has at least {in_words(self.enemies)}" * bool(self.enemies)
        reply = " It first has one step in which to make things even." * self.claim
        return [
            f"A side that is left with {few if self.left else f'no {men}'} {OUTCOMES[self.verdict]}{unless}.{reply}"
        ]

    def reason(self, pos: Position) -> str:
        if self.pseudo_royal or extinction_verdict(pos) == ONGOING:
            return ""
        return "bare king" if (self.letters, self.left, self.verdict) == ((ANY,), 1, LOSS) else "extinction"


RULE = Extinction
