"""Who is petrified, and by whom."""

from tenfold.movegen.board.bitboard import members, only
from tenfold.movegen.board.position import marked, men_of
from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.board.steps import CASTLE, MANNER
from tenfold.movegen.board.structs import POWER, Position
from tenfold.movegen.families.explain import Attempt, Explainer, Markers, Reason, capital, listed, the_man
from tenfold.movegen.game import Game
from tenfold.movegen.generate.attacks import petrified, queen_sight
from tenfold.movegen.generate.castling import castling_of


def _gazers(pos: Position, square: int) -> list[int]:
    """The gorgonas that hold the man on a square."""
    return members(marked(pos, queen_sight(pos, square) & men_of(pos, pos.board[square] & 1 ^ 1), POWER))


class GorgonaExplainer(Explainer):
    def petrified(self, pos: Position, colour: int) -> int:
        return petrified(pos, colour)

    def mark(self, game: Game, markers: Markers) -> None:
        for colour in (WHITE, BLACK):
            for square in members(petrified(game.pos, colour)):
                gazers = list(map(name_of, _gazers(game.pos, square)))
                markers.mark(square, "stone", f"Petrified by the gaze from {' and '.join(gazers)}.")
                markers.rays += [(gazer, name_of(square), "gaze") for gazer in gazers]

    def warning(self, game: Game, step: int, after: Position) -> str:
        side = game.pos.now.side
        squares = members(petrified(after, side) & ~petrified(game.pos, side))
        men = [f"{game.variant.kind(after.board[square]).name} on {name_of(square)}" for square in squares]
        return f"It leaves your own {listed(men)} petrified." if men else ""

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        game, pos = attempt.game, attempt.game.pos
        movers = [attempt.origin]
        if (step := attempt.as_chess_step()) and step & MANNER == CASTLE:
            movers.append(castling_of(pos, step).rook_from)
        for square in movers:
            if petrified(pos, pos.now.side) & only(square):
                gazers = tuple(_gazers(pos, square))
                return Reason(f"{capital(the_man(game, square))} is petrified by {the_man(game, gazers[0])}.", gazers)
        return None


EXPLAINER = GorgonaExplainer
