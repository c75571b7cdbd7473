"""Scores as a page shows them, and the marks of a game's mistakes. Scores are White's, in centipawns."""

import math
from typing import NamedTuple

from tenfold import Board, Line
from tenfold.pgn import GameNode
from tenfold.web.tree import GameTree

WON = 100_000  # less the moves to the end
NODES = 60_000  # for each position of a review

_SCALE = 550  # centipawns at which the bar is three quarters of the way to its end
_MARKS = ((0.3, "blunder"), (0.2, "mistake"), (0.1, "inaccuracy"))


class Shown(NamedTuple):
    text: str
    lean: float  # from -1, where Black has won, to 1


def score_of(board: Board, line: Line) -> int:
    own = line.score if line.mate is None else (WON if line.score > 0 else -WON) - line.mate
    return own if board.turn else -own


def final_score(board: Board) -> int | None:
    outcome = board.outcome()
    return {True: WON, False: -WON, None: 0}[outcome.winner] if outcome else None


def shown(score: int) -> Shown:
    if (moves := WON - abs(score)) < WON // 2:
        return Shown(
            f"#{'-' * (score < 0)}{moves}" if moves else "1-0" if score > 0 else "0-1", math.copysign(1, score)
        )
    return Shown(f"{score / 100:+.2f}", round(math.tanh(score / _SCALE), 3))


def with_hindsight(tree: GameTree, node: GameNode, score: int, best: str) -> tuple[int, str]:
    """A position's score and best step, corrected by what is known of the position that the game went on to."""
    played = tree.info[node.variations[0]] if node.variations else None
    if played is None or played.score is None:
        return score, best
    sign = 1 if played.white else -1
    later = played.score - sign * (sign * played.score > WON // 2 and not played.continues)  # a win is a move further
    return (later, played.san) if played.san == best or sign * later > sign * score else (score, best)


def mark_of(tree: GameTree, node: GameNode) -> str:
    """By how much of its chances the step threw away. The review's own choice is never marked."""
    if node.parent is None:
        return ""
    before, after = tree.info[node.parent], tree.info[node]
    if before.score is None or after.score is None or before.best == after.san:
        return ""
    loss = (shown(before.score).lean - shown(after.score).lean) * (1 if after.white else -1)
    return next((mark for least, mark in _MARKS if loss >= least), "")
