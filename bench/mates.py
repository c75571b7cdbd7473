"""The solver's speed beside Fairy-Stockfish's `go mate`, over an EPD file of chess problems such as matetrack.epd.

`tenfold solve` proves a mate the shortest and finds every key. `go mate` only has to find one, so Tenfold's own is
timed too. With --play, both engines instead search as they do in a game, and the shortest mates that they find are
counted. Run it on an idle machine, with `fairy-stockfish` on PATH.
"""

import argparse
import re
import time
from pathlib import Path

from engines import Engine, find_program

import tenfold


def go_mate(engine: Engine, fen: str, moves: int, limit: float, is_told: bool) -> float | None:
    """The seconds to a mate within so many moves, or None."""
    engine.set_options()
    goal = f"mate {moves} " if is_told else ""
    sent = engine.send(f"position fen {fen}", f"go {goal}movetime {round(1000 * limit)}")
    for reply in engine.until("bestmove"):
        if (found := re.search(r"score mate (\d+)", reply.text)) and int(found[1]) <= moves:
            return reply.at - sent
    return None


def solve(fen: str, moves: int, limit: float) -> float | None:
    started = time.perf_counter()
    solution = tenfold.solve(tenfold.Board("chess", fen), moves, time=limit)
    return time.perf_counter() - started if solution.complete and solution.mate else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--moves", type=int, default=4, help="the longest problems to try (default: 4)")
    parser.add_argument("--time", type=float, default=20, help="seconds for each (default: 20)")
    parser.add_argument("--play", action="store_true", help="do not tell the engines that there is a mate")
    args = parser.parse_args()
    listed = re.findall(r"^(.*?) (?:bm #|dm )(\d+);", args.file.read_text(encoding="utf-8"), re.MULTILINE)
    problems = [(fen, int(moves)) for fen, moves in listed if int(moves) <= args.moves]
    solve(*problems[0], args.time)  # which loads the compiled code
    results = {} if args.play else {"tenfold solve": [solve(*problem, args.time) for problem in problems]}
    for name in ("tenfold", "fairy-stockfish"):
        with Engine([find_program(name)]) as engine:
            engine.send("uci")
            engine.until("uciok")
            title = name if args.play else f"{name}, go mate"
            results[title] = [go_mate(engine, *problem, args.time, not args.play) for problem in problems]
    for name, times in results.items():
        spent = sorted(args.time if seconds is None else seconds for seconds in times)
        figures = f"{sum(spent):.1f} s in all, median {spent[len(spent) // 2]:.3f} s, worst {spent[-1]:.2f} s"
        print(f"{name}: {len(times) - times.count(None)} of {len(times)}; {figures}")


if __name__ == "__main__":
    main()
