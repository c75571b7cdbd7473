"""Whether the engine understands each game: it plays a random mover, and itself with 16 times the nodes.

Results are appended to FILE as each match ends, and a second run plays only what is missing.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from tenfold import Board, Limit, Searcher, variants
from tenfold.movegen.variants import catalog

NODES = 5000
ODDS = 16
RANDOM_GAMES = 20
OPENING_STEPS = 4

Player = Callable[[Board], None]


def engine(nodes: int) -> Player:
    searcher = Searcher(hash_mb=4)

    def play_turn(board: Board) -> None:
        for move in searcher.search(board, Limit(nodes=nodes)).turn:
            board.push(move)

    return play_turn


def random_mover(seed: str) -> Player:
    dice = random.Random(seed)
    return lambda board: board.push(dice.choice(sorted(board.legal_moves, key=str)))


def play(board: Board, ours: Player, theirs: Player, colour: bool) -> str:
    while (outcome := board.outcome()) is None:
        (ours if board.turn == colour else theirs)(board)
    return f"{'draw' if outcome.winner is None else 'win' if outcome.winner == colour else 'loss'}: {outcome.reason}"


def match(kind: str, name: str, games: int, base_nodes: int) -> list[str]:
    """Each game's result and reason. Against itself, the engine plays each random opening with both colours."""
    results = []
    for number in range(games):
        board = Board(name)
        if kind == "random":
            ours, theirs = engine(NODES), random_mover(f"{name} {number}")
        else:
            ours, theirs, opener = engine(ODDS * base_nodes), engine(base_nodes), random_mover(f"{name} {number // 2}")
            for _ in range(OPENING_STEPS):
                opener(board)
        results.append(play(board, ours, theirs, number % 2 == 0))
    return results


def report(kind: str, name: str, results: list[str]) -> None:
    tally = Counter(result.split(":")[0] for result in results)
    score = (tally["win"] + tally["draw"] / 2) / len(results)
    holds = tally["win"] >= len(results) - 1 and not tally["loss"] if kind == "random" else score >= 0.75
    others = Counter(result for result in results if not result.startswith("win"))
    print(
        f"{'ok' if holds else 'SHORT':5} {kind:6} {name:20} +{tally['win']} ={tally['draw']} -{tally['loss']}"
        f" {score:4.0%}  {', '.join(f'{count} {result}' for result, count in others.items())}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="default: all, and one of each family for odds")
    parser.add_argument("--only", choices=["random", "odds"])
    parser.add_argument("--games", type=int, default=20, help="in a match at odds (default: 20)")
    parser.add_argument("--nodes", type=int, default=1000, help="of the weaker side at odds (default: 1000)")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()

    firsts = {catalog.find(name).family: name for name in reversed(variants())} | {"orthodox": "capablancan"}
    wanted = [("random", name, RANDOM_GAMES, NODES) for name in args.variants or variants()]
    wanted += [("odds", name, args.games, args.nodes) for name in args.variants or reversed(firsts.values())]
    saved = args.file.read_text().splitlines() if args.file.exists() else []
    done = {tuple(job): results for job, results in map(json.loads, saved)}
    with ProcessPoolExecutor(args.processes) as pool, args.file.open("a") as log:
        jobs = [job for job in wanted if args.only in (None, job[0])]
        for job in jobs:
            if job in done:
                report(job[0], job[1], done[job])
        running = {pool.submit(match, *job): job for job in jobs if job not in done}
        for future in as_completed(running):
            job = running[future]
            print(json.dumps([job, future.result()]), file=log, flush=True)
            report(job[0], job[1], future.result())


if __name__ == "__main__":
    main()
