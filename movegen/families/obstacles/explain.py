"""The goal, the threat to reach it, and why a man may not retreat or take."""

from tenfold.movegen.families.explain import SIDES, Attempt, Explainer, Markers, Reason, pawn_name
from tenfold.movegen.game import Game


class ObstaclesExplainer(Explainer):
    def mark(self, game: Game, markers: Markers) -> None:
        now = game.pos.now
        for square in game.variant.rank_squares(now.side ^ 1, 0):
            markers.mark(square, "goal")
        if now.forced and not now.over:
            markers.notice = f"{SIDES[now.side ^ 1]} threatens to reach the far rank."

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        if attempt.vector[1] <= 0:
            return Reason("Every step must end on a rank nearer the enemy.")
        if attempt.victim and not attempt.kind.pawn:
            return Reason(f"Only {pawn_name(attempt.game.variant)}s take.")
        return None


EXPLAINER = ObstaclesExplainer
