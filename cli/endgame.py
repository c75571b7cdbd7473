"""Build the table of an ending of up to four men, with those that it depends on, and report on it.

The engine then uses it. A table that is already there is only read.
"""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from tenfold import Board, TablebaseError
from tenfold.board import game_of, move_of
from tenfold.cli._common import whole_number
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.jit.memory import MAX_THREADS
from tenfold.movegen.variants import catalog
from tenfold.support import disk
from tenfold.support.errors import require_range
from tenfold.tablebase import lone, material
from tenfold.tablebase.build import Workshop
from tenfold.tablebase.lookup import Lookup, Verdict, material_of
from tenfold.tablebase.records import MAX_MEN
from tenfold.tablebase.table import Table

Json = dict[str, Any]

_SIDES = {WHITE: "white", BLACK: "black"}
_RESULTS = {WIN: "win", DRAW: "draw", LOSS: "loss"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a game that 'tenfold variants' lists")
    parser.add_argument("ending", nargs="?", metavar="ENDING", help="White's men, v, and Black's, as in KBNvK")
    parser.add_argument("--fen", help="look this position up, in place of the report")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    parser.add_argument("--threads", type=whole_number(1), metavar="N", help="threads (default: one for each core)")
    parser.add_argument("--tablebases", type=Path, metavar="FOLDER", help="keep the tables here")
    parser.epilog = "Tables are kept in the user's data folder, which the environment variable TENFOLD_DATA chooses."


def run(args: argparse.Namespace) -> int:
    variant, threads = catalog.find(args.variant), args.threads or min(os.cpu_count() or 1, MAX_THREADS)
    require_range("the number of threads", threads, 1, MAX_THREADS)
    board = None if args.fen is None else Board(args.variant, args.fen)
    if board is None and args.ending is None:
        raise argparse.ArgumentError(None, "name an ending, such as KRvK, or give --fen")
    men = material_of(game_of(board)) if board else material.parse(variant, args.ending)
    if len(men) > MAX_MEN:
        raise TablebaseError(f"a table has at most {MAX_MEN} men, and this position has {len(men)}")
    if args.ending and material.parse(variant, args.ending) not in (men, material.exchanged(men)):
        raise TablebaseError(f"this position is of {material.name_of(variant, men)}, and not of {args.ending}")
    if not board or variant.rules:
        material.require_possible(variant, men)
    with tqdm(bar_format="{desc} [{elapsed}]", leave=False, disable=None) as bar:
        workshop = Workshop(
            variant,
            args.tablebases or disk.tables_folder(),
            threads,
            lambda text: bar.write(text, sys.stderr),
            lambda name, stage: _show_progress(bar, name, stage),
        )
        lookup = Lookup(workshop.tablebase, workshop.require)
        answer = _position(lookup, board) if board else _report(lookup, workshop.table(men))
    print(json.dumps(answer, indent=2) if args.json else _position_text(answer) if board else _report_text(answer))
    return 0


def _show_progress(bar: tqdm[Any], name: str, stage: str) -> None:
    bar.set_description_str(f"{name}: {stage}")
    if stage == "saving":
        bar.write(f"built {name}", sys.stderr)


def _line(lookup: Lookup, board: Board) -> Json:
    moves = [move_of(game_of(board).variant, step) for step in lookup.line(game_of(board))]
    return {"fen": board.fen(), "line": [move.uci() for move in moves], "san": board.variation_san(moves)}


def _report(lookup: Lookup, table: Table) -> Json:
    def side_report(side: int) -> Json:
        index = table.longest_win(side)
        line = {} if index is None else _line(lookup, Board(table.variant.name, table.game_at(index).fen()))
        return {**vars(table.shares[side]), "longest": lone.longest(table, side), **line}

    sides = {name: side_report(side) for side, name in _SIDES.items()}
    return {"variant": table.variant.name, "ending": table.name, "longest": sides["white"]["longest"] or 0, **sides}


def _report_text(report: Json) -> str:
    lines = [f"{report['ending']} in {report['variant']}"]
    for name in _SIDES.values():
        side = report[name]
        total = side["won"] + side["drawn"] + side["lost"]
        shares = ", ".join(f"{side[key] / max(1, total):.2%} {key}" for key in ("won", "drawn", "lost"))
        lines += ["", f"{name.title()} to move, in {total:,} positions: {shares}."]
        if side["won"] or side["lost"]:
            lines += [f"The fifty-move rule spoils {side['spoiled']:,} of the {side['won'] + side['lost']:,} wins."]
        if side["longest"] is not None:
            lines += [f"The longest mate is in {side['longest']}: {side['fen']}", side["san"]]
    return "\n".join(lines)


def _verdict(verdict: Verdict | None) -> Json:
    if verdict is None:
        raise TablebaseError("no table has this position: tables leave out castling, refuges and men in hand")
    mate = verdict.result * verdict.moves if verdict.result else None
    return {"result": _RESULTS[verdict.result], "mate": mate, "spoiled": verdict.spoiled, "text": str(verdict)}


def _position(lookup: Lookup, board: Board) -> Json:
    game = game_of(board)
    answer, verdicts = _verdict(lookup.position(game)), lookup.steps(game)
    ranked = sorted(verdicts.items(), key=lambda pair: pair[1].rank if pair[1] else (), reverse=True)
    moves = {move_of(game.variant, step): verdict for step, verdict in ranked}
    listed = [{"move": move.uci(), "san": board.san(move), **_verdict(verdict)} for move, verdict in moves.items()]
    return {"side": _SIDES[game.pos.now.side], **answer, **_line(lookup, board), "moves": listed}


def _position_text(answer: Json) -> str:
    moves = [f"  {move['san']:<8} {move['text']}" for move in answer["moves"]]
    return "\n".join([f"{answer['side'].title()} {answer['text']}.", *filter(None, [answer["san"]]), "", *moves])
