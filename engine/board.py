"""The board of the public API, in the manner of python-chess."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.squares import SQUARE_PATTERN, name_of, parse_square
from tenfold.movegen.board.steps import CASTLE, EN_PASSANT, MANNER, NO_STEP, origin_of, target_of, victim_of
from tenfold.movegen.game import NULL_MOVE, Game, step_text
from tenfold.movegen.generate.castling import castling_of
from tenfold.movegen.notation import placement, san
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants import files as variant_files
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import IllegalMoveError, InvalidMoveError, TenfoldError, quoted

WHITE, BLACK = True, False

_MOVE = re.compile(f"({SQUARE_PATTERN})({SQUARE_PATTERN})([a-z+])?")
_DROP = re.compile(f"([a-z])@(?:({SQUARE_PATTERN})|-)")


def variants() -> list[str]:
    """The names of the games that Tenfold plays: the built-in ones, and then any that have been loaded."""
    return catalog.names()


def load_variants(path: str | os.PathLike[str]) -> list[str]:
    """Load the games of a variant file, and return the names of those that are accepted.

    `Board` raises DefinitionError, with the line and the key, for any other. So does this for a file with no game.
    """
    readings = catalog.load(path)
    variant_files.verify(readings)
    return [reading.name for reading in readings if reading.variant]


@dataclass(frozen=True)
class Move:
    """One step. Squares are names such as "e10"; `promotion` is a lower-case letter, or "+" if it has no choice.

    Castling is the king's move. A man that enters the board has its capital letter in `drop` and no
    `from_square`. One that leaves has no square.
    """

    from_square: str | None
    to_square: str | None
    promotion: str | None = None
    drop: str | None = None

    @classmethod
    def from_uci(cls, text: str) -> Move:
        """Read a step such as "e2e5", "e9e10q", "K@h1" or "K@-". Raises InvalidMoveError."""
        if parts := _MOVE.fullmatch(text.strip().lower()):
            return cls(parts[1], parts[2], parts[3])
        if parts := _DROP.fullmatch(text.strip().lower()):
            return cls(None, parts[2], drop=parts[1].upper())
        raise InvalidMoveError(f"{quoted(text)} is not a move in coordinates, such as e2e4 or e9e10q")

    @classmethod
    def null(cls) -> Move:
        """A pass, as annotators use it. `Board.push` takes it, but it is never among the legal moves."""
        return cls(None, None)

    def uci(self) -> str:
        if self == Move.null():
            return NULL_MOVE
        if self.drop:
            return f"{self.drop}@{self.to_square or '-'}"
        return f"{self.from_square}{self.to_square}{self.promotion or ''}"

    def __str__(self) -> str:
        return self.uci()


def move_of(variant: Variant, step: int) -> Move:
    return Move.null() if step == NO_STEP else Move.from_uci(step_text(variant, step))


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is WHITE, BLACK, or None for a draw."""

    winner: bool | None
    reason: str

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


def diagram(game: Game) -> str:
    """With the men in hand below it. A game whose men can bear marks has wider squares."""
    variant, board = game.variant, game.pos.board
    before = any(kind.letter.startswith("+") for kind in variant.kinds)
    width = before + 1 + any(kind.letter.endswith("~") for kind in variant.kinds)

    def row(label: object, cells: Iterable[str]) -> str:
        padded = (" " * (before and not cell.startswith("+")) + cell for cell in cells)
        return f"{label:>2} {' '.join(cell.ljust(width) for cell in padded)}".rstrip()

    rows = [
        row(rank + 1, (placement.cell(variant, at, board[at]) for at in variant.rank_squares(0, rank)))
        for rank in reversed(range(variant.ranks))
    ]
    rows.append(row("", "abcdefghij"[: variant.files]))
    if hand := game.tables.family.hand(game.pos):
        rows.append(f"In hand: {hand}")
    return "\n".join(rows)


class Board:
    """A game of one variant, from its start or from a FEN. Raises UnknownVariantError or InvalidFenError.

    In a shuffled game, an array's number, as in "518", or "random" may stand for the FEN. Nothing changes when a
    method raises an error.
    """

    def __init__(self, variant: str = "chess", fen: str | None = None) -> None:
        self._variant = catalog.find(variant)
        self._game = Game(self._variant, fen)

    @property
    def variant(self) -> str:
        return self._variant.name

    @property
    def files(self) -> int:
        return self._variant.files

    @property
    def ranks(self) -> int:
        return self._variant.ranks

    @property
    def turn(self) -> bool:
        """WHITE or BLACK."""
        return self._game.pos.now.side == 0

    @property
    def halfmove_clock(self) -> int:
        return self._game.pos.now.clock

    @property
    def fullmove_number(self) -> int:
        return self._game.move_number

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Play may go on past a repetition, the fifty-move rule or a dead position: see `outcome`."""
        return tuple(move_of(self._variant, step) for step in self._game.legal_steps())

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves played so far."""
        return [move_of(self._variant, played.step) for played in self._game.history]

    def _step(self, move: Move) -> int:
        game, text = self._game, move.uci()
        if text == NULL_MOVE:
            game.after_pass()
            return NO_STEP
        origin, target = parse_square(move.from_square or ""), parse_square(move.to_square or "")
        alike = [
            step for step in game.candidates() if target_of(step) == target and (move.drop or origin_of(step) == origin)
        ]
        alike = [step for step in alike if allowed(game.pos, step)]
        for step in alike:
            if step_text(self._variant, step) == text:
                return step
        for step in () if alike or move.promotion else game.legal_steps():
            if step & MANNER == CASTLE and origin_of(step) == origin:  # Programs name either square.
                way = castling_of(game.pos, step)
                if target in (way.king_to, way.rook_from):
                    return step
        choices = ", ".join(step_text(self._variant, step) for step in alike)
        raise IllegalMoveError(f"illegal move {quoted(text)} in {self.fen()}" + (choices and f"; try {choices}"))

    def push(self, move: Move) -> None:
        """Play a move. Raises IllegalMoveError, or LimitError if the game is too long."""
        self._game.push(self._step(move))

    def pop(self) -> Move:
        """Take back the last move and return it. Raises IndexError if there is none."""
        if not self._game.history:
            raise IndexError("there is no move to take back")
        return move_of(self._variant, self._game.pop())

    def parse_uci(self, text: str) -> Move:
        """The legal move with these coordinates. Raises InvalidMoveError or IllegalMoveError."""
        return move_of(self._variant, self._step(Move.from_uci(text)))

    def _push_all(self, text: str, parse: Callable[[str], Move]) -> Move:
        length = len(self._game.history)
        try:
            for index, word in enumerate(text.split(",")):
                move = parse(word)
                if index and not self.is_mid_turn():
                    raise IllegalMoveError(f"illegal move {quoted(text)}: the turn has ended before {move}")
                self.push(move)
        except TenfoldError:
            while len(self._game.history) > length:
                self._game.pop()
            raise
        return move_of(self._variant, self._game.history[-1].step)

    def push_uci(self, text: str) -> Move:
        """Play a step, or steps of one turn joined by commas, and return the last."""
        return self._push_all(text, Move.from_uci)

    def parse_san(self, text: str) -> Move:
        """The legal move with this SAN. Raises InvalidMoveError, IllegalMoveError or AmbiguousMoveError."""
        return move_of(self._variant, san.read(self._game, text))

    def push_san(self, text: str) -> Move:
        """Like `push_uci`, in SAN."""
        return self._push_all(text, self.parse_san)

    def san(self, move: Move) -> str:
        """The SAN of a legal move. Raises IllegalMoveError."""
        return san.write(self._game, self._step(move))

    def variation_san(self, moves: Iterable[Move]) -> str:
        """A line of moves with their numbers, such as "1. e4 e5 2. Nf3". Raises IllegalMoveError."""
        board = self.copy()
        words: list[str] = []
        for move in moves:
            number = f"{board.fullmove_number}. " if board.turn else "" if words else f"{board.fullmove_number}..."
            if words and board.is_mid_turn():
                words[-1] += f",{board.san(move)}"
            else:
                words.append(number + board.san(move))
            board.push(move)
        return " ".join(words)

    def fen(self) -> str:
        return self._game.fen()

    def set_fen(self, fen: str) -> None:
        """Start afresh from a FEN. Raises InvalidFenError."""
        self._game = Game(self._variant, fen)

    def copy(self) -> Board:
        """An independent board with the same position and moves."""
        twin = object.__new__(type(self))
        twin._variant, twin._game = self._variant, self._game.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Board:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.variant, self.root().fen()), self.move_stack

    def __setstate__(self, moves: list[Move]) -> None:
        for move in moves:
            self.push(move)

    def root(self) -> Board:
        """A copy with every move taken back."""
        board = self.copy()
        while board._game.history:
            board._game.pop()
        return board

    def piece_at(self, square: str) -> str | None:
        """The FEN letter of the man on a square, or None. Raises TenfoldError if the board has no such square."""
        index = parse_square(square.lower())
        if not index or not self._variant.offset(index, 0, 0) or index in self._variant.holes:
            raise TenfoldError(f"{self.variant} has no square {quoted(square)}")
        piece = self._game.pos.board[index]
        return self._variant.symbol(piece) if piece else None

    def piece_map(self) -> dict[str, str]:
        """The FEN letter of each man, by square."""
        board = self._game.pos.board
        return {name_of(index): self._variant.symbol(board[index]) for index in self._variant.squares if board[index]}

    def is_mid_turn(self) -> bool:
        """Whether the side to move has begun its turn, and has another step to make."""
        return bool(self._game.pos.now.midturn)

    def is_check(self) -> bool:
        return bool(self._game.pos.now.checker)

    def is_capture(self, move: Move) -> bool:
        return bool(victim_of(self._step(move)))

    def is_castling(self, move: Move) -> bool:
        return self._step(move) & MANNER == CASTLE

    def is_en_passant(self, move: Move) -> bool:
        return self._step(move) & MANNER == EN_PASSANT

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. Draws need no claim."""
        if (ending := self._game.ending()) is None:
            return None
        winner, reason = ending
        return Outcome(None if winner is None else winner == 0, reason)

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def result(self) -> str:
        """The result as PGN writes it: "1-0", "0-1", "1/2-1/2", or "*" while the game goes on."""
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def __str__(self) -> str:
        return diagram(self._game)

    def __repr__(self) -> str:
        return f"Board({self.variant!r}, {self.fen()!r})"


# For the rest of Tenfold, which works in packed steps. With `move_of`, these are its whole way into a Board.


def game_of(board: Board) -> Game:
    """The game that a board shows. A step that is pushed on it is played on the board."""
    return board._game


def step_of(board: Board, move: Move) -> int:
    """The packed form of a legal move. Raises IllegalMoveError."""
    return board._step(move)
