"""Principal variation search, with its pruning, reductions and extensions. Their numbers are in `parameters`."""

from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.position import allowed, unmake
from tenfold.movegen.board.steps import NO_STEP, NOISY, target_of
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.jit import inline, kernel
from tenfold.search import parameters, reductions
from tenfold.search.history import (
    frame_at,
    learn_cutoff,
    learn_error,
    learn_fail_low,
    learn_from_evaluation,
    noisy_history,
    quiet_history,
)
from tenfold.search.mate import or_mate
from tenfold.search.node import descend, evaluate, extend_pv, play, settled_score, skip, verdict_score
from tenfold.search.ordering import LOSING, begin, checks, next_move
from tenfold.search.see import see_ge
from tenfold.search.tt import EXACT, LOWER, UPPER, bounds, prefetch_after, probe, store
from tenfold.search.worker import DECISIVE, INFINITE, MATE, MAX_REMEMBERED, NO_SCORE, Frame, Worker


@inline
def _is_improving(w: Worker, frame: Frame) -> bool:
    """Whether the side to move stands better than on its last turn."""
    earlier = frame_at(w, -2)
    if earlier.side != frame.side or earlier.static == NO_SCORE:
        earlier = frame_at(w, -4)
    return frame.static != NO_SCORE and (earlier.static == NO_SCORE or frame.static > earlier.static)


@inline
def _null_move_score(w: Worker, frame: Frame, beta: int, depth: int) -> int:
    floor = w.floor
    skip(w, frame, True)
    score = descend(w, frame.side, beta - 1, beta, max(depth, 0), True)
    unmake(w.pos)
    w.floor = floor
    return score


@inline
def _holds_without_null_move(w: Worker, frame: Frame, beta: int, depth: int) -> bool:
    """Verify a null move's cutoff, which in zugzwang is false. That search uses this node's frame."""
    static = frame.static
    w.no_null_until = w.pos.ply + depth
    score = w.search(w, beta - 1, beta, depth, False)
    w.no_null_until = 0
    frame.static = static
    return score >= beta


@inline
def _razor_score(w: Worker, frame: Frame, beta: int) -> int:
    """Quiescence uses this node's frame, and would forget a quiet hash move."""
    hash_move, static = frame.hash_move, frame.static
    score = w.quiesce(w, beta - 1, beta, 0)
    frame.hash_move, frame.static = hash_move, static
    return score


@inline
def _cut_early(w: Worker, frame: Frame, beta: int, depth: int, improving: bool) -> int:
    """A score for a node that is so far from its null window that no move need be tried; else NO_SCORE."""
    guess = frame.hash_score if bounds(frame, frame.static) and abs(frame.hash_score) < DECISIVE else frame.static
    relief = parameters.REVERSE_FUTILITY_RELIEF + parameters.IMPROVING_RELIEF * improving
    margin = w.reverse_futility_margin * (parameters.GRAIN * depth - relief) // parameters.GRAIN
    if depth <= parameters.REVERSE_FUTILITY_DEPTH and guess - margin >= beta:
        return (guess + beta) // 2
    if depth <= parameters.RAZOR_DEPTH and guess + parameters.RAZOR_MARGIN * depth < beta and w.exchanges:
        score = _razor_score(w, frame, beta)
        if score < beta:
            return score
    may_pass = w.null_move and frame_at(w, -1).step and w.pos.size[frame.side] > 1 and w.pos.ply >= w.no_null_until
    if may_pass and depth >= parameters.NULL_DEPTH and guess >= beta:
        reduction = parameters.NULL_REDUCTION + parameters.NULL_REDUCTION_GROWTH * depth
        reduction += min((guess - beta) // parameters.NULL_MARGIN, parameters.MAX_NULL_MARGINS)
        reduction //= parameters.GRAIN
        score = _null_move_score(w, frame, beta, depth - reduction)
        is_trusted = depth < parameters.NULL_VERIFICATION_DEPTH or w.no_null_until != 0
        if score >= beta and (is_trusted or _holds_without_null_move(w, frame, beta, depth - reduction)):
            return beta if score > DECISIVE else score
    return NO_SCORE


@inline
def _may_extend(w: Worker) -> bool:
    return w.pos.ply < parameters.EXTENSION_REACH * w.root_depth


@inline
def _is_forcing(w: Worker) -> bool:
    """Whether the move just made gives check, threatens to win a race, or must be followed by a capture."""
    now = w.pos.now
    forces = now.forced != 0 if now.midturn or w.is_race or w.must_take else now.checker != 0
    return forces and w.selective != 0 and not w.paired_steps


@inline
def _may_be_singular(w: Worker, frame: Frame, depth: int) -> bool:
    deep_enough = frame.hash_depth >= depth - parameters.SINGULAR_ENTRY_DEPTH
    trusted = frame.hash_bound & LOWER != 0 and deep_enough and abs(frame.hash_score) < DECISIVE
    return depth >= parameters.SINGULAR_DEPTH and frame.hash_move != 0 and trusted and _may_extend(w)


@inline
def _score_without_hash_move(w: Worker, frame: Frame, bar: int, depth: int, cut: bool) -> int:
    frame.excluded = frame.hash_move
    score = w.search(w, bar - 1, bar, (depth - 1) // 2, cut)
    frame.hash_move = frame.excluded
    frame.excluded = NO_STEP
    return score


@inline
def _move_count_limit(depth: int, improving: bool) -> int:
    """After so many moves, the quiet ones that remain are pruned."""
    return (parameters.LATE_MOVES + parameters.LATE_MOVES_GROWTH * depth * depth) * (1 + improving) // parameters.GRAIN


@inline
def _futility(frame: Frame, reduced: int) -> int:
    """The most that a quiet move is taken to be worth."""
    return frame.static + parameters.FUTILITY_BASE + parameters.FUTILITY_MARGIN * reduced


@inline
def _is_pruned(w: Worker, frame: Frame, step: int, alpha: int, depth: int, reduced: int, history: int) -> bool:
    """Whether a move can be left out, once another has shown that the node is not lost."""
    if step & NOISY:
        if frame.stage != LOSING or depth > parameters.SEE_PRUNING_DEPTH or w.paired_steps:
            return False
        return not see_ge(w.pos, w.weights, step, -parameters.NOISY_SEE_MARGIN * depth)
    hopeless = _futility(frame, reduced) <= alpha
    shunned = depth <= parameters.HISTORY_PRUNING_DEPTH and history < -parameters.HISTORY_PRUNING_MARGIN * depth
    if ((hopeless and reduced <= parameters.FUTILITY_DEPTH) or shunned) and not checks(frame, step):
        frame.skip_quiets |= step != frame.killer  # the rest have less to say for them
        return True
    if w.paired_steps or w.must_take or not holds(frame.guarded, target_of(step)):
        return False
    loss = parameters.QUIET_SEE_MARGIN * reduced * reduced
    if checks(frame, step):
        loss = max(loss, parameters.NOISY_SEE_MARGIN * depth)
    return not see_ge(w.pos, w.weights, step, -loss)


@inline
def search_move(w: Worker, side: int, alpha: int, beta: int, depth: int, reduction: int, cut: bool) -> int:
    """Search a move that is not a node's first: with a null window and perhaps reduced, then again if it surprises."""
    score = descend(w, side, alpha, alpha + 1, depth - reduction, reduction > 0 or not cut)
    if score > alpha and reduction > 0:
        score = descend(w, side, alpha, alpha + 1, depth, not cut)
    if alpha < score < beta:
        score = descend(w, side, alpha, beta, depth, False)
    return score


@inline
def _remember(w: Worker, frame: Frame, step: int, score: int, depth: int, bound: int) -> None:
    store(w, frame, step, score, depth, bound)
    error = score - frame.static
    if (
        frame.static != NO_SCORE
        and frame.hash_eval != NO_SCORE
        and not step & NOISY
        and bound & (LOWER if error > 0 else UPPER)
    ):
        learn_error(w, error, depth)


@inline
def _search_moves(
    w: Worker, frame: Frame, alpha: int, beta: int, depth: int, cut: bool, improving: bool, singular: int
) -> int:
    """Try a node's moves. The hash move is extended by `singular`."""
    pos = w.pos
    is_pv = beta - alpha > 1
    move_count_limit = _move_count_limit(depth, improving)
    last = frame_at(w, -1).follow
    before = frame_at(w, -2).follow
    best = -INFINITE
    best_move = NO_STEP
    count = 0
    begin(w, frame, False)
    while True:
        step = next_move(w, frame, w.exchanges != 0)
        if step == NO_STEP:
            break
        if step == frame.excluded or not allowed(pos, step):
            continue
        count += 1
        history = noisy_history(w, step) if step & NOISY else quiet_history(w, frame, step, last, before)
        reduction = reductions.for_lateness(w, depth, count) + reductions.for_history(step, history)
        if w.selective and best > -DECISIVE:
            frame.skip_quiets |= count >= move_count_limit
            reduced = max(0, depth - 1 - reduction // parameters.GRAIN)
            # A mate that is to be bettered is not a matter of material, so no margin applies.
            if alpha < DECISIVE and _is_pruned(w, frame, step, alpha, depth, reduced, history):
                if not step & NOISY and _futility(frame, reduced) <= alpha:
                    best = max(best, _futility(frame, reduced))
                continue

        play(w, frame, step)
        extension = singular if step == frame.hash_move else 0
        if extension == 0 and count <= parameters.EXTENDED_CHECKS and _is_forcing(w) and _may_extend(w):
            extension = 1
        frame.extensions = frame_at(w, -2).extensions + (extension > 1)
        deeper = depth - 1 + extension
        if count == 1:
            score = descend(w, frame.side, alpha, beta, deeper, not (is_pv or cut))
        else:
            reduction += reductions.for_node(frame, is_pv, cut, improving) + reductions.for_move(w, frame, step)
            plies = max(0, min(reduction // parameters.GRAIN, deeper - 1)) if w.selective and count > 1 + is_pv else 0
            score = search_move(w, frame.side, alpha, beta, deeper, plies, cut)
        unmake(pos)
        if w.stop:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha = score
            best_move = step
            if is_pv:
                extend_pv(frame.pv, step, frame_at(w, 1).pv)
            if score >= beta:
                frame.cutoffs += 1
                learn_cutoff(w, frame, step, depth)
                break
        if frame.tried_count < MAX_REMEMBERED:
            frame.tried[frame.tried_count] = step
            frame.tried_count += 1

    if count == 0:
        return alpha if frame.excluded else verdict_score(w, STUCK)
    if not frame.excluded:
        if not best_move:
            learn_fail_low(w, frame, depth)
        _remember(w, frame, best_move, best, depth, LOWER if best >= beta else EXACT if best_move else UPPER)
    return best


@kernel
def search(w: Worker, alpha: int, beta: int, depth: int, cut: bool) -> int:
    """The score for the side to move, failing soft. `depth` is at least 1; a `cut` node is expected to fail high."""
    pos = w.pos
    frame = frame_at(w, 0)
    frame.pv.length = 0
    is_pv = beta - alpha > 1

    # The end of the game, and wins that would come too late to matter.
    score = settled_score(w)
    if score != NO_SCORE:
        return score
    if alpha >= MATE - frame.turns:
        return alpha
    if beta <= frame.turns - MATE:
        return beta

    # The transposition table. A search for singularity keeps what its node has already found.
    if not frame.excluded:
        probe(w, frame)
        frame.was_pv |= is_pv
        fresh = pos.now.clock < pos.rules.clock_limit - parameters.CLOCK_GUARD
        if w.selective and not is_pv and frame.hash_depth >= depth and bounds(frame, beta) and fresh:
            return frame.hash_score
        prefetch_after(w, frame.hash_move)
        prefetch_after(w, NO_STEP)
        evaluate(w, frame)
        learn_from_evaluation(w, frame)
    improving = _is_improving(w, frame)
    frame_at(w, 1).killer = NO_STEP
    frame_at(w, 2).cutoffs = 0
    frame.extensions = frame_at(w, -1).extensions

    singular = 0
    if w.selective and not frame.excluded:
        # Reverse futility, razoring and the null move.
        if not is_pv and frame.static != NO_SCORE and not pos.now.midturn and abs(beta) < DECISIVE:
            score = _cut_early(w, frame, beta, depth, improving)
            if score != NO_SCORE:
                return score
        if depth >= parameters.INTERNAL_REDUCTION_DEPTH and not frame.hash_move and (is_pv or cut):
            depth -= 1

        # Extend a hash move that is much better than all the others; cut off if another beats beta too.
        if _may_be_singular(w, frame, depth):
            bar = frame.hash_score - parameters.SINGULAR_MARGIN * depth
            score = _score_without_hash_move(w, frame, bar, depth, cut)
            if score < bar:
                far = score < bar - parameters.DOUBLE_EXTENSION_MARGIN
                singular = 2 if far and not is_pv and frame.extensions < parameters.MAX_DOUBLE_EXTENSIONS else 1
            elif bar >= beta and not is_pv:
                return bar
            elif frame.hash_score >= beta or cut:
                singular = -1

    if w.stop:
        return 0
    score = _search_moves(w, frame, alpha, beta, depth, cut, improving, singular)
    return or_mate(w, frame, score, beta, depth)
