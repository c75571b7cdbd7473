"""Play a game with the engine on both sides, drawing the board as it goes. Scores are from White's side."""

import argparse
import os
import shutil
import sys
import textwrap

from tenfold import Board
from tenfold.commands._searching import add_search_arguments, ending_text, limit_of, ready_searcher, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_search_arguments(parser, default_seconds=0.2)


def run(args: argparse.Namespace) -> int:
    board = Board(args.variant, args.fen)
    limit = limit_of(args)
    with ready_searcher(board.variant, args.hash, args.threads) as searcher:
        frame = f"{board}\n{board.variant}\n"
        print(frame)
        while not board.is_game_over():
            line = searcher.search(board, limit)
            assert line.move
            caption = f"{board.variation_san([line.move])}  {score_text(board, line)}  depth {line.depth}"
            board.push(line.move)
            erase, frame = _eraser(frame), f"{board}\n{caption}\n"
            print(erase + frame)
    if board.move_stack:
        print(textwrap.fill(board.root().variation_san(board.move_stack), 79, break_on_hyphens=False))
    print(ending_text(board))
    return 0


def _eraser(frame: str) -> str:
    """The escape codes that wipe a frame just printed, or nothing where frames have to follow one another."""
    height = frame.count("\n") + 1
    understands_ansi = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    if sys.stdout.isatty() and understands_ansi and height < shutil.get_terminal_size().lines:
        return f"\x1b[{height}A\x1b[J"
    return ""
