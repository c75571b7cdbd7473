"""CECP's time controls. Unlike UCI, it leaves the engine to remember them and to count the moves."""

import re
from collections.abc import Callable

from tenfold import BLACK, WHITE, Board, Limit, Line
from tenfold.protocol.arguments import CommandError, decimal, whole_number
from tenfold.search.limits import MAX_DEPTH

INSTANT = 0.001  # Seconds: what is left on a clock that has run out.

_BASE_TIME = re.compile(r"([-+]?[0-9.]+)(?::([0-9.]+))?")  # The protocol reserves what follows, as in `25+5`.


class Clock:
    """The time control and both clocks, in seconds. Until told otherwise, 40 moves in 5 minutes.

    `extra_moves` tells how many more moves than turns the GUI has counted toward the control.
    """

    def __init__(self, extra_moves: Callable[[], int] = lambda: 0) -> None:
        self._extra_moves = extra_moves
        self._session_moves = 40
        self._base = 300.0
        self._increment = 0.0
        self._per_move: float | None = None
        self._timed = False  # Whether the GUI has said anything of time. If not, a depth limit stands alone.
        self._depth: int | None = None
        self.node_rate: float | None = None  # As `nps` gave it.
        self._first_turn = 0  # Turns played before the control began.
        self.own = self._opponent = self._base

    def new_game(self, board: Board) -> None:
        """Fill the clocks, lift the depth limit, and go back to the wall clock."""
        self._depth = self.node_rate = None
        self.own = self._opponent = self._base
        self.count_from(board)

    def count_from(self, board: Board) -> None:
        """Start the control's first session at this position."""
        self._first_turn = _turn_number(board) + self._extra_moves()

    def set_level(self, text: str, board: Board) -> None:
        """Obey `level MOVES MINUTES[:SECONDS] INCREMENT`."""
        if len(words := text.split()) != 3:
            raise CommandError("expected 'level MOVES MINUTES[:SECONDS] INCREMENT'")
        minutes, seconds = base.groups("0") if (base := _BASE_TIME.match(words[1])) else (words[1], "0")
        self._session_moves, self._base, self._increment = (
            whole_number("the number of moves", words[0], least=0),
            60 * decimal("the time", minutes, least=0) + decimal("the time", seconds, least=0),
            decimal("the increment", words[2], least=0),
        )
        self._per_move = None
        self._timed = True
        self.own = self._opponent = self._base
        self.count_from(board)

    def set_time_per_move(self, text: str) -> None:
        self._per_move = max(decimal("st", text, least=0), INSTANT)

    def set_depth(self, text: str) -> None:
        self._depth = min(whole_number("sd", text, least=1), MAX_DEPTH)

    def set_node_rate(self, text: str) -> None:
        """A negative rate is XBoard's own setting for the wall clock."""
        rate = decimal("nps", text)
        self.node_rate = None if rate < 0 else rate

    def cost_of(self, line: Line, wall_seconds: float) -> float:
        """Return the seconds that a search took on this clock."""
        if self.node_rate is None:
            return wall_seconds
        return line.nodes / self.node_rate if self.node_rate else line.time

    def set_own(self, text: str) -> None:
        self.own = decimal("time", text) / 100
        self._timed = True

    def set_opponent(self, text: str) -> None:
        self._opponent = decimal("otim", text) / 100

    def charge(self, board: Board, seconds: float) -> None:
        """Account for the move that the engine is about to make on `board`, until the GUI next gives the time."""
        if self._per_move is None:
            self.own += self._increment - seconds + (self._base if self._moves_to_go(board) == 1 else 0)

    def limit(self, board: Board) -> Limit:
        """Return the limit for the engine's search, when it is to move on `board`."""
        if self._per_move is not None or (self._depth is not None and not self._timed):
            return Limit(time=self._per_move, depth=self._depth)
        white, black = (self.own, self._opponent) if board.turn == WHITE else (self._opponent, self.own)
        return Limit(
            depth=self._depth,
            white_clock=max(white, INSTANT),
            black_clock=max(black, INSTANT),
            white_inc=self._increment,
            black_inc=self._increment,
            remaining_moves=self._moves_to_go(board),
        )

    def _moves_to_go(self, board: Board) -> int | None:
        if not self._session_moves:
            return None
        made = max(_turn_number(board) + self._extra_moves() - self._first_turn, 0) // 2
        return self._session_moves - made % self._session_moves


def _turn_number(board: Board) -> int:
    return 2 * (board.fullmove_number - 1) + (board.turn == BLACK)
