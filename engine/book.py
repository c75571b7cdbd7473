"""Opening books: `GAME.book` holds lines of play from the start, one to a line. See docs/training.md."""

import functools
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from tenfold.board import Board, Move, game_of
from tenfold.eval.files import SHIPPED
from tenfold.movegen.variants import catalog
from tenfold.support import disk
from tenfold.support.errors import BookError, TenfoldError

SUFFIX = ".book"
HEADING = "tenfold book 1"
MAX_BYTES = 256 << 10

_OWN_FOLDER = Path(__file__).with_name("books")

Book = dict[int, Counter[Move]]
"""By a position's key, the number of lines that go on with each step."""


def book_text(lines: Iterable[Sequence[Move]]) -> str:
    return "\n".join([HEADING, *sorted(" ".join(map(str, line)) for line in lines)]) + "\n"


def _add_line(book: Book, board: Board, moves: list[Move]) -> None:
    """The board still stands where the line before ended, so what the two share is not played again."""
    played = board.move_stack
    while played != moves[: len(played)]:
        played.pop()
        board.pop()
    for move in moves[len(played) :]:
        board.push(move)
    for before, move in zip(game_of(board).history, moves, strict=True):
        book[before.key][move] += 1


def read_book(path: Path, variant: str) -> Book:
    """Raises BookError."""
    text = disk.read_text(path, "the book", MAX_BYTES, BookError)
    texts = (line.partition("#")[0].replace(",", " ").lower().split() for line in text.splitlines())
    lines = [(number, words) for number, words in enumerate(texts, 1) if words]
    if not lines or lines[0][1] != HEADING.split():
        raise BookError(f"the book {path} does not begin with '{HEADING}', which is what this release reads")
    book: Book = defaultdict(Counter)
    board = Board(variant)
    for number, words in lines[1:]:
        try:
            _add_line(book, board, list(map(Move.from_uci, words)))
        except TenfoldError as error:
            raise BookError(f"the book {path}, line {number}: {error}") from error
    return dict(book)


@functools.cache
def _shipped(variant: str) -> Book:
    path = _OWN_FOLDER / f"{variant}{SUFFIX}"
    return read_book(path, variant) if path.exists() else {}


class Library:
    """The shipped books, or those of a folder in their place, which are read at once. Raises BookError."""

    def __init__(self, name: str = SHIPPED) -> None:
        self.name = SHIPPED if name.lower() == SHIPPED else name
        files = {} if self.name == SHIPPED else catalog.files_in(name, SUFFIX, BookError)
        self._books = {game: read_book(path, game) for game, path in files.items()}
        self._dice = random.Random()

    def book(self, variant: str) -> Book:
        if variant in self._books:
            return self._books[variant]
        return {} if catalog.find(variant).source else _shipped(variant)

    def moves(self, board: Board) -> dict[Move, int]:
        known = self.book(board.variant).get(game_of(board).pos.now.key, Counter())
        return {move: count for move, count in known.most_common() if move in board.legal_moves}

    def choose(self, board: Board) -> Move | None:
        moves = self.moves(board)
        return self._dice.choices(list(moves), list(moves.values()))[0] if moves else None
