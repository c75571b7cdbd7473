"""Exact answers to problems, for the public API."""

from dataclasses import dataclass

from tenfold.board import Board, Move, game_of, move_of
from tenfold.search.limits import Limit
from tenfold.search.solver import MAX_MATE, Solver
from tenfold.support.errors import require_range


@dataclass(frozen=True)
class Solution:
    """`mate` is the number of moves of the shortest win, or None. There is none in `cleared` moves or fewer.

    Each of `keys` is a whole turn that wins so soon, and `lines` has one line for each defence to each.
    Unless it is `complete`, a limit came first: a win may be left unfound, or some keys and lines.
    """

    mate: int | None
    cleared: int
    keys: tuple[tuple[Move, ...], ...]
    lines: tuple[tuple[Move, ...], ...]
    complete: bool
    nodes: int


def solve_with(solver: Solver, board: Board, mate: int, limit: Limit) -> Solution:
    """The caller has checked `mate`, before the solver was compiled."""
    game = game_of(board)
    found = solver.solve(game, mate, limit.time, limit.nodes)
    keys, lines = (
        tuple(tuple(move_of(game.variant, step) for step in steps) for steps in each)
        for each in (found.keys, found.lines)
    )
    return Solution(found.mate, found.cleared, keys, lines, found.complete, found.nodes)


def solve(board: Board, mate: int, *, time: float | None = None, nodes: int | None = None) -> Solution:
    """Whether the side to move can force a win, of whatever kind, within `mate` moves. Raises LimitError."""
    require_range("the number of moves to mate", mate, 1, MAX_MATE)
    limit = Limit(time=time, nodes=nodes)
    return solve_with(Solver(game_of(board).variant), board, mate, limit)
