"""A modest player in plain Python, for the moves that fall due while the search is still being compiled."""

import threading
import time

from tenfold.eval.model import derived_values
from tenfold.movegen.board.steps import NOISY, origin_of, piece_of, target_of, victim_of
from tenfold.movegen.board.structs import WALL
from tenfold.movegen.game import Game
from tenfold.search.worker import MATE


def choose(game: Game, steps: list[int], deadline: float, stopped: threading.Event) -> int:
    """The move that gains most, less the best capture in reply. `deadline` is on the `time.perf_counter` clock."""

    def has_time() -> bool:
        return time.perf_counter() < deadline and not stopped.is_set()

    if not has_time():
        return steps[0]
    variant, side = game.variant, game.pos.now.side
    kinds = derived_values(variant).kinds
    game = game.branch()

    def worth(piece: int, square: int | None = None) -> float:
        if piece <= WALL:
            return 0
        kind = kinds[variant.kind(piece).letter]
        placed = kind.squares.get(variant.facing(side, square), (0, 0))[0] if square else 0
        return kind.material[0] + placed

    def score(step: int) -> float:
        origin, target = origin_of(step), target_of(step)
        gain = worth(victim_of(step)) + worth(piece_of(step), target) - worth(game.pos.board[origin], origin)
        game.push(step)
        pos = game.pos
        if game.is_stuck():
            gain = MATE * game.verdict() * (1 if pos.now.side == side else -1)
        elif pos.now.side != side:
            replies = [reply for reply in game.candidates() if reply & NOISY]
            gain -= max((worth(victim_of(reply)) - worth(piece_of(reply)) / 8 for reply in replies), default=0)
        game.pop()
        return gain

    scores = {step: score(step) for step in steps if has_time()}
    return max(scores, key=lambda step: scores[step], default=steps[0])
