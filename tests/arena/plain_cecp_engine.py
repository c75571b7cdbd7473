"""A CECP engine with the features on its command line. It resigns at once, and notes each game's process in `games`."""

import os
import sys
from pathlib import Path

for line in sys.stdin:
    match line.split():
        case ["protover", _]:
            print("feature ping=1 setboard=1", *sys.argv[1:], "done=1", flush=True)
        case ["ping", number]:
            print("pong", number, flush=True)
        case ["variant", name] if name != "capablanca":
            print(f"Error (unknown game): variant {name}", flush=True)
        case ["new"]:
            with Path("games").open("a") as games:
                print(os.getpid(), file=games)
        case ["go"]:
            print("resign", flush=True)
