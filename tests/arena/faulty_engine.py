"""A UCI engine for chess that moves at once, and misbehaves as its arguments say: FAULT [MARKER].

It commits the fault on its second move of a game. With a MARKER file it does so only once.
"""

import sys
import time
from pathlib import Path

import chess

fault, marker = sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else None
board, searches = chess.Board(), 0
sys.stdout.reconfigure(encoding="utf-8")  # Windows' code page cannot babble.


def misbehave():
    if marker:
        if marker.exists():
            return None
        marker.touch()
    if fault == "crash":
        sys.exit("out of cheese")
    time.sleep({"hang": 600, "late": 1.0}.get(fault, 0))
    return {"illegal": "a1a8", "babble": "\u265e}"}.get(fault)


for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("option name Hash type spin default 1 min 1 max 64\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["ucinewgame"]:
            searches = 0
        case ["position", kind, *words]:
            board = chess.Board() if kind == "startpos" else chess.Board(" ".join(words[:6]))
            for move in line.partition(" moves ")[2].split():
                board.push_uci(move)
        case ["go", *_]:
            searches += 1
            move = (searches == 2 and misbehave()) or min(move.uci() for move in board.legal_moves)
            score = {"winning": 2000, "losing": -2000}.get(fault, 0)
            print(f"info depth 3 score cp {score} nodes 50 time 10\nbestmove {move}", flush=True)
