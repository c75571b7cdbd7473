"""Each rule's own words, markers and reasons, put together."""

from tenfold.movegen.board.position import in_hand
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import DROP, pack
from tenfold.movegen.board.structs import EMPTY
from tenfold.movegen.board.verdicts import LOSS
from tenfold.movegen.families.combined.drops import Drops
from tenfold.movegen.families.combined.kernels.capture import MUST_TAKE
from tenfold.movegen.families.combined.verdicts import Verdicts
from tenfold.movegen.families.explain import Attempt, Explainer, Facts, Markers, Reason, check_after
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


class CombinedExplainer(Explainer):
    def facts(self, variant: Variant) -> Facts:
        facts = super().facts(variant)
        return facts | {"mate_wins": facts["has_king"] and (variant.rule(Verdicts) or Verdicts()).checkmate == LOSS}

    def rules_in_words(self, variant: Variant, *, goals: bool) -> list[str]:
        return [said for rule in variant.rules if rule.is_goal == goals for said in rule.words(variant)]

    def mark(self, game: Game, markers: Markers) -> None:
        for rule in game.variant.rules:
            rule.mark(game, markers)

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        if not (step := attempt.as_chess_step()):
            return None
        return next(filter(None, (rule.why_illegal(attempt, step) for rule in attempt.game.variant.rules)), None)

    def why_no_drop(self, game: Game, piece: int, target: int) -> Reason | None:
        drops = game.variant.rule(Drops)
        if not (drops and target and in_hand(game.pos, piece)):
            return None
        if game.pos.now.forced & MUST_TAKE:
            return Reason("A capture must be made.")
        step = pack(NOWHERE, target, piece, EMPTY) | DROP
        return drops.why_no_drop(game, piece, target) or check_after(game, step) or Reason("That drop is not allowed.")


EXPLAINER = CombinedExplainer
