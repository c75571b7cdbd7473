"""The search of noisy moves beyond the horizon."""

from tenfold.movegen.board.position import allowed, unmake
from tenfold.movegen.board.steps import DECIDES, NO_STEP, NOISY, more_victims, target_of
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.jit import inline, kernel
from tenfold.search import parameters
from tenfold.search.history import frame_at
from tenfold.search.node import evaluate, extend_pv, is_stuck, play, settled_score, skip, verdict_score
from tenfold.search.ordering import begin, next_move
from tenfold.search.see import gain, see_ge
from tenfold.search.tt import LOWER, UPPER, bounds, probe, store
from tenfold.search.worker import DECISIVE, INFINITE, NO_SCORE, Frame, Worker


@inline
def _ceiling(w: Worker, frame: Frame, step: int) -> int:
    """The most that a noisy move is taken to be worth, for delta pruning."""
    if frame.static == NO_SCORE or step & DECIDES == DECIDES:
        return INFINITE
    margin = parameters.DELTA_MARGIN if w.exchanges else parameters.DELTA_MARGIN * (2 + more_victims(step))
    return frame.static + gain(w.pos, w.weights, step) + margin


@inline
def _is_late(w: Worker, frame: Frame, step: int, depth: int, searched: int) -> bool:
    """Whether a move is left out whatever the window, once the node is known not to be lost."""
    if not step & NOISY:
        return True
    if step & DECIDES == DECIDES:
        return False
    if frame.static == NO_SCORE:
        return w.pos.now.forced != 0 and searched >= max(1, parameters.FORCED_MOVES + depth)
    # Where no exchange evaluation weeds out bad captures, the search must narrow sooner.
    quota = parameters.QUIESCENCE_MOVES if w.exchanges else max(1, parameters.QUIESCENCE_MOVES + depth // 2)
    late = searched >= quota or depth < -parameters.QUIESCENCE_DEPTH
    return late and target_of(step) != target_of(frame_at(w, -1).step)


@inline
def _loses_exchange(w: Worker, step: int) -> bool:
    is_optional = not w.pos.now.forced and step & DECIDES != DECIDES
    return w.exchanges != 0 and is_optional and not see_ge(w.pos, w.weights, step, 0)


@inline
def _descend(w: Worker, frame: Frame, alpha: int, beta: int, depth: int) -> int:
    same = w.pos.now.side == frame.side
    score = w.quiesce(w, alpha if same else -beta, beta if same else -alpha, depth - 1)
    return score if same else -score


@inline
def _score_after_skip(w: Worker, frame: Frame, alpha: int, beta: int, depth: int) -> int:
    """Of a pair of steps, the one that is not a capture is taken to change nothing."""
    floor = w.floor
    skip(w, frame, False)
    score = _descend(w, frame, alpha, beta, depth)
    unmake(w.pos)
    w.floor = floor
    return score


@kernel
def quiesce(w: Worker, alpha: int, beta: int, depth: int) -> int:
    """`depth` is zero at the horizon and falls from there."""
    pos = w.pos
    frame = frame_at(w, 0)
    frame.pv.length = 0
    w.seldepth = max(w.seldepth, pos.ply)
    best = settled_score(w)
    if best != NO_SCORE:
        return best
    if not w.selective:
        return verdict_score(w, STUCK) if is_stuck(w) else w.ev.evaluate(w.ev)
    if depth == 0:
        w.quiescence_limit = w.nodes + parameters.QUIESCENCE_NODES
    is_pv = beta - alpha > 1
    probe(w, frame)
    if not is_pv and bounds(frame, beta):
        return frame.hash_score

    # Stand pat, unless in check or bound to take.
    evaluate(w, frame)
    may_stand = frame.static != NO_SCORE
    best = -INFINITE
    if may_stand:
        best = frame.hash_score if bounds(frame, frame.static) and abs(frame.hash_score) < DECISIVE else frame.static
        half_done = pos.now.midturn != 0 and frame_at(w, -1).step != NO_STEP  # so the opponent has yet to reply to it
        if w.paired_steps and (half_done or (best < beta and not pos.now.midturn)):
            skipped = _score_after_skip(w, frame, alpha, beta, depth)
            if w.stop:
                return 0
            best = skipped if half_done else max(best, skipped)
        if best >= beta:
            if frame.hash_depth < 0:
                store(w, frame, NO_STEP, best, 0, LOWER)
            return best
        alpha = max(alpha, best)
        if not frame.hash_move & NOISY:
            frame.hash_move = NO_STEP

    best_move = NO_STEP
    searched = 0
    begin(w, frame, may_stand)
    while True:
        step = next_move(w, frame, False)
        if step == NO_STEP:
            break
        if best > -DECISIVE:
            if w.nodes >= w.quiescence_limit:
                break
            if _is_late(w, frame, step, depth, searched):
                continue
            ceiling = _ceiling(w, frame, step)
            if ceiling <= alpha:
                best = max(best, ceiling)
                continue
            if _loses_exchange(w, step):
                continue
        if not allowed(pos, step):
            continue
        searched += 1
        play(w, frame, step)
        score = _descend(w, frame, alpha, beta, depth)
        unmake(pos)
        if w.stop:
            return 0
        best = max(best, score)
        frame.skip_quiets |= best > -DECISIVE
        if score > alpha:
            alpha = score
            best_move = step
            if is_pv:
                extend_pv(frame.pv, step, frame_at(w, 1).pv)
            if score >= beta:
                break
    if best == -INFINITE:
        return verdict_score(w, STUCK)
    if w.nodes < w.quiescence_limit:  # a search that was cut short bounds nothing
        store(w, frame, best_move, best, 0, LOWER if best >= beta else UPPER)
    return best
