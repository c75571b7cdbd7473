"""Moves and positions as CECP carries them, which is not quite as the rest of Tenfold writes them."""

import re
from string import ascii_lowercase, ascii_uppercase

from tenfold import BLACK, WHITE, Board, IllegalMoveError, InvalidMoveError, Move
from tenfold.movegen.squares import name_of, parse_square
from tenfold.movegen.variant import Variant

_MOVE = re.compile(r"([a-z])([0-9]{1,2})([a-z])([0-9]{1,2})(?:([a-zA-Z])|=)?")  # XBoard's `=` declines to promote.
_SQUARE = re.compile(r"([a-z])([0-9]{1,2})")
_HOLDINGS = re.compile(r"\[[^\]]*\]$")
_CAPTURE_SIGN = "X"  # XBoard cannot read a promotion to a piece of this letter.


def looks_like_move(text: str) -> bool:
    return _MOVE.fullmatch(text) is not None


class Wire:
    """The encoding for one game."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._rank_shift = 1 if variant.ranks == 10 else 0  # A board of exactly ten ranks counts them from 0.
        letters = {kind.letter for kind in variant.kinds}
        ours = theirs = ""
        if _CAPTURE_SIGN in letters:
            ours = _CAPTURE_SIGN
            theirs = next(letter for letter in "Y" + ascii_uppercase if letter not in letters)
        self._outward = str.maketrans(ours + ours.lower(), theirs + theirs.lower())
        self._inward = str.maketrans(theirs + theirs.lower(), ours + ours.lower())

    def write_letters(self, letters: str) -> str:
        """Return piece letters, of either case, as XBoard is to know them."""
        return letters.translate(self._outward)

    def write_coordinates(self, move: Move) -> str:
        """Return a move as it stands in a line of analysis."""
        promotion = self.write_letters(move.promotion or "")
        return self._write_square(move.from_square) + self._write_square(move.to_square) + promotion

    def write_move(self, board: Board, move: Move) -> str:
        """Return a legal move as the GUI is to play it."""
        text = self.write_coordinates(move)
        piece = self._variant.piece(board.piece_at(move.from_square) or "")
        zone = self._variant.promotion_regions[_side(board.turn)]
        if move.promotion or not self._variant.kind(piece).pawn or parse_square(move.to_square) not in zone:
            return text
        # A pawn stays a pawn where it might promote. XBoard would add a queen to the coordinates, but not to SAN.
        capture = f"{move.from_square[0]}x" if board.is_capture(move) else ""
        return capture + self._write_square(move.to_square)

    def read_move(self, board: Board, text: str) -> Move:
        """Return the legal move that `text` names, or raise `InvalidMoveError` or `IllegalMoveError`."""
        if not (match := _MOVE.fullmatch(text)):
            raise InvalidMoveError("not a move in coordinates")
        from_file, from_rank, to_file, to_rank, promotion = match.groups("")
        move = Move(
            f"{from_file}{int(from_rank) + self._rank_shift}",
            f"{to_file}{int(to_rank) + self._rank_shift}",
            promotion.lower().translate(self._inward) or None,
        )
        if move in board.legal_moves:
            return move
        # The board's own message would name the squares with ranks from 1.
        if choices := self._promotions(board, move):
            raise IllegalMoveError(f"promote to one of {', '.join(self.write_letters(choices))}")
        if move.from_square not in board.piece_map():
            raise IllegalMoveError(f"no piece on {from_file}{from_rank}")
        raise IllegalMoveError("not legal in this position")

    def safe_moves(self, board: Board) -> list[Move] | None:
        """Return the moves to choose from if XBoard would forfeit the engine for one of the others, else None.

        Testing an en passant capture, XBoard lifts the man beside the taker. After a step of three squares the pawn
        may stand further on, and if it gave check, XBoard believes that it still does.
        """
        if not board.is_check():
            return None
        pieces = board.piece_map()
        safe = [
            move
            for move in board.legal_moves
            if not board.is_en_passant(move) or move.to_square[0] + move.from_square[1:] in pieces
        ]
        return safe if 0 < len(safe) < len(board.legal_moves) else None

    def write_fen(self, fen: str) -> str:
        placement, *fields = fen.split()
        return " ".join([self.write_letters(placement), *fields])

    def read_fen(self, text: str) -> str:
        """Return a GUI's FEN in our own form. What is malformed is left for the board to refuse."""
        fields = text.split()
        if fields:  # In Grand Chess XBoard lists the captured men, as if they were in hand.
            fields[0] = _HOLDINGS.sub("", fields[0]).translate(self._inward)
        if len(fields) > 3 and self._rank_shift:
            fields[3] = self._read_en_passant(fields[0], fields[1], fields[3])
        return " ".join(fields)

    def _promotions(self, board: Board, move: Move) -> str:
        """Return the letters of the pieces to which a move between these two squares may promote."""
        squares = move.from_square, move.to_square
        return "".join(
            each.promotion or "" for each in board.legal_moves if (each.from_square, each.to_square) == squares
        )

    def _write_square(self, square: str) -> str:
        return f"{square[0]}{int(square[1:]) - self._rank_shift}"

    def _read_en_passant(self, placement: str, turn: str, field: str) -> str:
        """Find the squares that the pawn on the field's file has passed, for GUIs disagree about the rank.

        The protocol counts ranks from 0, cutechess from 1, and XBoard always writes the third rank from the edge.
        """
        if not (match := _SQUARE.match(field)):
            return field
        file, rank = match[1], int(match[2])
        passed = self._passed_ranks(placement, file, mover=BLACK if turn == "w" else WHITE)
        third = self._variant.ranks - 2 if turn == "w" else 3
        if passed and (rank in passed or rank + 1 in passed or rank == third):
            return "".join(f"{file}{each}" for each in sorted(passed))
        return field

    def _passed_ranks(self, placement: str, file: str, mover: bool) -> range:
        """Return the ranks, from 1, that a pawn of `mover` on `file` passed if its last step was a long one."""
        variant = self._variant
        pieces = _piece_squares(placement)
        forward = 1 if mover == WHITE else -1
        pawns = {kind.letter if mover == WHITE else kind.letter.lower() for kind in variant.kinds if kind.pawn}
        for home, run in pawn_runs(variant, mover).items():
            if home[0] == file:
                start = int(home[1:])
                for rank in range(start + 2 * forward, start + (run + 1) * forward, forward):
                    if pieces.get(f"{file}{rank}") in pawns:
                        return range(start + forward, rank, forward)
        return range(0)


def pawn_runs(variant: Variant, colour: bool) -> dict[str, int]:
    """Return the squares from which a pawn of `colour` may advance more than one square, and how far."""
    side = _side(colour)
    return {name_of(square): run for square in variant.squares if (run := variant.pawn_run(side, square)) > 1}


def _side(colour: bool) -> int:
    """Return the index by which a `Variant` knows `colour`."""
    return 0 if colour == WHITE else 1


def _piece_squares(placement: str) -> dict[str, str]:
    """Return the letter on each occupied square of a FEN's first field, with no check that it is sound."""
    pieces: dict[str, str] = {}
    for rank, row in enumerate(reversed(placement.split("/")), start=1):
        cells = "".join("." * int(run) if run else letter for run, letter in re.findall(r"([0-9]{1,2})|(.)", row))
        pieces |= {f"{file}{rank}": cell for file, cell in zip(ascii_lowercase, cells, strict=False) if cell != "."}
    return pieces
