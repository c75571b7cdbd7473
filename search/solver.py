"""Solves a problem exactly: the shortest win, all its keys, and a line for each defence."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from tenfold.eval.model import derived
from tenfold.movegen.game import Game
from tenfold.movegen.jit import loader
from tenfold.movegen.variants.variant import Variant
from tenfold.search.limits import MAX_NODES
from tenfold.search.mate import NO_WIN, OVER_AT_ONCE, prove
from tenfold.search.threads import ThreadPool
from tenfold.search.worker import FRAMES_BEFORE

MAX_MATE = 30  # moves, which in Ambi-Chess fill the stack
_POLL = 0.02


class _OutOfTime(Exception):
    pass


@dataclass
class Findings:
    """There is no win in `cleared` moves or fewer. It is `complete` unless a limit came first."""

    mate: int | None = None
    cleared: int = 0
    keys: list[list[int]] = field(default_factory=list)  # each a whole turn
    lines: list[list[int]] = field(default_factory=list)
    complete: bool = False
    nodes: int = 0


class Solver:
    """For one game. Making one loads or compiles the search."""

    def __init__(self, variant: Variant, on_notice: loader.Notify = None) -> None:
        self._pool = ThreadPool(derived(variant), 1, 1, on_notice)
        self._worker = self._pool.main
        self._worker.selective = False  # so that a position is repeated only when the rules say so
        self._stopped = threading.Event()
        self._stride = 2 if self._worker.orthodox_mates else 1  # in other games, a side can lose by its own turn
        self._winner, self._node_limit, self._found = 0, MAX_NODES, Findings()

    def solve(self, game: Game, moves: int, seconds: float | None = None, nodes: int | None = None) -> Findings:
        """For the side to move."""
        self._winner, self._node_limit, self._found = game.pos.now.side, nodes or MAX_NODES, Findings()
        self._stopped.clear()
        started = time.perf_counter()
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(self._solve, game.copy(), moves)
            try:
                while wait([work], _POLL).not_done and (seconds is None or time.perf_counter() - started < seconds):
                    pass
            finally:
                self._stopped.set()
                self._pool.stop()
        work.result()
        return self._found

    def _solve(self, game: Game, moves: int) -> None:
        found = self._found
        try:
            for horizon in range(1, 2 * moves + 1, self._stride) if game.ending() is None else ():
                if self._win(game, horizon) is not None:
                    found.mate = (horizon + 1) // 2
                    self._explain(game, 2 * found.mate + 1 - self._stride)
                    break
                found.cleared = (horizon + self._stride - 1) // 2
            found.cleared, found.complete = found.mate - 1 if found.mate else moves, True
        except _OutOfTime:
            pass

    def _win(self, game: Game, horizon: int) -> list[int] | None:
        """A line in which the winner wins within so many turns, if he can force that."""
        worker, frame = self._worker, self._worker.frames[FRAMES_BEFORE]
        self._pool.set_position(game)
        worker.proof_work, worker.proof_limit = 0, self._node_limit - self._found.nodes
        frame.pv.length = 0
        end = NO_WIN if self._stopped.is_set() else loader.native(prove)(worker, self._winner, horizon)
        self._found.nodes += worker.proof_work
        if end == NO_WIN and (self._stopped.is_set() or self._found.nodes >= self._node_limit):
            raise _OutOfTime
        return None if end == NO_WIN else [] if end == OVER_AT_ONCE else frame.pv.steps[: frame.pv.length]

    def _keys(self, game: Game, horizon: int) -> Iterator[list[int]]:
        """While one is yielded, the game stands after it."""
        for step in game.legal_steps():
            game.push(step)
            if self._win(game, horizon - (not game.pos.now.midturn)) is not None:
                yield from ([step, *rest] for rest in (self._keys(game, horizon) if game.pos.now.midturn else [[]]))
            game.pop()

    def _explain(self, game: Game, horizon: int) -> None:
        for key in self._keys(game, horizon):
            self._found.keys.append(key)
        for key in self._found.keys:
            for step in key:
                game.push(step)
            self._found.lines += [key + line for line in self._defences(game, horizon - 1)] or [key]
            for _ in key:
                game.pop()

    def _defences(self, game: Game, horizon: int) -> list[list[int]]:
        """Each with its shortest answer, the longest first."""
        lines = []
        for step in [] if game.ending() else game.legal_steps():
            game.push(step)
            wins = (self._win(game, turns) for turns in range(horizon + 1))
            lines.append([step, *next(line for line in wins if line is not None)])
            game.pop()
        return sorted(lines, key=len, reverse=True)
