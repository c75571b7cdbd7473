"""Checks that count toward a win, or that are forbidden."""

import random
from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.combination import MAX_CHECKS
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.families.combined.kernels.checks import has_checked, set_checks
from tenfold.movegen.families.combined.rule import Rule
from tenfold.movegen.families.explain import Attempt, Markers, Reason, Tally, in_words
from tenfold.movegen.game import Game
from tenfold.movegen.generate.making import play
from tenfold.movegen.notation import epd
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant

_FORBIDDEN = "No step may give check."
_LICHESS = 3  # checks, from which its FEN counts those that have been given


def _left(field: str) -> tuple[int, ...]:
    counts = map(int, field.lstrip("+").split("+"))
    return tuple(max(0, _LICHESS - count) if field.startswith("+") else count for count in counts)


@dataclass(frozen=True)
class Checks(Rule):
    needed: tuple[int, ...]  # by each side at the start; none if they are not counted
    forbidden: bool

    @property
    def is_goal(self) -> bool:
        return bool(self.needed)

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        field = next(filter(epd.CHECKS.fullmatch, variant.start_fen.split()), "1+1")
        rule = cls(_left(field) if inherited.flag("checkCounting", False) else (), not inherited.flag("checking", True))
        return rule if rule.needed or rule.forbidden else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        table, draw = rules.combined.checks, random.Random(3).getrandbits
        table.counted, table.forbidden = bool(self.needed), self.forbidden
        rules.combined.tries_all |= self.forbidden
        for keys in table.keys:
            keys[1:] = [draw(63) for _ in range(MAX_CHECKS)]

    def read_state(self, pos: Position, field: str) -> None:
        """Without the field, each side has all its checks still to give."""
        for colour, count in enumerate(_left(field) if field else self.needed):
            set_checks(pos, colour, count)

    def words(self, variant: Variant) -> list[str]:
        counts = " checks, or Black ".join(map(in_words, dict.fromkeys(self.needed)))
        return [f"A side wins by giving {counts} checks."] * bool(counts) + [_FORBIDDEN] * self.forbidden

    def reason(self, pos: Position) -> str:
        return "last check" * bool(self.needed and not pos.now.checks[pos.now.side ^ 1])

    def mark(self, game: Game, markers: Markers) -> None:
        for colour in (WHITE, BLACK) if self.needed else ():
            left = game.pos.now.checks[colour]
            markers.tallies[colour].append(Tally(f"{left} check{'s' * (left != 1)} to give"))

    def why_illegal(self, attempt: Attempt, step: int) -> Reason | None:
        play(after := attempt.game.copy_position(), step)
        king = after.now.king[after.now.side ^ 1]
        return Reason(_FORBIDDEN, (king,)) if self.forbidden and has_checked(after, step) else None


RULE = Checks
