"""Try a ready-to-run folder as its users get it: moved, with an empty home, and no Python on the PATH.

It times the first launch of every game, and compares the speed of search with a pip install's. With `--games`,
cutechess-cli plays the folder against itself from cold. A Windows folder is run by `wine`, anywhere but on Windows.
"""

import argparse
import math
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

from engines import Engine, find_program

from tenfold import variants

FIRST_SEARCH_SECONDS = 2
LEAST_SPEED = 0.9
SPEED_GAMES = ("capablanca", "wyvern", "gorgona", "damate", "partonici")
SPEED_NODES, SPEED_RUNS = 1_000_000, 3

Launch = Callable[[], Engine]


def command_for(program: Path) -> list[str]:
    return [find_program("wine"), str(program)] if program.suffix and sys.platform != "win32" else [str(program)]


def bare_environment(scratch: Path) -> dict[str, str]:
    """A new, empty home and cache, and a PATH with nothing on it."""
    home = tempfile.mkdtemp(dir=scratch)
    return dict.fromkeys(("HOME", "USERPROFILE", "TENFOLD_CACHE", "PATH", "WINEPATH"), home)


def first_search(launch: Launch, game: str) -> float:
    """Seconds from launch to the end of a search that the stand-in cannot make. Infinite if the engine compiled."""
    with launch() as engine:
        engine.send("uci", f"setoption name UCI_Variant value {game}", "go depth 4")
        replies = engine.until("bestmove")
    said = " ".join(reply.text for reply in replies)
    return replies[-1].at - engine.launched if "info depth 4" in said and "compiling" not in said else math.inf


def speed_ratio(ours: Launch, installed: Launch, game: str) -> float:
    """The median over several searches, in which the two take turns."""

    def seconds(engine: Engine) -> float:
        engine.set_options(UCI_Variant=game)
        engine.send("go depth 1")
        engine.until("bestmove")
        sent = engine.send(f"go nodes {SPEED_NODES}")
        return engine.until("bestmove")[-1].at - sent

    with ours() as first, installed() as second:
        first.send("uci")
        second.send("uci")
        return median(seconds(second) / seconds(first) for _ in range(SPEED_RUNS))


def plays_without_forfeit(program: Path, games: int, scratch: Path) -> bool:
    record = scratch / "games.pgn"
    engines = ["-engine", "name=uci", "proto=uci", "-engine", "name=cecp", "proto=xboard"]
    each = ["-each", f"cmd=./{program.name}", f"dir={program.parent}", "tc=1+0.01"]
    match = ["-variant", "capablanca", "-rounds", str(games), "-concurrency", "2", "-pgnout", str(record)]
    command = [find_program("cutechess-cli"), *engines, *each, *match]
    subprocess.run(command, env=bare_environment(scratch), check=True, stdout=subprocess.DEVNULL)
    text = record.read_text(encoding="utf-8")
    # cutechess leaves the Termination tag out when a game ends by the rules.
    played, forfeits = (len(re.findall(rf"^\[{tag} ", text, re.MULTILINE)) for tag in ("Result", "Termination"))
    print(f"cutechess-cli: {played} games, {forfeits} forfeits")
    return played == games and not forfeits


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--installed", type=Path, help="pip's tenfold or tenfold.exe (default: this Python's)")
    parser.add_argument("--games", type=int, default=0, help="games for cutechess-cli to play (default: none)")
    args = parser.parse_args()
    name = next((name for name in ("tenfold.exe", "tenfold") if (args.folder / name).is_file()), None)
    if name is None:
        parser.error(f"{args.folder} has no tenfold or tenfold.exe")
    installed = command_for(args.installed or Path(find_program("tenfold")))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary)
        program = shutil.copytree(args.folder, scratch / "Échecs de José", symlinks=True) / name

        def launch() -> Engine:
            return Engine(command_for(program), bare_environment(scratch))

        waits = {game: first_search(launch, game) for game in variants()}
        slowest = max(waits, key=waits.__getitem__)
        print(f"First search: median {median(waits.values()):.2f} s, worst {waits[slowest]:.2f} s in {slowest}")
        ratios = {game: speed_ratio(launch, lambda: Engine(installed), game) for game in SPEED_GAMES}
        listed = ", ".join(f"{game} {ratio:.0%}" for game, ratio in ratios.items())
        print(f"Speed against the pip install: {geometric_mean(ratios.values()):.0%} ({listed})")
        played = not args.games or plays_without_forfeit(program, args.games, scratch)
    return int(waits[slowest] > FIRST_SEARCH_SECONDS or min(ratios.values()) < LEAST_SPEED or not played)


if __name__ == "__main__":
    sys.exit(main())
