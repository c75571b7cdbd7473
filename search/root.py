"""One iteration at the root: exact proofs of short wins, aspiration windows, and as many lines as are wanted."""

from tenfold.movegen.board.position import allowed, headcount, unmake
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.steps import ALL_STEPS, NO_STEP, NOISY
from tenfold.movegen.board.structs import MAX_PLY
from tenfold.movegen.jit import inline, kernel
from tenfold.search import parameters, reductions
from tenfold.search.alphabeta import search_move
from tenfold.search.history import frame_at
from tenfold.search.mate import NO_WIN
from tenfold.search.node import advance, descend, evaluate, extend_pv, play, settled_score
from tenfold.search.ordering import begin, next_move
from tenfold.search.tt import probe
from tenfold.search.worker import DECISIVE, INFINITE, MATE, NO_SCORE, RootMove, Worker

_NO_LIMIT = 1 << 62
_MATE_IN_TWO = 3  # turns


@kernel
def list_roots(w: Worker) -> None:
    """Rank the legal moves of the root as any node would."""
    frame = frame_at(w, 0)
    frame.hash_move = NO_STEP  # so that no root move is taken on the table's word
    begin(w, frame, False)
    w.last_proof_work = w.proof_work if DECISIVE < w.roots[w.ranking[0]].proof <= MATE else 0
    w.root_count = w.proof_work = w.proof_nodes = 0
    while True:
        step = next_move(w, frame, w.exchanges != 0)
        if step == NO_STEP:
            return
        if allowed(w.pos, step):
            root = w.roots[w.root_count]
            root.step = root.pv.steps[0] = step
            root.pv.length = 1
            root.score = root.depth = root.nodes = root.no_win_within = root.no_loss_within = 0
            root.proof = NO_SCORE
            w.ranking[w.root_count] = w.root_count
            w.root_count += 1


@kernel
def _promote(w: Worker, at: int, first: int) -> None:
    """Move the root move ranked `at` up to `first`, keeping the others in order."""
    chosen = w.ranking[at]
    for index in range(at, first, -1):
        w.ranking[index] = w.ranking[index - 1]
    w.ranking[first] = chosen


@inline
def _horizon(w: Worker) -> int:
    """The turns within which this iteration seeks wins and losses exactly."""
    return (w.root_depth - 1) // parameters.PAIRED_DEPTH_PER_TURN + 1 if w.paired_steps else w.root_depth


@inline
def _proof_allowance(w: Worker, wins: bool) -> int:
    """The positions that this search's proofs may have seen by now."""
    if wins and w.mate_horizon:
        return parameters.MATE_SEARCH_ALLOWANCE + w.nodes
    is_far_ahead = w.roots[w.ranking[0]].score >= parameters.OVERWHELMING
    is_bare = headcount(w.pos, WHITE) + headcount(w.pos, BLACK) <= parameters.FEW_MEN
    if wins and (w.last_proof_work or is_far_ahead) and not is_bare:
        earned = parameters.OVERWHELMING_PROOFS * (w.nodes - w.proof_nodes)
        # A mate may begin with a sacrifice that only a proof understands, so the next search starts with as much.
        return parameters.PROOF_ALLOWANCE + w.last_proof_work + earned
    return parameters.PROOF_ALLOWANCE + w.nodes // parameters.PROOF_SHARE


@kernel
def _prove_root(w: Worker, root: RootMove, wins: bool, horizon: int) -> bool:
    """Try to prove that a root step wins, or else that it loses. Returns whether the question was answered."""
    frame = frame_at(w, 0)
    w.proof_limit = _NO_LIMIT if horizon <= parameters.SURE_HORIZON else _proof_allowance(w, wins)
    if w.stop or w.proof_work >= w.proof_limit:
        return False
    nodes = w.nodes
    play(w, frame, root.step)
    frame_at(w, 0).pv.length = 0
    end = w.prove(w, frame.side ^ (not wins), horizon)
    unmake(w.pos)
    w.proof_nodes += w.nodes - nodes
    if end == NO_WIN:
        return not w.stop and w.proof_work < w.proof_limit
    root.proof = root.score = MATE - end if wins else end - MATE
    root.depth = w.root_depth
    extend_pv(root.pv, root.step, frame_at(w, 1).pv)
    return True


@kernel
def _seek_wins(w: Worker, lines: int) -> None:
    """Shortest first, going on from where the last iteration left off."""
    # Where quiescence makes each iteration long, a mate in two does not wait for its depth.
    is_due = w.nodes >= (parameters.PAIRED_MATE_IN_TWO_NODES if w.paired_steps else parameters.MATE_IN_TWO_NODES)
    for horizon in range(1, max(_horizon(w), _MATE_IN_TWO * is_due, w.mate_horizon) + 1, 2):
        for at in range(w.root_count):
            best, root = w.roots[w.ranking[0]], w.roots[w.ranking[at]]
            if lines == 1 and best.score >= MATE - horizon:
                return
            if root.proof == NO_SCORE and root.no_win_within < horizon:
                if not _prove_root(w, root, True, horizon):
                    return
                root.no_win_within = horizon
                if root.proof != NO_SCORE and root.proof > best.score:
                    _promote(w, at, 0)


@inline
def _seek_loss(w: Worker, root: RootMove) -> None:
    for horizon in range(root.no_loss_within + 2, min(_horizon(w), _MATE_IN_TWO + 1) + 1, 2):
        if root.proof != NO_SCORE or not _prove_root(w, root, False, horizon):
            return
        root.no_loss_within = horizon


@inline
def _search_root_move(w: Worker, root: RootMove, count: int, alpha: int, beta: int, depth: int) -> int:
    """Search a root move that follows `count` others. Its PV is renewed if it beats alpha."""
    frame = frame_at(w, 0)
    nodes = w.nodes
    play(w, frame, root.step)
    if count == 0:
        score = descend(w, frame.side, alpha, beta, depth - 1, False)
    else:
        reduction = reductions.for_lateness(w, depth, count) // parameters.GRAIN - 1
        calm = w.selective and not root.step & NOISY and not w.pos.now.checker
        reduction = max(0, min(reduction, depth - 2)) if calm else 0
        score = search_move(w, frame.side, alpha, beta, depth - 1, reduction, False)
    unmake(w.pos)
    root.nodes += w.nodes - nodes
    if score > alpha and not w.stop:
        extend_pv(root.pv, root.step, frame_at(w, 1).pv)
        if w.proves:
            _seek_loss(w, root)
    return score


@kernel
def _search_root(w: Worker, first: int, alpha: int, beta: int, depth: int) -> int:
    """Search the moves ranked from `first` on. A new best goes to their head at once, so a stop loses nothing."""
    best = -INFINITE
    for at in range(first, w.root_count):
        root = w.roots[w.ranking[at]]
        is_open = root.proof == NO_SCORE and not w.stop
        score = _search_root_move(w, root, at - first, alpha, beta, depth) if is_open else NO_SCORE
        if w.stop:
            break
        score = score if root.proof == NO_SCORE else root.proof
        best = max(best, score)
        if score > alpha:
            alpha = score
            root.score = score
            root.depth = w.root_depth
            _promote(w, at, first)
            if score >= beta:
                break
    return best


@kernel
def _follow_tables(w: Worker, root: RootMove) -> None:
    """Lengthen a line that ends in a mate of the endgame tables."""
    pos = w.pos
    for index in range(root.pv.length):
        advance(w, frame_at(w, 0), root.pv.steps[index])
    while pos.ply < MAX_PLY - 2:
        frame = frame_at(w, 0)
        side, wanted, chosen = pos.now.side, w.consult(w), NO_STEP
        if not DECISIVE < abs(wanted) <= MATE:
            break
        for index in range(pos.rules.generate(pos, frame.candidates, ALL_STEPS)):
            step = frame.candidates.steps[index]
            if chosen == NO_STEP and allowed(pos, step):
                advance(w, frame, step)
                chosen = step if settled_score(w) == (wanted if pos.now.side == side else -wanted) else NO_STEP
                unmake(pos)
        if chosen == NO_STEP:
            break
        root.pv.steps[pos.ply] = chosen
        advance(w, frame, chosen)
    root.pv.length = pos.ply
    while pos.ply:
        unmake(pos)


@kernel
def deepen(w: Worker, depth: int, lines: int) -> None:
    """Search the best `lines` root moves to `depth`, unless stopped."""
    w.root_depth = depth
    w.seldepth = 0
    frame_at(w, 2).cutoffs = 0
    probe(w, frame_at(w, 0))
    evaluate(w, frame_at(w, 0))
    if w.proves:
        _seek_wins(w, lines)
    for line in range(min(lines, w.root_count)):
        guess = w.roots[w.ranking[line]].score
        is_narrow = depth >= parameters.ASPIRATION_DEPTH and abs(guess) < DECISIVE
        window = parameters.ASPIRATION_WINDOW if is_narrow else 2 * INFINITE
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
        if w.probe.shelf.count and abs(score) > DECISIVE:
            _follow_tables(w, w.roots[w.ranking[line]])
        place = line
        while place > 0 and w.roots[w.ranking[place - 1]].score < score:
            place -= 1
        _promote(w, line, place)
