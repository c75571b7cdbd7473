"""Tenfold, made to begin with the moves on its command line.

XBoard reads an opening file before the engine has taught it the game, so the engines must play the opening themselves.
"""

import sys

from tenfold.protocol.main import serve
from tenfold.protocol.xboard_wire import Wire

safe_moves = Wire.safe_moves


def opening_move_or_any(wire, board):
    played, opening = [move.uci() for move in board.move_stack], sys.argv[1:]
    if len(played) < len(opening) and played == opening[: len(played)]:
        return [board.parse_uci(opening[len(played)])]
    return safe_moves(wire, board)


if __name__ == "__main__":
    Wire.safe_moves = opening_move_or_any
    sys.exit(serve())
