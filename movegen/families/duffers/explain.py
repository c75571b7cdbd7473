"""Which pieces may move, and why the others may not."""

from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.steps import origin_of
from tenfold.movegen.families.explain import (
    Attempt,
    Explainer,
    Markers,
    Reason,
    capital,
    pawn_name,
    squares_of,
    with_article,
)
from tenfold.movegen.game import Game


class DuffersExplainer(Explainer):
    def mark(self, game: Game, markers: Markers) -> None:
        free = set(map(origin_of, game.legal_steps()))
        for square in squares_of(game, game.pos.now.side):
            if game.variant.kind(game.pos.board[square]).pawn:
                continue
            if square in free:
                markers.mark(square, "ready", "It has a step that the rules allow.")
            else:
                markers.notes[name_of(square)] = "It can neither take nor check, so it must stay."

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        if attempt.as_chess_step() is None or attempt.into_check():
            return None
        if attempt.game.pos.now.checker:
            return Reason(f"Only {with_article(pawn_name(attempt.game.variant))} may block a check.")
        return Reason(f"{capital(with_article(attempt.kind.name))} may move only to take or to give check.")


EXPLAINER = DuffersExplainer
