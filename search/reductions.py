"""Late move reductions, in sixteenths of a ply."""

import math

from tenfold.movegen.board.steps import NOISY
from tenfold.movegen.jit import inline
from tenfold.search import parameters
from tenfold.search.history import frame_at
from tenfold.search.worker import MAX_REDUCED, Frame, Worker


def _by_formula(depth: int, count: int) -> int:
    plies = parameters.REDUCTION_BASE + math.log(depth or 1) * math.log(count or 1) / parameters.REDUCTION_DIVISOR
    return round(parameters.GRAIN * plies)


def reduction_table() -> list[list[int]]:
    """For `Worker.reductions`."""
    return [[_by_formula(depth, count) for count in range(MAX_REDUCED + 1)] for depth in range(MAX_REDUCED + 1)]


@inline
def for_lateness(w: Worker, depth: int, count: int) -> int:
    return w.reductions[min(depth, MAX_REDUCED)][min(count, MAX_REDUCED)]


@inline
def for_history(step: int, history: int) -> int:
    if step & NOISY:
        return -history // parameters.NOISY_HISTORY_PER_GRAIN
    return -history // parameters.QUIET_HISTORY_PER_GRAIN


@inline
def for_node(frame: Frame, is_pv: bool, cut: bool, improving: bool) -> int:
    more = parameters.CUT_NODE_REDUCTION * cut + parameters.NOT_IMPROVING_REDUCTION * (not improving)
    return more - parameters.WAS_PV_RELIEF * frame.was_pv - parameters.PV_RELIEF * is_pv


@inline
def for_move(w: Worker, frame: Frame, step: int) -> int:
    """Once the move has been made."""
    now = w.pos.now
    more = parameters.MANY_CUTOFFS_REDUCTION * (frame_at(w, 0).cutoffs > parameters.MANY_CUTOFFS)
    more += parameters.NOISY_HASH_MOVE_REDUCTION * (frame.hash_move & ~step & NOISY != 0)
    more += parameters.GRAIN * ((w.paired_steps & now.midturn) - w.is_race)
    less = parameters.CHECK_RELIEF * (now.checker != 0) + parameters.NOISY_RELIEF * (step & NOISY != 0)
    return more - less - parameters.KILLER_RELIEF * (step == frame.killer)
