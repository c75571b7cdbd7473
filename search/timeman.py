"""How long to think."""

import math
import os
import time
from typing import NamedTuple

from tenfold.search.limits import Limit

_HORIZON = 24  # moves over which a clock with no control ahead is spread
_RESERVE = 3  # overheads kept back besides this move's
_STRETCH = 4.5  # how many times its share a hard move may take


class Budget(NamedTuple):
    """Seconds: no new iteration starts after about `soft`, and the search is stopped at `hard`."""

    soft: float = math.inf
    hard: float = math.inf


class Stopwatch:
    """Times a search by the wall clock or, as CECP's `nps` asks, by its nodes at `node_rate` a second.

    With any rate, the time that it reports is the process's user CPU time. At a rate of 0 that is also what is spent.
    """

    def __init__(self, node_rate: float | None = None) -> None:
        self.node_rate = node_rate
        self._made = self._now()
        self._started: float | None = None

    def _now(self) -> float:
        return time.perf_counter() if self.node_rate is None else os.times().user

    @property
    def running(self) -> bool:
        return self._started is not None

    def start(self, *, backdated: bool) -> None:
        self._started = self._made if backdated else self._now()

    def elapsed(self) -> float:
        """Seconds to report, pondering included."""
        return self._now() - self._made

    def spent(self, nodes: int) -> float:
        """Seconds of the budget: minus infinity while pondering."""
        if self._started is None:
            return -math.inf
        return nodes / self.node_rate if self.node_rate else self._now() - self._started


def budget(limit: Limit, white: bool, overhead: float) -> Budget:
    fixed = math.inf if limit.time is None else max(limit.time - overhead, limit.time / 2)
    clock, increment = (limit.white_clock, limit.white_inc) if white else (limit.black_clock, limit.black_inc)
    if clock is None:
        other = limit.black_clock if white else limit.white_clock
        if other is None:
            return Budget(hard=fixed)
        clock = other  # being told only the opponent's clock is no reason to think for ever
    moves = min(limit.remaining_moves or _HORIZON, 2 * _HORIZON)
    usable = max(0.0, clock - overhead * (1 + _RESERVE), (clock - overhead) / 8)
    # Each move still to come costs an overhead too, unless its increment pays for that.
    share = max(0.0, usable + (moves - 1) * (increment * 0.9 - overhead / 4)) / moves
    hard = min(share * _STRETCH, usable * (0.8 if moves == 1 else 0.5), fixed)
    return Budget(min(share * 0.7, hard), hard)


def urgency(stable_iterations: int, score_drop: int, best_share: float) -> float:
    """The factor on the soft budget: more while the best step changes, falls in score, or has rivals for the nodes."""
    stability = max(0.75, 1.5 - 0.15 * stable_iterations)
    worry = min(1.6, max(0.9, 1 + score_drop / 100))
    return stability * worry * (1.7 - 1.1 * best_share)
