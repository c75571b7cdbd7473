"""Search a position, and print the best lines as they deepen. Scores are from White's side."""

import argparse
from collections import deque

from tenfold import Board, Line
from tenfold.commands._common import whole_number
from tenfold.commands._searching import add_search_arguments, ending_text, limit_of, ready_searcher, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_search_arguments(parser, default_seconds=5)
    parser.add_argument("--multipv", type=whole_number(1), default=1, metavar="N", help="lines to show (default: 1)")


def run(args: argparse.Namespace) -> int:
    board = Board(args.variant, args.fen)
    limit = limit_of(args)
    if not board.legal_moves:
        print(f"{board}\n\nThe game is over: {ending_text(board)}")
        return 0
    with ready_searcher(board.variant, args.hash, args.threads) as searcher:
        # This thread does the printing, so that a closed pipe or Ctrl-C ends the command.
        lines: deque[Line] = deque()
        search = searcher.start(board, limit, multipv=args.multipv, on_line=lines.append)
        print(f"{board}\n\n{'depth':>5} {'score':>7} {'time':>7} {'nodes':>13}  line")
        best = None
        while best is None:
            best = search.wait(0.1)
            while lines:
                _show(board, lines.popleft())
    assert best.move
    print(f"\nBest move: {board.san(best.move)} ({best.move.uci()})")
    return 0


def _show(board: Board, line: Line) -> None:
    figures = f"{line.depth:>5} {score_text(board, line):>7} {line.time:>7.2f} {line.nodes:>13,}"
    print(f"{figures}  {board.variation_san(line.pv)}")
