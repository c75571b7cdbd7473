"""UCI's `position`."""

import itertools
import re
from dataclasses import dataclass

from tenfold import Board, Move
from tenfold.movegen.game import NULL_MOVE
from tenfold.movegen.notation import epd
from tenfold.protocol.arguments import CommandError

_MOVE_LIKE = re.compile(r"[a-z][0-9]|@|[O0]-[O0]|^0000$|^--$", re.IGNORECASE)
_UNKNOWN_WORD = re.compile(r"[a-z_]{3,}")  # No field of a FEN after its castling rights looks so.
_LEAST_FIELDS = 4
_ROOT = re.compile(rf'(?:{epd.OPEN_STRING}"|\\"|(?! moves ).)*', re.DOTALL)  # An EPD string may hold the word.


def is_meant_as_move(word: str) -> bool:
    """Tell a move, however badly written, from an unknown word. Passing over a move would give a wrong position."""
    return bool(_MOVE_LIKE.search(word))


@dataclass(frozen=True)
class Position:
    """The `board` that `moves` reach from `fen`, or from the start position if that is None."""

    board: Board
    fen: str | None = None
    moves: tuple[str, ...] = ()

    def followed_by(self, text: str) -> Position:
        """Return the position that the next `position` command gives, or raise a `TenfoldError`."""
        fen, moves = _read(text)
        # A GUI sends the whole game before every move. Replaying it all would cost time on the clock.
        board, played = (self.board.copy(), self.moves) if fen == self.fen else (Board(self.board.variant, fen), ())
        shared = 0
        while shared < min(len(played), len(moves)) and played[shared] == moves[shared]:
            shared += 1
        for _step in range(sum(move.count(",") + 1 for move in played[shared:])):
            board.pop()
        for move in moves[shared:]:
            if move == NULL_MOVE:
                board.push(Move.null())
            else:
                board.push_uci(move)
        return Position(board, fen, moves)


def _read(text: str) -> tuple[str | None, tuple[str, ...]]:
    root = _ROOT.findall(f" {text} ")[0]
    moves = tuple(filter(is_meant_as_move, f" {text} "[len(root) :].split()))
    line = f"{root} ".partition(" fen ")[2].strip()
    if epd.split(line)[1]:
        return line, moves
    fen: str | None
    if fields := line.split():
        later = itertools.takewhile(lambda word: not _UNKNOWN_WORD.fullmatch(word), fields[_LEAST_FIELDS:])
        known = [*fields[:_LEAST_FIELDS], *later]
        fen, others = " ".join(known), fields[len(known) :]
    else:
        fen, others = None, root.split()
    if not (fen or "startpos" in others) or any(map(is_meant_as_move, others)):
        raise CommandError("expected 'startpos' or 'fen FEN', then 'moves'")
    return fen, moves
