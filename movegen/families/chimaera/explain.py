"""Why a chimaera may not swap, or be taken."""

from tenfold.movegen.families.explain import Attempt, Explainer, Reason, capital, the_king, with_article


class ChimaeraExplainer(Explainer):
    def why_illegal(self, attempt: Attempt) -> Reason | None:
        game, has_power = attempt.game, attempt.game.tables.family.has_power
        if not attempt.victim:
            return None
        if has_power(attempt.kind):
            if attempt.among(game.candidates()):
                return Reason(f"After that swap {the_king(game.variant)} would be attacked.")
            return Reason("It can change places only with the first man on one of its eight lines.")
        victim = game.variant.kind(attempt.victim)
        return Reason(f"{capital(with_article(victim.name))} cannot be taken.") if has_power(victim) else None


EXPLAINER = ChimaeraExplainer
