"""Steps and positions as CECP carries them: in our own notation, but that a board of ten ranks counts them from 0."""

import contextlib
import re
from string import ascii_lowercase

from tenfold import BLACK, WHITE, Board, IllegalMoveError, InvalidMoveError, Move
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.notation.placement import HOLE
from tenfold.movegen.variants.variant import Variant

SQUARE = "[a-z][0-9]{1,2}"
_MOVE = re.compile(f"({SQUARE})({SQUARE})(?:([a-zA-Z+])|=)?")  # XBoard's `=` declines to promote.
_DROP = re.compile(f"([a-zA-Z])@(?:({SQUARE})|-)")
_CASTLING = re.compile("O-O(-O)?|0-0(-0)?", re.IGNORECASE)
_HOLDINGS = re.compile(r"\[[^\]]*\]$")


def looks_like_move(text: str) -> bool:
    step = text.partition(",")[0]
    return bool(_MOVE.fullmatch(step) or _DROP.fullmatch(step) or _CASTLING.fullmatch(step))


class Notation:
    """For one game."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.family = tables_of(variant).family
        self._rank_shift = 1 if variant.ranks == 10 else 0

    def write_symbol(self, symbol: str) -> str:
        """Return the name by which the GUI knows a man that our FEN writes as `symbol`."""
        return symbol

    def read_symbol(self, symbol: str) -> str:
        return symbol

    def write_square(self, square: str) -> str:
        return f"{square[0]}{int(square[1:]) - self._rank_shift}"

    def read_square(self, text: str) -> str:
        return f"{text[0]}{int(text[1:]) + self._rank_shift}"

    def has_square(self, text: str) -> bool:
        rank = int(text[1:]) + self._rank_shift
        return text[0] in ascii_lowercase[: self.variant.files] and 0 < rank <= self.variant.ranks

    def write_step(self, move: Move) -> str:
        origin, target = (self.write_square(square) if square else "-" for square in (move.from_square, move.to_square))
        if move.drop:
            return f"{self.write_symbol(move.drop)}@{target}"
        return origin + target + (self.write_symbol(move.promotion) if move.promotion else "")

    def read_step(self, board: Board, text: str) -> Move:
        """Return the legal step that `text` names, or raise `InvalidMoveError` or `IllegalMoveError`."""
        if _CASTLING.fullmatch(text):
            with contextlib.suppress(IllegalMoveError):
                return board.parse_san(text)
            raise IllegalMoveError("not legal in this position")
        if match := _MOVE.fullmatch(text):
            promotion = match[3] and self.read_symbol(match[3].lower())
            move = Move(self.read_square(match[1]), self.read_square(match[2]), promotion)
        elif match := _DROP.fullmatch(text):
            move = Move(None, match[2] and self.read_square(match[2]), drop=self.read_symbol(match[1].upper()))
        else:
            raise InvalidMoveError("not a move in coordinates")
        with contextlib.suppress(IllegalMoveError, InvalidMoveError):
            return board.parse_uci(move.uci())
        # The board's own message would name the squares with ranks from 1.
        squares = move.from_square, move.to_square
        alike = [each for each in board.legal_moves if (each.from_square, each.to_square) == squares]
        if choices := [self.write_symbol(each.promotion) for each in alike if each.promotion]:
            raise IllegalMoveError(f"promote to one of {', '.join(choices)}")
        if move.from_square and move.from_square not in board.piece_map():
            raise IllegalMoveError(f"no piece on {match[1]}")
        raise IllegalMoveError("not legal in this position")

    def write_fen(self, fen: str) -> str:
        return fen

    def read_fen(self, text: str) -> str:
        """Return a GUI's FEN in our own form. What is malformed is left for the board to refuse."""
        fields = text.split()
        if (
            fields and not self.family.has_hand
        ):  # In Grand Chess XBoard lists the captured men, as if they were in hand.
            fields[0] = _HOLDINGS.sub("", fields[0])
        if len(fields) > 3 and self._rank_shift:
            fields[3] = self._read_en_passant(fields[0], fields[1], fields[3])
        return " ".join(fields)

    def _read_en_passant(self, placement: str, turn: str, field: str) -> str:
        """Find the squares that the pawn on the field's file has passed, for GUIs disagree about the rank.

        The protocol counts ranks from 0, cutechess from 1, and XBoard always writes the third rank from the edge.
        """
        if not (match := re.match(SQUARE, field)):
            return field
        file, rank = match[0][0], int(match[0][1:])
        passed = self._passed_ranks(placement, file, mover=BLACK if turn == "w" else WHITE)
        third = self.variant.ranks - 2 if turn == "w" else 3
        if passed and (rank in passed or rank + 1 in passed or rank == third):
            return "".join(f"{file}{each}" for each in sorted(passed))
        return field

    def _passed_ranks(self, placement: str, file: str, mover: bool) -> range:
        """Return the ranks, from 1, that a pawn of `mover` on `file` passed if its last step was a long one."""
        variant = self.variant
        men = men_in(placement)
        forward = 1 if mover == WHITE else -1
        pawns = {kind.letter if mover == WHITE else kind.letter.lower() for kind in variant.kinds if kind.pawn}
        for home, run in pawn_runs(variant, mover).items():
            if home[0] == file:
                start = int(home[1:])
                for rank in range(start + 2 * forward, start + (run + 1) * forward, forward):
                    if men.get(f"{file}{rank}") in pawns:
                        return range(start + forward, rank, forward)
        return range(0)


def pawn_runs(variant: Variant, colour: bool) -> dict[str, int]:
    """Return the squares from which a pawn of `colour` may advance more than one square, and how far."""
    side = side_of(colour)
    return {name_of(square): run for square in variant.squares if (run := variant.pawn_run(side, square)) > 1}


def side_of(colour: bool) -> int:
    """Return the index by which a `Variant` knows `colour`."""
    return 0 if colour == WHITE else 1


def men_in(placement: str) -> dict[str, str]:
    """Return the symbol on each occupied square of a FEN's first field, with no check that it is sound."""
    men: dict[str, str] = {}
    for rank, row in enumerate(reversed(_HOLDINGS.sub("", placement).split("/")), start=1):
        runs = re.findall(r"([0-9]{1,2})|(\+?.~?)", row)
        cells = [cell for run, symbol in runs for cell in ([""] * int(run) if run else [symbol])]
        men |= {f"{file}{rank}": cell for file, cell in zip(ascii_lowercase, cells, strict=False) if cell.strip(HOLE)}
    return men


def hands_in(placement: str) -> list[str]:
    """Return the symbols of the men in hand, sorted."""
    return sorted(re.findall("[A-Za-z]", "".join(_HOLDINGS.findall(placement))))


def placement_of(variant: Variant, men: dict[str, str]) -> str:
    """Return the first field of a FEN, with these symbols on these squares."""
    files = ascii_lowercase[: variant.files]
    rows = ("".join(men.get(f"{file}{rank}", ".") for file in files) for rank in range(variant.ranks, 0, -1))
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
