"""A game as a plain CECP client keeps it, where a move is a turn in the rulebook's notation."""

from collections.abc import Sequence

from tenfold import Board, IllegalMoveError, Move, Outcome, TenfoldError
from tenfold.board import game_of
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.castling import cecp_words
from tenfold.protocol.cecp.notation import Notation
from tenfold.protocol.turns import Turn, words_of


class CecpGame:
    """Nothing changes when a method raises a `TenfoldError`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.notation = Notation(game_of(board).variant)

    @property
    def turn(self) -> bool:
        """The side whose move the GUI expects."""
        return self.board.turn

    @property
    def extra_moves(self) -> int:
        """How many more moves than turns the GUI has counted."""
        return 0

    def is_between_turns(self) -> bool:
        return not self.board.is_mid_turn()

    def outcome(self) -> Outcome | None:
        """Return how the game has ended, once the GUI has seen all of it."""
        return self.board.outcome()

    def set_fen(self, text: str) -> list[str]:
        """Set up the GUI's position, and return any lines that answer it."""
        self.board.set_fen(self.notation.read_fen(text))
        return []

    def takes_for_pass(self, fen: str) -> bool:
        """Obey a `setboard` that only stands for a pass, and tell whether it was one."""
        return False

    def receive(self, text: str) -> None:
        """Play the GUI's move: a step, or steps of one turn."""
        played = 0
        try:
            for word in text.removesuffix(",").split(","):
                if played and not self.board.is_mid_turn():
                    raise IllegalMoveError(f"the turn has ended before {word}")
                self.board.push(self.notation.read_step(self.board, word))
                played += 1
        except TenfoldError:
            for _ in range(played):
                self.board.pop()
            raise

    def play(self, turn: Turn) -> str:
        """Play the engine's turn, or as much of it as the GUI takes in one move, and return that move."""
        text = self.write_move(turn)
        self.board.push_uci(",".join(move.uci() for move in turn))
        return text

    def play_on(self) -> str | None:
        """Play and return the next move, if it needs no thought."""
        return None

    def take_back(self, count: int) -> None:
        """Take back turns. One that has only begun counts for `undo`, but `remove` keeps the side to move."""
        board, steps = self.board.copy(), 0
        for _ in range(count + (count > 1 and board.is_mid_turn())):
            if not game_of(board).history:
                raise CommandError("no move to take back")
            while game_of(board).history:
                board.pop()
                steps += 1
                if not board.is_mid_turn():
                    break
        for _ in range(steps):
            self.board.pop()

    def safe_moves(self, board: Board) -> list[Move] | None:
        """Return the steps to choose from if the GUI would forfeit the engine for one of the others, else None."""
        return None

    def write_move(self, turn: Turn) -> str:
        """Return the next move of a turn that begins in the present position."""
        return cecp_words(self.board, turn)[0] or ",".join(map(self.notation.write_step, turn))

    def write_line(self, line: Sequence[Move]) -> str:
        """Return a line of analysis from the present position."""
        castlings = iter(cecp_words(self.board, line))
        turns = words_of(self.board, line)
        return " ".join(",".join(next(castlings) or self.notation.write_step(move) for move in turn) for turn in turns)

    def lift(self, square: str) -> list[str]:
        """Return the lines that answer a person who has picked up the man on the GUI's `square`."""
        return []

    def put(self, square: str) -> list[str]:
        """Return the lines that answer a person who has put it down."""
        return []
