"""Compulsory capture."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.steps import origin_of, victim_of
from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.combined.kernels.capture import MUST_TAKE
from tenfold.movegen.families.combined.rule import Rule
from tenfold.movegen.families.explain import Attempt, Markers, Reason
from tenfold.movegen.game import Game
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant

_RULE = "A side that can capture must do so."


@dataclass(frozen=True)
class Capture(Rule):
    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        return cls() if inherited.flag("mustCapture", False) else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        rules.combined.must_capture = True

    def words(self, variant: Variant) -> list[str]:
        return [_RULE]

    def mark(self, game: Game, markers: Markers) -> None:
        if game.pos.now.forced & MUST_TAKE:
            markers.notice = "A capture must be made."

    def why_illegal(self, attempt: Attempt, step: int) -> Reason | None:
        if not attempt.game.pos.now.forced & MUST_TAKE or victim_of(step):
            return None
        return Reason(_RULE, tuple(sorted(set(map(origin_of, attempt.game.legal_steps())))))


RULE = Capture
