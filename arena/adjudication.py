"""Ending a game early, by its length or by the scores on which both engines agree."""

from tenfold import BLACK, WHITE, Board, Outcome
from tenfold.arena.settings import Settings


class Adjudicator:
    """For one game. Moves are counted from its first position, with the opening."""

    def __init__(self, settings: Settings, opening_turns: int) -> None:
        self._settings, self._opening_turns = settings, opening_turns
        self._scores: list[int | None] = []  # for White, after each turn

    def judge(self, board: Board, mover: bool, score: int | None) -> Outcome | None:
        """Note the score with which `mover` has just ended a turn, and return the verdict if there is one."""
        self._scores.append(score if score is None or mover == WHITE else -score)
        moves = (self._opening_turns + len(self._scores)) // 2
        resign, draw = self._settings.resign, self._settings.draw
        if resign and (scores := self._latest(resign.moves)):
            if min(scores) >= resign.score or max(scores) <= -resign.score:
                return Outcome(WHITE if scores[0] > 0 else BLACK, "adjudicated win")
        # In a race or an exchange, level scores show only that neither engine can yet see the end.
        if draw and moves >= draw.after and board.halfmove_clock >= 2 * draw.moves:
            if (scores := self._latest(draw.moves)) and max(map(abs, scores)) <= draw.score:
                return Outcome(None, "adjudicated draw")
        if self._settings.max_moves and moves >= self._settings.max_moves:
            return Outcome(None, "adjudicated length")
        return None

    def _latest(self, moves: int) -> list[int]:
        """Both engines' scores for so many moves, or nothing if any is missing."""
        scores = [score for score in self._scores[-2 * moves :] if score is not None]
        return scores if len(scores) == 2 * moves else []
