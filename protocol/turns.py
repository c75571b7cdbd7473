"""Steps, gathered into the turns that both protocols write with commas."""

from collections.abc import Sequence

from tenfold import Board, Move
from tenfold.board import game_of

Turn = tuple[Move, ...]


def turns_in(board: Board, line: Sequence[Move]) -> tuple[list[Turn], Turn]:
    """Return the whole turns of a legal line from `board`, and the steps left over if it stops within one."""
    if not game_of(board).tables.family.long_turns:
        return [(move,) for move in line], ()
    board = ahead_of(board)
    turns: list[Turn] = []
    begun: Turn = ()
    for move in line:
        board.push(move)
        begun += (move,)
        if not board.is_mid_turn():
            turns.append(begun)
            begun = ()
    return turns, begun


def words_of(board: Board, line: Sequence[Move]) -> list[Turn]:
    """Return a legal line from `board` turn by turn, of which the last may be cut short."""
    turns, begun = turns_in(board, line)
    return [*turns, begun] if begun else turns


def ahead_of(board: Board) -> Board:
    """Return a copy without the past, on which a line can be tried however long the game is."""
    twin = board.copy()
    game_of(twin).history.clear()
    return twin


def turn_text(turn: Turn) -> str:
    return ",".join(move.uci() for move in turn)
