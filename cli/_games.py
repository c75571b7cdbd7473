"""What the subcommands that print a PGN file anew have in common."""

import io
import sys
from collections.abc import Callable

from tenfold import pgn
from tenfold.cli._common import notify

FAULTY = 1


def print_games(path: str, written: Callable[[pgn.Game], str]) -> int:
    """Print each sound game as it is `written`, tell of the others, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The output is a file, whatever the console can show.
    games = faulty = 0
    for game in pgn.read_file(path):
        games += 1
        faulty += bool(game.errors)
        for remark in [*game.notes, *game.errors]:
            notify(str(remark))
        if not game.errors:
            print(written(game), end="")
    if not games:
        raise pgn.PgnError(f"{path} holds no game")
    if faulty:
        notify(f"{faulty} of {games} games had faults and were left out")
    return FAULTY if faulty else 0
