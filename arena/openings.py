"""Making openings: a few random turns that leave the game near level. A shuffled game gets a random array too."""

import math
import random
from collections.abc import Callable, Iterable

from tenfold import Board, Limit, Searcher
from tenfold.arena.games import Opening
from tenfold.board import game_of, move_of
from tenfold.movegen.notation import epd
from tenfold.movegen.variants import arrays

DEFAULT_TURNS = 6
LEVEL = 60  # Centipawns either way.
NODES = 1000
ATTEMPTS = 40  # After so many, the best is taken.


class Generator:
    """For one variant. Making it loads, or compiles, the search."""

    def __init__(
        self, variant: str, seed: int, turns: int, used: Iterable[Opening], on_notice: Callable[[str], None]
    ) -> None:
        self._start, self._seed, self._turns = Board(variant), seed, turns
        self._used = {_position(opening.board()) for opening in used}
        self._searcher = Searcher(hash_mb=1, on_notice=on_notice)
        if turns:
            self._imbalance(self._start)

    def __call__(self, index: int) -> Opening:
        """The variant's opening of this number. It repeats an earlier one only if it can find no other."""
        chance = random.Random(f"{self._seed} {self._start.variant} {index}")
        best_rank = True, math.inf
        start = Board(self._start.variant, arrays.at_random(game_of(self._start).variant, chance))
        best_board, best_moves = start, []
        for _ in range(ATTEMPTS if self._turns else 0):
            board, moves = self._random_line(start, chance)
            if board.is_game_over():
                continue
            if (rank := (_position(board) in self._used, self._imbalance(board))) < best_rank:
                best_rank, best_board, best_moves = rank, board, moves
            if best_rank <= (False, LEVEL):
                break
        self._used.add(_position(best_board))
        return Opening(start.variant, start.fen(), best_moves)

    def _random_line(self, start: Board, chance: random.Random) -> tuple[Board, list[str]]:
        board, turns = start.copy(), list[list[str]]()
        while (len(turns) < self._turns or board.is_mid_turn()) and not board.is_game_over():
            if not board.is_mid_turn():
                turns.append([])
            move = move_of(game_of(board).variant, chance.choice(game_of(board).legal_steps()))
            board.push(move)
            turns[-1].append(move.uci())
        return board, [",".join(turn) for turn in turns]

    def _imbalance(self, board: Board) -> float:
        line = self._searcher.search(board, Limit(nodes=NODES))
        return abs(line.score) if line.mate is None else math.inf


def _position(board: Board) -> str:
    """The FEN without its counters."""
    fields = epd.fen_fields(board.fen())
    return " ".join(fields[:4] + fields[6:])
