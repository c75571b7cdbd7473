"""Fit the model behind UCI_ShowWDL to self-play, and check it on games that the fit has not seen.

python bench/wdl.py [--games 240] [--nodes 1000] [VARIANT ...]
"""

import argparse
import itertools
import random

import numpy as np

from tenfold import Board, Limit, Searcher, variants

RANDOM_STEPS = 4
MAX_STEPS = 400  # A longer game counts as drawn.
BANDS = (0, 50, 150, 300, 600, 100_000)

Rows = np.ndarray  # For each position, the absolute score, and the result for the side that it favours: 1, 0 or -1.


def play(searcher: Searcher, name: str, nodes: int, dice: random.Random) -> list[tuple[int, int]]:
    board, scores = Board(name), []
    searcher.prepare(name)
    searcher.wait_ready()
    while not board.outcome() and len(board.move_stack) < MAX_STEPS:
        if len(board.move_stack) < RANDOM_STEPS:
            board.push(dice.choice(board.legal_moves))
            continue
        line = searcher.search(board, Limit(nodes=nodes))
        if line.mate is None:
            scores.append((abs(line.score), board.turn == (line.score >= 0)))
        for move in line.turn:
            board.push(move)
    outcome = board.outcome()
    winner = outcome.winner if outcome else None
    return [(score, 0 if winner is None else 1 if winner == ahead else -1) for score, ahead in scores]


def chances(rows: Rows, margin: float, spread: float) -> np.ndarray:
    """Win, draw and loss, as three rows."""
    win, loss = (0.5 + 0.5 * np.tanh((sign * rows[:, 0] - margin) / (2 * spread)) for sign in (1, -1))
    return np.array([win, 1 - win - loss, loss])


def log_loss(rows: Rows, margin: float, spread: float) -> float:
    return float(-np.log(chances(rows, margin, spread)[1 - rows[:, 1], np.arange(len(rows))].clip(1e-4)).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--nodes", type=int, default=1000)
    parser.add_argument("names", nargs="*", default=list(variants()), metavar="VARIANT")
    arguments, dice = parser.parse_args(), random.Random(1)
    with Searcher(hash_mb=1) as searcher:
        names = (arguments.names[game * len(arguments.names) // arguments.games] for game in range(arguments.games))
        games = [play(searcher, name, arguments.nodes, dice) for name in names]
    fitted, unseen = (np.array([row for game in games[half::2] for row in game]) for half in (0, 1))
    grid = itertools.product(range(10, 500, 10), range(50, 500, 10))
    margin, spread = min(grid, key=lambda model: log_loss(fitted, *model))
    print(f"margin {margin}, spread {spread}, from {len(fitted)} positions. On {len(unseen)} others:")
    for low, high in itertools.pairwise(BANDS):
        rows = unseen[(low <= unseen[:, 0]) & (unseen[:, 0] < high)]
        said = (100 * chances(rows, margin, spread).mean(axis=1)).round()
        seen = np.round([100 * (rows[:, 1] == result).mean() for result in (1, 0, -1)])
        print(f"{low:>4} cp and up: {len(rows):>6} positions, model {said}, played {seen}")


if __name__ == "__main__":
    main()
