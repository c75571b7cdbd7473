"""The review of a game, for the browser board and `tenfold annotate`. Scores are White's, in centipawns."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tenfold.board import Board, Move, game_of
from tenfold.pgn import GameNode
from tenfold.thinking import Line

WON = 100_000  # less the moves to the end
NODES = 60_000  # for each position

_SCALE = 550  # centipawns at which the bar is three quarters of the way to its end
_MARKS = ((0.3, "blunder"), (0.2, "mistake"), (0.1, "inaccuracy"))


@dataclass(kw_only=True)
class Entry:
    """A step, and what the review has found of the position after it. The start has an entry with no step."""

    san: str = ""
    white: bool = True  # made the step
    continues: bool = False  # the step is not its turn's first
    score: int | None = None
    best: str = ""  # the review's step from here, in SAN


class Shown(NamedTuple):
    text: str
    lean: float  # from -1, where Black has won, to 1


def entry_for(board: Board, move: Move) -> Entry:
    """For a step that is about to be made."""
    return Entry(san=board.san(move), white=board.turn, continues=board.is_mid_turn())


def score_of(board: Board, line: Line) -> int:
    own = line.score if line.mate is None else (WON if line.score > 0 else -WON) - line.mate
    return own if board.turn else -own


def final_score(board: Board) -> int | None:
    outcome = board.outcome()
    return {True: WON, False: -WON, None: 0}[outcome.winner] if outcome else None


def plays_on(root: GameNode) -> bool:
    """Whether the players went on past an end that nobody claimed, such as a repetition."""
    board = root.board()
    for move in root.mainline_moves():
        if board.is_game_over():
            return True
        board.push(move)
    return False


def without_past(board: Board) -> Board:
    """For the review of a game that `plays_on`: no position has been seen before, and the fifty moves begin anew."""
    game = game_of(board).branch()
    game.pos.now.clock = 0
    return Board(board.variant, game.fen())


def shown(score: int) -> Shown:
    if (moves := WON - abs(score)) < WON // 2:
        return Shown(
            f"#{'-' * (score < 0)}{moves}" if moves else "1-0" if score > 0 else "0-1", math.copysign(1, score)
        )
    return Shown(f"{score / 100:+.2f}", round(math.tanh(score / _SCALE), 3))


def assess(entry: Entry, board: Board, line: Line, played: Entry | None) -> None:
    """Enter a search's result, corrected by what is known of the position that the game went on to."""
    entry.score, entry.best = score_of(board, line), board.san(line.pv[0])
    if played is not None and played.score is not None:
        sign = 1 if played.white else -1
        is_further = sign * played.score > WON // 2 and not played.continues  # a win is a move further from here
        later = played.score - sign * is_further
        if played.san == entry.best or sign * later > sign * entry.score:
            entry.score, entry.best = later, played.san


def mark_of(before: Entry, after: Entry) -> str:
    """By how much of its chances the step threw away. The review's own choice is never marked."""
    if before.score is None or after.score is None or before.best == after.san:
        return ""
    loss = (shown(before.score).lean - shown(after.score).lean) * (1 if after.white else -1)
    return next((mark for least, mark in _MARKS if loss >= least), "")
