"""How long to think."""

import math
from typing import NamedTuple

from tenfold.search.limits import Limit

_HORIZON = 24  # moves over which a clock with no control ahead is spread
_RESERVE = 3  # overheads kept back besides this move's
_STRETCH = 4.5  # how many times its share a hard move may take


class Budget(NamedTuple):
    """Seconds: no new iteration starts after about `soft`, and the search is stopped at `hard`."""

    soft: float = math.inf
    hard: float = math.inf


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
