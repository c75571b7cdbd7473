"""Tenfold's perft and search speed beside Fairy-Stockfish's, and two threads beside one.

Both engines are driven over UCI and timed from outside. They take turns on each position, and the median of the rounds
counts. Perft is legal and without a hash. Run it on an idle machine, with a large-board `fairy-stockfish` on PATH.
"""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from engines import Engine, find_program, warm_up


class Position(NamedTuple):
    variant: str
    phase: str
    perft_depth: int
    fen: str


# From games of Fairy-Stockfish against itself. Each perft has about 10 to 50 million leaves.
POSITIONS = [
    Position(variant, phase, int(depth), fen)
    for variant, phase, depth, fen in (
        line.split(maxsplit=3)
        for line in """\
capablanca opening 4 r2q1kb1cr/pp1pb1pppp/2pa1p1n2/4pP4/3nP5/2NPB1PNC1/PPP2Q1PPP/R1AB1K3R w KQkq - 0 11
capablanca middle  4 r3q2rk1/p2pa2c1p/P4pp1p1/1Rp1b4b/4P1B1n1/3PA2NC1/1PPB1Q1PPP/7RK1 b - - 0 32
capablanca late    5 5R4/6k3/2p1q1PpB1/p3p4p/3pQ5/3P5P/PP5PP1/8K1 b - - 0 37
falcon     opening 4 r2hqkfb1r/ppp1pp1pp1/2np3n1p/6p3/6b3/3PP5/10/2N2PQN2/PPP3PPPP/R1BH1KFB1R w KQkq - 2 7
falcon     middle  4 r2h1k1b1r/1pp3ppp1/2np6/3Qpp3p/p5n1q1/3P2P2f/3F1P4/2NP3NP1/PP1B2BP2/R5K2R b kq - 2 16
falcon     late    5 10/2p4k2/3h6/1P1p2r2P/1p1p6/1P1P2P3/8R1/7N2/5KP3/10 b - - 0 44
wyvern     opening 4 rnwbqkbw1r/ppp1p1pppp/5p1n2/10/3p6/10/2P7/5P1N2/PP1PP1PPPP/RNWBQKBW1R w KQkq - 0 4
wyvern     middle  4 1r2qkb2r/4b1ppp1/2n2p1n1p/10/W2pp5/2P1P3P1/p1P2PP3/2N4N2/1P5PP1/R2B1KB2R b KQk - 0 21
wyvern     late    5 9n/pp6p1/r8p/2p2Q4/3p5k/1PP1p5/P9/7P2/3P4PP/7K2 w - - 0 55
""".splitlines()
    )
]
HASH_MB = 64


def set_up(engine: Engine, position: Position, threads: int) -> None:
    engine.set_options(UCI_Variant=position.variant, Threads=threads)
    engine.send(f"position fen {position.fen}", "isready")
    engine.until("readyok")


def perft_speed(engine: Engine, position: Position) -> float:
    """Leaves a second."""
    set_up(engine, position, threads=1)
    engine.send("go perft 1")  # Any loading is no part of the speed.
    engine.until("Nodes searched")
    start = engine.send(f"go perft {position.perft_depth}")
    reply = engine.until("Nodes searched")[-1]
    return int(reply.text.split()[-1]) / (reply.at - start)


def search_speed(engine: Engine, position: Position, seconds: float, threads: int = 1) -> float:
    """Nodes a second, up to the last line that reports them."""
    set_up(engine, position, threads)
    engine.send("go depth 1")
    engine.until("bestmove")
    start = engine.send(f"go movetime {round(seconds * 1000)}")
    speeds = [
        int(nodes[1]) / (reply.at - start)
        for reply in engine.until("bestmove")
        if (nodes := re.search(r" nodes (\d+)", reply.text))
    ]
    return speeds[-1]


def compare(
    title: str,
    positions: Sequence[Position],
    rounds: int,
    rivals: dict[str, Callable[[Position], float]],
) -> None:
    """Print the speeds of two rivals, and the first's as a multiple of the second's."""
    print(f"\n{title:<30}" + "".join(f"{name:>17}" for name in rivals) + f"{'ratio':>8}")
    ratios = []
    for position in positions:
        samples = [[measure(position) for measure in rivals.values()] for _ in range(rounds)]
        first, second = (median(speeds) for speeds in zip(*samples, strict=True))
        ratios.append(first / second)
        label = f"{position.variant} {position.phase}"
        print(f"{label:<30}{first / 1e6:>17.2f}{second / 1e6:>17.2f}{ratios[-1]:>8.2f}", flush=True)
    print(f"{'geometric mean':<64}{geometric_mean(ratios):>8.2f}\n{'least':<64}{min(ratios):>8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["perft", "search", "threads"], help="run one of the three comparisons")
    parser.add_argument("--variant", choices=sorted({position.variant for position in POSITIONS}), help="one game")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each engine on each position (default: 3)")
    parser.add_argument("--seconds", type=float, default=1.0, help="length of a search (default: 1)")
    args = parser.parse_args()
    if args.rounds < 1 or not args.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    positions = [position for position in POSITIONS if args.variant in (None, position.variant)]
    tenfold, fairy = find_program("tenfold"), find_program("fairy-stockfish")
    warm_up(tenfold)
    with Engine([tenfold]) as ours, Engine([fairy]) as peer:
        for engine in (ours, peer):
            engine.send("uci")
            greeting = [reply.text for reply in engine.until("uciok")]
            print(next(line for line in greeting if line.startswith("id name")).removeprefix("id name "))
            if not any(" var capablanca" in line for line in greeting):
                sys.exit("error: this engine was built without large boards")
            engine.set_options(Hash=HASH_MB)
        peer.set_options(VariantPath=Path(__file__).resolve().with_name("fairy-stockfish.ini"))
        search = partial(search_speed, seconds=args.seconds)
        comparisons: dict[str, dict[str, Callable[[Position], float]]] = {
            "perft": {"Tenfold": partial(perft_speed, ours), "Fairy-Stockfish": partial(perft_speed, peer)},
            "search": {"Tenfold": partial(search, ours), "Fairy-Stockfish": partial(search, peer)},
            "threads": {"two threads": partial(search, ours, threads=2), "one thread": partial(search, ours)},
        }
        for name, rivals in comparisons.items():
            if args.only in (None, name):
                compare(f"{name}, million nodes/s", positions, args.rounds, rivals)


if __name__ == "__main__":
    main()
