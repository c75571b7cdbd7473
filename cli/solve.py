"""Prove the shortest win of the side to move, with every key and the lines of play; or that there is none.

A mate is any of the game's ways to win. The exit status is 1 if a limit came before some answer.
"""

import argparse
import functools
import json
import time
from pathlib import Path
from typing import Any

from tenfold import Board, Limit, Move, TenfoldError
from tenfold.board import game_of
from tenfold.cli import _suites
from tenfold.cli._common import notify_once, seconds, whole_number
from tenfold.problems import solve_with
from tenfold.search.solver import MAX_MATE, Solver
from tenfold.support.errors import require_range

UNDECIDED = 1

Json = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a game that 'tenfold variants' lists")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="an EPD file of problems, in place of --fen")
    parser.add_argument("--fen", help="the problem")
    parser.add_argument("--mate", type=whole_number(1), metavar="N", help="the most moves (default: each line's dm)")
    parser.add_argument("--time", type=seconds, metavar="SECONDS", help="give a problem up after this long")
    parser.add_argument("--nodes", type=whole_number(1), metavar="N", help="or after about this many positions")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON; for a file, a list of them")


def _problems(args: argparse.Namespace) -> list[tuple[str, Board, int]]:
    if (args.file is None) == (args.fen is None):
        raise argparse.ArgumentError(None, "give either --fen or an EPD file")
    if args.fen is not None and not args.mate:
        raise argparse.ArgumentError(None, "--fen needs --mate N")
    if args.fen is not None:
        return [("", Board(args.variant, args.fen), args.mate)]
    tests = _suites.read(args.file, args.variant)
    for test in tests:
        if (args.mate or test.mate or 0) < 1:
            raise TenfoldError(f"{args.file}, {test.name}: it has no mate for the side to move; give dm N, or --mate N")
    return [(test.name, test.board, args.mate or test.mate or 0) for test in tests]


def run(args: argparse.Namespace) -> int:
    problems, limit = _problems(args), Limit(time=args.time, nodes=args.nodes)
    require_range("the number of moves to mate", max(mate for _, _, mate in problems), 1, MAX_MATE)
    solver_for = functools.lru_cache(1)(lambda variant: Solver(variant, notify_once))
    answers = []
    for name, board, mate in problems:
        answers.append({"id": name} | _answer(solver_for(game_of(board).variant), board, mate, limit))
        if not args.json:
            lines = answers[-1]["variations"] if args.file is None else []
            print("\n".join([f"{name}: " * bool(name) + _verdict(answers[-1]), *lines]), flush=True)
    if args.json:
        print(json.dumps(answers if args.file else answers[0], indent=2))
    elif args.file:
        print(f"{sum(answer['mate'] is not None for answer in answers)} of {len(answers)} have a mate.")
    return 0 if all(answer["complete"] for answer in answers) else UNDECIDED


def _coordinates(moves: tuple[Move, ...], between: str) -> str:
    return between.join(move.uci() for move in moves)


def _answer(solver: Solver, board: Board, mate: int, limit: Limit) -> Json:
    started = time.perf_counter()
    solution = solve_with(solver, board, mate, limit)
    return {
        "fen": board.fen(),
        "within": mate,
        "mate": solution.mate,
        "cleared": solution.cleared,
        "complete": solution.complete,
        "nodes": solution.nodes,
        "seconds": round(time.perf_counter() - started, 3),
        "keys": [_coordinates(key, ",") for key in solution.keys],
        "keys_san": [board.variation_san(key) for key in solution.keys],
        "lines": [_coordinates(line, " ") for line in solution.lines],
        "variations": [board.variation_san(line) for line in solution.lines],
    }


def _verdict(answer: Json) -> str:
    keys = answer["keys_san"]
    if answer["mate"] is None:
        cleared = f" There is no mate in {answer['cleared']} or fewer." * bool(answer["cleared"])
        return cleared.strip() if answer["complete"] else f"The limit came first.{cleared}"
    short = f", which is shorter than {answer['within']}" * (answer["mate"] < answer["within"])
    found = f" Key: {keys[0]}" if len(keys) == 1 else f" Cooked, with {len(keys)} keys: {', '.join(keys)}" * bool(keys)
    return f"Mate in {answer['mate']}{short}.{found}" + " (The limit came before the rest.)" * (not answer["complete"])
