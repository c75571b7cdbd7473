"""Small positions, written as lists of men."""

import re

from tenfold import Board


def position(variant, men, rest="w - - 0 1"):
    """The board that holds `men`, such as "Ka1 Pe2 kj10"; `rest` is the FEN's other fields."""
    start = Board(variant)
    letters = {man[1:]: man[0] for man in men.split()}
    rows = [
        "".join(letters.pop(f"{file}{rank}", ".") for file in "abcdefghij"[: start.files])
        for rank in range(start.ranks, 0, -1)
    ]
    assert not letters, "men off the board"
    return Board(variant, re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows)) + " " + rest)


def men(board):
    """The men on the board, as a set in the form that `position` takes."""
    return {letter + square for square, letter in board.piece_map().items()}


def moves(board, square=None):
    """The text of every legal move, or of those from one square."""
    return {move.uci() for move in board.legal_moves if square in (None, move.from_square)}


def targets(board, square):
    return {move.to_square for move in board.legal_moves if move.from_square == square}


def play(board, line):
    for text in line.split():
        board.push_uci(text)
    return board


def words(text):
    return set(text.split())
