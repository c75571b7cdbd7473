"""The opponent's turn on which the engine ponders. In CECP the engine chooses it, and must notice if it comes."""

from dataclasses import dataclass

from tenfold import Board, LimitError
from tenfold.protocol.turns import Turn

CLOCK_SHARE = 0.9  # A ponder search plays on only if this much of the clock it assumed is really there.


@dataclass(frozen=True)
class Guess:
    """A turn, the number of steps before it, and the time that the engine expected to have after it."""

    turn: Turn
    start: int
    clock: float

    def position_after(self, board: Board) -> Board | None:
        """Return the position to ponder, or None if the turn would end the game."""
        expected = board.copy()
        try:
            for move in self.turn:
                expected.push(move)
        except LimitError:
            return None
        return None if expected.outcome() else expected

    def still_to_come(self, board: Board) -> Turn | None:
        """Return the steps that have not been played yet, or None if the opponent has played others."""
        played = tuple(board.move_stack[self.start :])
        return self.turn[len(played) :] if played == self.turn[: len(played)] else None

    def holds(self, board: Board, clock: float) -> bool:
        return self.still_to_come(board) is not None and clock >= CLOCK_SHARE * self.clock
