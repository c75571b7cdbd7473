"""Which half is to step, and why a turn cannot begin so."""

from tenfold.movegen.board.position import royals
from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.families.ambi.rules import LEFT, RIGHT
from tenfold.movegen.families.explain import Attempt, Explainer, Markers, Reason, squares_of, the_king, with_article
from tenfold.movegen.game import Game

_HALVES = {LEFT: "left", RIGHT: "right"}


def _due(game: Game) -> int:
    return RIGHT if game.pos.now.midturn else LEFT


def _kings(game: Game) -> str:
    if royals(game.pos, game.pos.now.side).bit_count() == 1:
        return the_king(game.variant)
    return f"both {the_king(game.variant).partition(' ')[2]}s"


class AmbiExplainer(Explainer):
    def mark(self, game: Game, markers: Markers) -> None:
        pos = game.pos
        markers.notice = "The right half (R) ends the turn." if pos.now.midturn else "The left half (L) steps first."
        for square in squares_of(game, WHITE, BLACK):
            half = pos.rules.movers[pos.board[square]].mark
            markers.notes[name_of(square)] = f"Of the {_HALVES[half]} half."
            if pos.board[square] & 1 == pos.now.side and half != _due(game):
                markers.mark(square, "idle")

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        game, pos = attempt.game, attempt.game.pos
        if (half := pos.rules.movers[attempt.piece].mark) != _due(game):
            return Reason(f"That man is of the {_HALVES[half]} half, and the {_HALVES[_due(game)]} half is to step.")
        if attempt.victim and pos.rules.movers[attempt.victim].royal:
            return Reason(f"No step takes {with_article(game.variant.kind(attempt.victim).name)}.")
        if not pos.now.midturn and attempt.as_chess_step():
            return Reason(f"No step of the right half could then end the turn with {_kings(game)} safe.")
        return None


EXPLAINER = AmbiExplainer
