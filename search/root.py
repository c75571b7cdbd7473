"""One iteration at the root: aspiration windows, and as many lines as are wanted."""

from tenfold.movegen.jit import kernel
from tenfold.movegen.position import allowed, unmake
from tenfold.movegen.steps import NO_STEP, NOISY
from tenfold.search.alphabeta import search_step
from tenfold.search.history import frame_at
from tenfold.search.margins import ASPIRATION_DEPTH, ASPIRATION_WINDOW, SMALL_SEARCH
from tenfold.search.node import descend, evaluate, extend_pv, play
from tenfold.search.ordering import begin, next_step
from tenfold.search.records import DECISIVE, INFINITE, MAX_REDUCED, NO_SCORE, Worker
from tenfold.search.table import probe


@kernel
def list_roots(w: Worker) -> None:
    """Rank the legal steps of the root as any node would."""
    frame = frame_at(w, 0)
    frame.hash_step = NO_STEP  # so that no root step is taken on the table's word
    begin(w, frame, False)
    w.root_count = 0
    while True:
        step = next_step(w, frame, w.exchanges != 0)
        if step == NO_STEP:
            return
        if allowed(w.pos, step):
            root = w.roots[w.root_count]
            root.step = root.pv.steps[0] = step
            root.pv.length = 1
            root.score = root.depth = root.nodes = 0
            w.ranking[w.root_count] = w.root_count
            w.root_count += 1


@kernel
def _promote(w: Worker, at: int, first: int) -> None:
    """Move the root step ranked `at` up to `first`, keeping the others in order."""
    chosen = w.ranking[at]
    for index in range(at, first, -1):
        w.ranking[index] = w.ranking[index - 1]
    w.ranking[first] = chosen


@kernel
def _search_root(w: Worker, first: int, alpha: int, beta: int, depth: int) -> int:
    """Search the steps ranked from `first` on. A new best goes to their head at once, so a stop loses nothing."""
    frame = frame_at(w, 0)
    best = -INFINITE
    for at in range(first, w.root_count):
        root = w.roots[w.ranking[at]]
        nodes = w.nodes
        play(w, frame, root.step)
        if at == first:
            score = descend(w, frame.side, alpha, beta, depth - 1, False)
        else:
            reduction = (w.reductions[min(depth, MAX_REDUCED)][min(at - first, MAX_REDUCED)] >> 4) - 1
            calm = w.selective and not root.step & NOISY and not w.pos.now.checker
            reduction = max(0, min(reduction, depth - 2)) if calm else 0
            score = search_step(w, frame.side, alpha, beta, depth - 1, reduction, False)
        unmake(w.pos)
        root.nodes += w.nodes - nodes
        if w.stop:
            break
        best = max(best, score)
        if score > alpha:
            alpha = score
            root.score = score
            root.depth = w.root_depth
            extend_pv(root.pv, root.step, frame_at(w, 1).pv)
            _promote(w, at, first)
            if score >= beta:
                break
    return best


@kernel
def deepen(w: Worker, depth: int, lines: int) -> None:
    """Search the best `lines` root steps to `depth`, unless stopped."""
    w.root_depth = depth
    w.seldepth = 0
    w.two_steps = w.paired_steps != 0 and w.selective != 0 and w.node_limit > SMALL_SEARCH
    probe(w, frame_at(w, 0))
    frame_at(w, 0).guess = NO_SCORE
    evaluate(w, frame_at(w, 0), NO_SCORE, 0, 0)
    for line in range(min(lines, w.root_count)):
        guess = w.roots[w.ranking[line]].score
        window = ASPIRATION_WINDOW if depth >= ASPIRATION_DEPTH and abs(guess) < DECISIVE else 2 * INFINITE
        alpha = max(guess - window, -INFINITE)
        beta = min(guess + window, INFINITE)
        eased = depth
        while True:
            score = _search_root(w, line, alpha, beta, eased)
            if w.stop:
                return
            window += window // 2
            if score <= alpha:
                beta = (alpha + beta) // 2 + 1
                alpha = max(score - window, -INFINITE)
                eased = depth
            elif score >= beta:
                beta = min(score + window, INFINITE)
                eased = max(eased - 1, depth - 2, 1) if w.selective and score < DECISIVE else depth
            else:
                break
        place = line
        while place > 0 and w.roots[w.ranking[place - 1]].score < score:
            place -= 1
        _promote(w, line, place)
