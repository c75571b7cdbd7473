"""Tenfold, made to begin with the steps on its command line, to resign after so many, and to write down its game.

XBoard reads an opening file before the engine has taught it the game, so the engines must play the opening themselves.
"""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from tenfold import Search, load_variants
from tenfold.board import game_of
from tenfold.protocol.cecp.dialogue import Cecp
from tenfold.protocol.cecp.xboard.game import XBoardGame
from tenfold.protocol.main import serve

parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int, default=sys.maxsize)
parser.add_argument("--variant-file")
parser.add_argument("opening", nargs="*")
script = parser.parse_intermixed_args()
if script.variant_file:
    load_variants(script.variant_file)
opening = [step for step in script.opening if step]  # XBoard adds an empty argument after a quoted one
safe_moves, play, think, stand_by = XBoardGame.safe_moves, Cecp._play, Cecp._think, Cecp._stand_by


def scripted_turn(board):
    """What the opening has for the rest of this turn."""
    played, ahead = [move.uci() for move in board.move_stack], board.copy()
    for step in opening[len(played) :] if played == opening[: len(played)] else ():
        ahead.push_uci(step)
        if not ahead.is_mid_turn():
            break
    return tuple(ahead.move_stack[len(played) :])


def play_as_scripted(cecp, line):
    turn = scripted_turn(cecp._board)
    play(cecp, replace(line, pv=turn, _turn_length=len(turn)) if turn else line)


def think_or_resign(cecp):
    game = game_of(cecp)
    if len(game.board.move_stack) >= script.steps and game.is_between_turns() and not game.outcome():
        cecp.console.send("resign")
    else:
        think(cecp)


def write_down_and_stand_by(cecp):
    if steps := cecp._board.move_stack:
        Path(f"{os.getpid()}.steps").write_text(" ".join(map(str, steps)))
    stand_by(cecp)


XBoardGame.safe_moves = lambda game, board: list(scripted_turn(board)[:1]) or safe_moves(game, board)
Cecp._play, Cecp._think, Cecp._stand_by = play_as_scripted, think_or_resign, write_down_and_stand_by
Search._stand_in = lambda search: None  # It waits for the compiler, so that a cold cache gives the same game.
sys.exit(serve())
