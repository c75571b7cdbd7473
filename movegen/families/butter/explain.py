"""The count of men, and why none may land on an enemy."""

from tenfold.movegen.families.explain import Attempt, Explainer, Markers, Reason, capital, with_article
from tenfold.movegen.game import Game


class ButterExplainer(Explainer):
    def mark(self, game: Game, markers: Markers) -> None:
        markers.count_men(game.pos)

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        kind = attempt.kind
        if attempt.victim:
            return Reason("Men land only on vacant squares. To melt an enemy, land next to it.")
        if kind.pawn and attempt.vector[0] and not any(stride.moves and stride.dx for stride in kind.moves):
            return Reason(f"{capital(with_article(kind.name))} goes straight ahead.")
        return None


EXPLAINER = ButterExplainer
