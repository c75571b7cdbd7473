"""How soon Tenfold answers, how long it compiles, how much memory it takes, and whether a bad start costs it a game.

Run it on an idle machine. It compiles from nothing once to the end, so it takes a few minutes.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from engines import Engine, find_program, warm_up

from tenfold import Board, TenfoldError

HASH_MB = 64
MEGABYTE = 1 << 20
PATIENCE = 15  # Seconds that cutechess waits for `readyok`.


class Report:
    """Prints each figure beside its target, and remembers any miss."""

    missed = False

    def figure(self, label: str, samples: list[float], unit: str, target: float) -> None:
        worst = max(samples)
        spread = f", median {median(samples):.4g} of {len(samples)}" if len(samples) > 1 else ""
        self.verdict(label, worst <= target, f"{worst:.4g} {unit} (at most {target:g}{spread})")

    def verdict(self, label: str, good: bool, detail: str) -> None:
        self.missed |= not good
        print(f"{'ok' if good else 'MISS':<5}{label:<42}{detail}", flush=True)


def handshake(tenfold: str, greeting: list[str], answer: str) -> float:
    with Engine([tenfold]) as engine:
        engine.send(*greeting)
        return engine.until(answer)[-1].at - engine.launched


def open_uci(engine: Engine, variant: str) -> None:
    engine.send("uci", f"setoption name UCI_Variant value {variant}", f"setoption name Hash value {HASH_MB}")


def first_search(engine: Engine, variant: str) -> tuple[float, bool]:
    """Seconds from launch to the end of a shallow search, and whether the engine said that it was compiling."""
    open_uci(engine, variant)
    engine.send("position startpos", "go depth 3")
    replies = engine.until("bestmove")
    return replies[-1].at - engine.launched, any("compiling" in reply.text.lower() for reply in replies)


@contextmanager
def watching_memory(engine: Engine) -> Iterator[list[float]]:
    """Samples of the megabytes resident in the engine and its children, less the hash."""
    samples: list[float] = []
    done = threading.Event()
    process = psutil.Process(engine.process.pid)

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family) / MEGABYTE - HASH_MB)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def measure_launch(report: Report, tenfold: str, variant: str, label: str, env: dict[str, str]) -> None:
    """One launch, with a search long enough to touch all of the hash table."""
    with Engine([tenfold], env) as engine, watching_memory(engine) as memory:
        seconds, compiled = first_search(engine, variant)
        engine.send("go movetime 5000")
        engine.until("bestmove")
    report.figure(f"launch to first search, {label} cache", [seconds], "s", 45 if env else 2)
    report.verdict("  says that it is compiling", compiled == bool(env), "yes" if compiled else "no")
    report.figure("  peak memory beyond the hash", [max(memory)], "MB", 300)


def interruption(engine: Engine, start: list[str], stop: str, answer: str) -> float:
    """Milliseconds from `stop` to the move, in a search that has been running for a while."""
    engine.send(*start)
    time.sleep(0.3)
    sent = engine.send(stop)
    return 1000 * (engine.until(answer)[-1].at - sent)


def measure_interruptions(report: Report, tenfold: str, variant: str, runs: int) -> None:
    with Engine([tenfold]) as engine:
        first_search(engine, variant)
        delays = [interruption(engine, ["position startpos", "go infinite"], "stop", "bestmove") for _ in range(runs)]
    report.figure("UCI stop", delays, "ms", 20)
    with Engine([tenfold]) as engine:
        engine.send("xboard", "protover 2")
        engine.until("done=1")
        new_game = ["new", f"variant {'schulz' if variant == 'falcon' else variant}", "easy"]
        engine.send(*new_game, "sd 3", "st 60", "go")
        engine.until("move ")
        delays = [interruption(engine, [*new_game, "st 60", "go"], "?", "move ") for _ in range(runs)]
    report.figure("CECP ?", delays, "ms", 20)


def play_at_once(tenfold: str, variant: str, env: dict[str, str]) -> tuple[bool, str]:
    """Launch two engines together and play them at 2 s + 0.02 s. Says whether neither forfeited, and how it ended."""
    board = Board(variant)
    clocks = [2.0, 2.0]
    with Engine([tenfold], env) as white, Engine([tenfold], env) as black:
        for engine in (white, black):
            open_uci(engine, variant)
        try:
            while not (outcome := board.outcome()):
                engine, side = (white, 0) if board.turn else (black, 1)
                engine.send(f"position startpos moves {' '.join(move.uci() for move in board.move_stack)}", "isready")
                engine.until("readyok", PATIENCE)
                sent = engine.send(f"go wtime {int(clocks[0] * 1000)} btime {int(clocks[1] * 1000)} winc 20 binc 20")
                reply = engine.until("bestmove", clocks[side])[-1]
                clocks[side] += 0.02 - (reply.at - sent)
                board.push_uci(reply.text.split()[1])
        except (OSError, EOFError, TenfoldError) as error:
            return False, f"forfeit after {len(board.move_stack)} plies: {error}"
    return True, f"{outcome.result()} by {outcome.reason} after {len(board.move_stack)} plies"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["warm", "cold", "games"], help="run one of the three parts")
    parser.add_argument("--variant", default="capablancan", help="the game (default: capablancan)")
    parser.add_argument("--runs", type=int, default=10, help="runs of each short measurement (default: 10)")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be above 0")
    try:
        variant = Board(args.variant).variant
    except TenfoldError as error:
        parser.error(str(error))
    tenfold = find_program("tenfold")
    report = Report()
    if args.only in (None, "warm"):
        warm_up(tenfold)
        for name, greeting, answer in (("UCI", ["uci"], "uciok"), ("CECP", ["xboard", "protover 2"], "done=1")):
            report.figure(
                f"{name} handshake", [handshake(tenfold, greeting, answer) for _ in range(args.runs)], "s", 0.3
            )
        measure_launch(report, tenfold, variant, "warm", {})
        measure_interruptions(report, tenfold, variant, args.runs)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if args.only in (None, "cold"):
            measure_launch(report, tenfold, variant, "cold", {"TENFOLD_CACHE": str(Path(scratch, "alone"))})
        if args.only in (None, "games"):
            Path(scratch, "file").touch()  # Not even root can make a folder inside a file.
            for label, cache in (("cold", "shared"), ("unwritable", "file/cache")):
                # The engine falls back on the temporary folder, which has to be cold too.
                env = {"TENFOLD_CACHE": str(Path(scratch, cache)), "TMPDIR": scratch}
                report.verdict(f"two engines at once, {label} cache", *play_at_once(tenfold, variant, env))
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
