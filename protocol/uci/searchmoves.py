"""UCI's `searchmoves`, where a move may be a whole turn but the search can be restricted only in its first step."""

from tenfold import Board, IllegalMoveError, Line, Move, TenfoldError
from tenfold.protocol.turns import Turn, ahead_of


class Choices:
    """The first steps and whole turns that may be played on `board`: any, if none of the `words` is legal.

    The search begins at `start`, after the steps that all share. `faults` tells why words were left out.
    """

    def __init__(self, board: Board, words: list[str]) -> None:
        self.board = self.start = board
        self._turns: list[Turn] = []
        self.faults: list[str] = []
        for word in dict.fromkeys(words):
            try:
                self._turns.append(_read(board, word))
            except TenfoldError as error:
                self.faults.append(str(error))
        self._shared: Turn = ()
        while len({turn[: len(self._shared) + 1] for turn in self._turns}) == 1:
            if min(map(len, self._turns)) == len(self._shared) + 1:
                break
            self._shared = self._turns[0][: len(self._shared) + 1]
            self.start = self.start.copy()
            self.start.push(self._shared[-1])
        self.first_steps = list(dict.fromkeys(turn[len(self._shared)] for turn in self._turns)) or None

    def fitted(self, line: Line) -> tuple[Move, ...]:
        """Return a line of the search as one from `board`, or a listed turn instead if it strays from them all."""
        steps = self._shared + line.pv
        if not self._turns or any(steps[: len(turn)] == turn for turn in self._turns):
            return steps
        return max(self._turns, key=lambda turn: [mine == its for mine, its in zip(turn, steps, strict=False)])


def _read(board: Board, word: str) -> Turn:
    board = ahead_of(board)
    board.push_uci(word)
    if "," in word and board.is_mid_turn():
        raise IllegalMoveError(f"{word} is neither one step nor a whole turn")
    return tuple(board.move_stack)
