"""Search a position, and print the best lines as they deepen. Scores are from White's side."""

import argparse
from collections import deque
from pathlib import Path

from tenfold import Board, Line, TenfoldError, pgn
from tenfold.cli import _suites
from tenfold.cli._common import notify, whole_number
from tenfold.cli._searching import add_search_arguments, ending_text, limit_of, ready_searcher, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="a game that 'tenfold variants' lists")
    add_search_arguments(parser, default_seconds=5)
    parser.add_argument("--multipv", type=whole_number(1), default=1, metavar="N", help="lines to show (default: 1)")
    parser.add_argument("--pgn", metavar="FILE", help="in place of VARIANT: the last position of a game in this file")
    parser.add_argument("--game", type=whole_number(1), metavar="N", help="which game of the file (default: 1)")
    parser.add_argument("--suite", type=Path, metavar="FILE", help="run the bm, am and dm tests of this EPD file")


def run(args: argparse.Namespace) -> int:
    if args.suite:
        return _run_suite(args)
    board = _position(args)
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
    turn = board.variation_san(best.turn).split(".")[-1].strip()
    print(f"\nBest move: {turn} ({','.join(move.uci() for move in best.turn)})")
    return 0


def _run_suite(args: argparse.Namespace) -> int:
    if args.fen is not None or args.pgn is not None or args.game:
        raise argparse.ArgumentError(None, "--suite does not go with --fen, --pgn or --game")
    tests, limit, passed = _suites.read(args.suite, args.variant or "chess"), limit_of(args), 0
    for test in tests:
        if not (test.best or test.avoid or test.mate):
            raise TenfoldError(f"{args.suite}, {test.name}: it has no bm, am or dm to test")
    for test in tests:
        with ready_searcher(test.board.variant, args.hash, args.threads) as searcher:
            line = searcher.search(test.board, limit)
        passed += (is_met := test.is_met_by(line))
        found = f"{test.board.san(line.move)} {score_text(test.board, line)}" if line.move else "the game is over"
        print(f"{test.name}: {'passed' if is_met else 'FAILED'}, {found}", flush=True)
    print(f"{passed} of {len(tests)} passed")
    return 0


def _position(args: argparse.Namespace) -> Board:
    if args.pgn is None:
        if args.variant is None or args.game:
            raise argparse.ArgumentError(None, "--game needs --pgn" if args.game else "give VARIANT, or --pgn FILE")
        return Board(args.variant, args.fen)
    if args.variant is not None or args.fen is not None:
        raise argparse.ArgumentError(None, "--pgn does not go with VARIANT or --fen: the file names its game")
    number = args.game or 1
    game = next((game for index, game in enumerate(pgn.read_file(args.pgn), 1) if index == number), None)
    if game is None:
        raise pgn.PgnError(f"{args.pgn} has no game {number}")
    if game.errors:
        raise game.errors[0]
    for note in game.notes:
        notify(note)
    return game.end().board()


def _show(board: Board, line: Line) -> None:
    figures = f"{line.depth:>5} {score_text(board, line):>7} {line.time:>7.2f} {line.nodes:>13,}"
    print(f"{figures}  {board.variation_san(line.pv)}")
