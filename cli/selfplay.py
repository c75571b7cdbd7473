"""Play a game with the engine on both sides, drawing the board as it goes. Scores are from White's side."""

import argparse
import datetime
import os
import shutil
import sys
import textwrap
from pathlib import Path

from tenfold import Board, Limit, Searcher, __version__, pgn
from tenfold.cli._searching import add_search_arguments, ending_text, limit_of, ready_searcher, score_text
from tenfold.movegen.variants import arrays, catalog
from tenfold.support import disk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a game that 'tenfold variants' lists")
    add_search_arguments(parser, default_seconds=0.2)
    parser.add_argument("--pgn", type=Path, metavar="FILE", help="add the game to the end of this file")


def run(args: argparse.Namespace) -> int:
    board = Board(args.variant, arrays.fen_for_new_game(catalog.find(args.variant), args.fen))
    limit = limit_of(args)
    if args.pgn:
        _append(args.pgn, "")  # Better to learn now that it cannot be written.
    with ready_searcher(board.variant, args.hash, args.threads) as searcher:
        game = pgn.Game.from_board(board)
        try:
            _play(board, searcher, limit, game)
        finally:  # An interrupted game is kept too.
            if args.pgn:
                _save(game, args.pgn)
    if board.move_stack:
        moves = board.root().variation_san(board.move_stack)
        print(textwrap.fill(moves, 79, break_on_hyphens=False, break_long_words=False))
    print(ending_text(board))
    return 0


def _play(board: Board, searcher: Searcher, limit: Limit, node: pgn.GameNode) -> None:
    """Play the game out on the board, and add each step to the record."""
    frame = f"{board}\n{board.variant}\n"
    print(frame)
    while not board.is_game_over():
        line = searcher.search(board, limit)
        caption = f"{board.variation_san(line.turn)}  {score_text(board, line)}  depth {line.depth}"
        for move in line.turn:
            board.push(move)
            node = node.add_variation(move)
        erase, frame = _eraser(frame), f"{board}\n{caption}\n"
        print(erase + frame)


def _save(game: pgn.Game, path: Path) -> None:
    player = f"Tenfold {__version__}"
    game.headers.update(Event="Self-play", Date=f"{datetime.date.today():%Y.%m.%d}", White=player, Black=player)
    last = game.end()
    if outcome := last.board().outcome():
        game.headers["Result"], last.comment = outcome.result(), outcome.reason
    _append(path, pgn.write_game(game))


def _append(path: Path, text: str) -> None:
    try:
        with path.open("a+b") as file:
            size = file.tell()
            file.seek(0)
            if b"\0" in file.read(min(size, 8)):
                raise pgn.PgnError(f"cannot add to {path}: it is not in UTF-8")
            file.seek(max(0, size - 2))
            gap = "\n\n" if text and size and file.read() != b"\n\n" else ""
        disk.append_whole(path, (gap + text).encode())
    except OSError as error:
        raise pgn.PgnError(f"cannot write {path}: {error.strerror}") from None


def _eraser(frame: str) -> str:
    """The escape codes that wipe a frame just printed, or nothing where frames have to follow one another."""
    height = frame.count("\n") + 1
    understands_ansi = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    if sys.stdout.isatty() and understands_ansi and height < shutil.get_terminal_size().lines:
        return f"\x1b[{height}A\x1b[J"
    return ""
