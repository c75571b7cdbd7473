"""Castling as the protocols write it in shuffled games: the king taking his rook in UCI, and O-O in CECP."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tenfold import Board, Move
from tenfold.board import game_of
from tenfold.movegen.board.squares import name_of, parse_square
from tenfold.movegen.board.structs import Castling


def _castlings(board: Board, line: Sequence[Move]) -> Iterator[Castling | None]:
    """How each step of a legal line castles, if it does. It is not played out, which would cost time on the clock."""
    pos = game_of(board).pos
    ways = [way for right, way in enumerate(pos.castlings) if pos.now.castling >> right & 1]
    for move in line:
        squares = parse_square(move.from_square or ""), parse_square(move.to_square or "")
        yield next((way for way in ways if (way.king_from, way.written_to) == squares), None)
        ways = [way for way in ways if {way.king_from, way.rook_from}.isdisjoint(squares)]


def as_king_takes_rook(board: Board, line: Sequence[Move]) -> list[Move]:
    ways = zip(line, _castlings(board, line), strict=True)
    return [replace(move, to_square=name_of(way.rook_from)) if way else move for move, way in ways]


def cecp_words(board: Board, line: Sequence[Move]) -> list[str]:
    """For each step of a legal line, O-O or O-O-O if CECP writes it so, and else nothing."""
    ways = _castlings(board, line) if game_of(board).variant.shuffled else [None] * len(line)
    return ["" if way is None else "O-O" if way.rook_from > way.king_from else "O-O-O" for way in ways]
