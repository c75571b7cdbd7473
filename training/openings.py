"""Opening lines from self-play, in which each side picks at random among the steps that are nearly the best."""

import math
import random
from typing import NamedTuple

from tenfold import Board, Limit, Line, Move, Searcher

_CHOICES = 6
_TOLERANCE = 40  # centipawns below the best, beyond which a step is never picked
_TEMPERATURE = 20  # centipawns that make a step e times less likely


class Order(NamedTuple):
    variant: str
    lines: int
    turns: int
    nodes: int
    seed: int
    weights: str


def _good_steps(searcher: Searcher, board: Board, nodes: int) -> dict[Move, float]:
    found: dict[int, Line] = {}
    searcher.search(
        board, Limit(nodes=nodes), multipv=_CHOICES, on_line=lambda line: found.update({line.multipv: line})
    )
    if not found:
        return dict.fromkeys(board.legal_moves, 1)
    losses = {line.pv[0]: found[1].score - line.score for line in found.values()}
    return {move: math.exp(-max(0, loss) / _TEMPERATURE) for move, loss in losses.items() if loss <= _TOLERANCE}


def play_openings(order: Order) -> list[list[Move]]:
    rng, lines, known = random.Random(f"{order.seed} {order.variant}"), [], {}
    with Searcher(hash_mb=16) as searcher:
        searcher.weights = order.weights
        for _ in range(order.lines):
            board, turns = Board(order.variant), 0
            while turns < order.turns and not board.is_game_over():
                if (fen := board.fen()) not in known:
                    known[fen] = _good_steps(searcher, board, order.nodes)
                board.push(rng.choices(list(known[fen]), list(known[fen].values()))[0])
                turns += not board.is_mid_turn()
            lines.append(board.move_stack)
    return lines
