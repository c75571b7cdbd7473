"""Finds a mate within one turn of two steps. The first step of one seldom looks good, so the search would prune it."""

from tenfold.movegen.attacks import attacker, queen_sight
from tenfold.movegen.jit import Bits, inline, kernel, lowest, without_lowest
from tenfold.movegen.position import allowed, flip, men_of, royals, unmake
from tenfold.movegen.records import EMPTY, MAX_PLY, Position
from tenfold.movegen.sets import only, read
from tenfold.movegen.steps import ALL_STEPS, NO_STEP, piece_of, target_of
from tenfold.search.history import frame_at
from tenfold.search.margins import TURN_MATE_DEPTH
from tenfold.search.node import is_stuck, play
from tenfold.search.ordering import checking_squares
from tenfold.search.records import DECISIVE, MATE, Frame, Worker
from tenfold.search.table import EXACT, UPPER, store

_PLIES_NEEDED = 4  # the turn, and the enemy's attempt at a reply


@kernel
def _can_flee(pos: Position, king: int) -> bool:
    piece = pos.board[king]
    flights = read(pos.rules.targets[piece][king].leap_takes) & ~men_of(pos, piece & 1)
    flip(pos, king, EMPTY)
    while flights and attacker(pos, lowest(flights), piece & 1 ^ 1):
        flights = without_lowest(flights)
    flip(pos, king, piece)
    return bool(flights)


@kernel
def _is_mated(w: Worker, kings: Bits) -> bool:
    """Only a king in check that has no flight is worth the full test."""
    pos = w.pos
    while kings:
        if attacker(pos, lowest(kings), pos.now.side ^ 1) and not _can_flee(pos, lowest(kings)):
            return is_stuck(w)
        kings = without_lowest(kings)
    return False


@kernel
def _mating_step(w: Worker, kings: Bits) -> int:
    """A second step that mates one of `kings`, or NO_STEP. Unless the first gave check, only checks are tried."""
    pos = w.pos
    frame = frame_at(w, 0)
    one = lowest(kings)
    other = lowest(without_lowest(kings)) if without_lowest(kings) else one
    checked = attacker(pos, one, pos.now.side) or attacker(pos, other, pos.now.side)
    seen, also_seen = queen_sight(pos, one), queen_sight(pos, other)
    for index in range(pos.rules.generate(pos, frame.candidates, ALL_STEPS)):
        step = frame.candidates.steps[index]
        piece = piece_of(step)
        squares = checking_squares(pos, piece, one, seen) | checking_squares(pos, piece, other, also_seen)
        if (checked or squares & only(target_of(step))) and not w.stop and allowed(pos, step):
            play(w, frame, step)
            mated = pos.now.checker != 0 and _is_mated(w, kings)
            unmake(pos)
            if mated:
                return step
    return NO_STEP


@kernel
def _find_mate(w: Worker, frame: Frame) -> bool:
    """Whether what is left of the turn can mate. If so, it becomes the frame's PV."""
    pos = w.pos
    kings = royals(pos, pos.now.side ^ 1)
    if pos.now.midturn:
        last = _mating_step(w, kings)
        if last:
            frame.pv.steps[0], frame.pv.length = last, 1
        return last != NO_STEP
    for index in range(pos.rules.generate(pos, frame.candidates, ALL_STEPS)):
        if w.stop:
            break
        step = frame.candidates.steps[index]
        play(w, frame, step)  # it is legal if any second step is
        last = _mating_step(w, kings)
        unmake(pos)
        if last:
            frame.pv.steps[0], frame.pv.steps[1], frame.pv.length = step, last, 2
            return True
    return False


@inline
def or_mate(w: Worker, frame: Frame, score: int, beta: int, depth: int) -> int:
    """A node's score, unless it has not reached beta and there is a mate in this turn."""
    if not w.two_steps or score >= min(beta, DECISIVE) or frame.excluded:
        return score
    looked = frame.hash_depth >= TURN_MATE_DEPTH and frame.hash_bound & UPPER != 0
    # A node of the PV takes no score from the table, so it has to find again a mate that the table knows.
    due = DECISIVE < frame.hash_score < MATE or (depth >= TURN_MATE_DEPTH and not looked)
    if not due or w.pos.ply >= MAX_PLY - _PLIES_NEEDED or not _find_mate(w, frame):
        return score
    score = MATE - w.pos.ply - frame.pv.length
    store(w, frame, frame.pv.steps[0], score, MAX_PLY, EXACT)
    return score
