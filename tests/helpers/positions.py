"""Small positions, written as lists of men."""

import re

from tenfold import Board


def position(variant, men, rest="w - - 0 1", hand=None):
    """The board that holds `men`, such as "Ka1 Pe2 +Rc4 k~j10"; `rest` is the FEN's other fields."""
    start = Board(variant)
    pairs = [re.fullmatch(r"(\+?.~?)(.+)", man).groups() for man in men.split()]
    letters = {square: symbol for symbol, square in pairs}
    rows = [
        "".join(letters.pop(f"{file}{rank}", ".") for file in "abcdefghij"[: start.files])
        for rank in range(start.ranks, 0, -1)
    ]
    assert not letters, "men off the board"
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    return Board(variant, f"{placement} {rest}" if hand is None else f"{placement}[{hand}] {rest}")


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


def ending(board):
    """The result and the reason, such as "1-0 checkmate", or None while the game goes on."""
    outcome = board.outcome()
    return outcome and f"{outcome.result()} {outcome.reason}"


def fields(board):
    """The FEN without its board."""
    return board.fen().partition(" ")[2]


def words(text):
    return set(text.split())
