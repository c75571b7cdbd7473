"""The counts that make a lead, and why a man may not retreat or land on an enemy."""

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.families.explain import SIDES, Attempt, Explainer, Facts, Markers, Reason, Tally, in_words
from tenfold.movegen.families.partonici.rules import NOBODY, STEPS_TO_WIN, leader, promoted_men
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


class PartoniciExplainer(Explainer):
    def facts(self, variant: Variant) -> Facts:
        return super().facts(variant) | {"needed": in_words(int(variant.settings["promotedToLead"]))}

    def mark(self, game: Game, markers: Markers) -> None:
        pos = game.pos
        markers.count_men(pos)
        for colour in (WHITE, BLACK):
            promoted, needed = promoted_men(pos, colour), pos.rules.setting
            markers.tallies[colour].append(Tally(f"{promoted}/{needed} promoted", None, "full" * (promoted >= needed)))
        if (ahead := leader(pos)) != NOBODY:
            held = f"{pos.now.extra} of {STEPS_TO_WIN}"
            markers.tallies[ahead].append(Tally(f"lead {held}", None, "full"))
            markers.notice = f"{SIDES[ahead]} leads, and has held the lead through {held} enemy steps."

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        if attempt.victim:
            return Reason("Men land only on vacant squares. They take by gripping or parting the enemy.")
        if attempt.vector[1] <= 0 and attempt.game.pos.rules.movers[attempt.piece].becomes != attempt.piece:
            return Reason("Until it is promoted, a man may only advance.")
        return None


EXPLAINER = PartoniciExplainer
