"""Have real WinBoard play a game of each family to its end, with Tenfold on both sides, and compare the final boards.

Anywhere but on Windows it is run by `wine`, which needs a display. The user's WinBoard settings are not changed.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from tenfold import Board, TenfoldError, variants
from tenfold.board import game_of
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.notation import SQUARE, men_in
from tenfold.protocol.cecp.xboard.game import XBoardGame
from tenfold.protocol.cecp.xboard.setup import listed_options
from tenfold.protocol.cecp.xboard.wire import wire_of

WINE = [] if sys.platform == "win32" else ["wine"]
MATCH = "-cp -mg 1 -tc 60 -xexit -xanimate -xponder -saveSettingsOnExit false -debug"


def windows_path(path: Path) -> str:
    return ("Z:" if WINE else "") + str(path.resolve()).replace("/", "\\")


def one_of_each_family() -> list[str]:
    """Return each family's first game, but for orthodox chess one that WinBoard must be taught."""
    first = {catalog.find(name).family: name for name in reversed(variants())}
    return ["wyvern" if name == "chess" else name for name in reversed(first.values())]


def play(winboard: Path, engine: Path, name: str, depth: int, timeout: float) -> tuple[str, str, str]:
    """Return WinBoard's log, its record of the game, and its final position."""
    with tempfile.TemporaryDirectory() as folder:
        log, record, final, options = (Path(folder, file) for file in ("debug.log", "game.pgn", "end.fen", "match.ini"))
        paths = {"debugfile": log, "sgf": record, "spf": final, "fd": engine.parent, "sd": engine.parent}
        words = [MATCH, listed_options(catalog.find(name)), f"-depth {depth} -fcp {engine.name} -scp {engine.name}"]
        words += [f'-{option} "{windows_path(path)}"' for option, path in paths.items()]
        options.write_text("\n".join(words) + "\n", encoding="cp1252" if WINE else "mbcs")
        subprocess.run([*WINE, str(winboard.resolve()), f"@{windows_path(options)}"], timeout=timeout, check=True)
        return log.read_text("latin-1"), record.read_text("latin-1"), final.read_text("latin-1")


def as_relayed(move: str) -> str:
    """Return `b2xc4-d6` as the opponent hears it, `b2c4,c4d6`."""
    if "-" not in move or move.startswith("O-O"):
        return move
    squares = re.findall(SQUARE, move)
    return ",".join(map("".join, pairwise(squares))) + move.rpartition(squares[-1])[2]


def judge(name: str, log: str, record: str, final: str) -> tuple[bool, str]:
    """Replay the moves that the engines sent. Return whether WinBoard saw the same game, and what happened."""
    if complaint := re.search(r"<(?:first |second): ((?:Illegal|Error|tellusererror).*)", log):
        return False, complaint[1]
    game, moves = XBoardGame(Board(name)), re.findall(r"<(?:first |second): move (\S+)", log)
    if catalog.find(name).shuffled:  # It deals an array more than once.
        game.set_fen(re.findall(r">first : setboard (.*)", log)[-1])
    wire = wire_of(game_of(game.board).variant)
    before = game.board.piece_map()
    for move in moves:
        before = game.board.piece_map()
        game.receive(as_relayed(move))
    reason, result = re.findall(r"\{([^}]*)\}\s+(\S+)\s*$", record)[-1]
    story = f"{len(moves)} moves, {result} ({reason})"
    # When WinBoard ends the game itself, it saves the position before the last move.
    finals = [game.board.piece_map(), *[before] * (wire.is_refereed or reason.startswith("Draw claim"))]
    shown = men_in(final.splitlines()[-1].split()[0])  # with its own marks on promoted men, which the wire leaves out
    if shown not in (*finals, *map(wire.write_men, finals)):
        return False, f"{story}; WinBoard has {final.splitlines()[-1]}, and the engine {game.board.fen()}"
    if result != game.board.result():
        return False, f"{story}; by the rules it is {game.board.result()}"
    return True, story


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("winboard", type=Path, help="winboard.exe")
    parser.add_argument("engine", type=Path, help="tenfold.exe")
    parser.add_argument("games", nargs="*", default=one_of_each_family(), help="default: one of each family")
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--timeout", type=float, default=600, help="seconds for each game")
    args = parser.parse_args()
    if missing := [str(path) for path in (args.winboard, args.engine) if not path.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    failures = 0
    for name in args.games:
        try:
            is_same, story = judge(name, *play(args.winboard, args.engine, name, args.depth, args.timeout))
        except (TenfoldError, subprocess.SubprocessError, OSError) as error:
            is_same, story = False, str(error)
        failures += not is_same
        print(f"{name:20} {'same' if is_same else 'FAILED':7} {story}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
