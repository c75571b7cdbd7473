"""What every kind of node does: make a step, see whether the game has ended, evaluate, and keep the PV."""

from tenfold.movegen.board.position import allowed, begin_step, headcount, pass_turn, set_midturn
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.steps import ALL_STEPS, NO_STEP, piece_of
from tenfold.movegen.board.structs import MAX_PLY, PAWNS
from tenfold.movegen.board.verdicts import CLOCK_RAN_OUT, ONGOING, OVER, PAWNLESS, REPEATED, STUCK
from tenfold.movegen.jit import inline, kernel
from tenfold.search import parameters
from tenfold.search.history import arrival, correction, frame_at
from tenfold.search.tt import prefetch_after
from tenfold.search.worker import MATE, NO_SCORE, Frame, Variation, Worker


@inline
def advance(w: Worker, frame: Frame, step: int) -> None:
    pos = w.pos
    pos.rules.make(pos, step)
    w.keys[w.earlier + pos.ply] = pos.now.key
    frame_at(w, 0).turns = frame.turns + (not pos.now.midturn)


@inline
def play(w: Worker, frame: Frame, step: int) -> None:
    frame.step = step
    frame.follow = arrival(step) * w.row_length
    prefetch_after(w, step)
    advance(w, frame, step)
    w.nodes += 1
    if w.nodes >= w.node_limit:
        w.stop = True


@inline
def skip(w: Worker, frame: Frame, whole_turn: bool) -> None:
    """Pass, with a whole turn or with one step of a pair. No repetition is seen across it until `floor` is put back."""
    pos = w.pos
    frame.step = NO_STEP
    frame.follow = 0
    begin_step(pos)
    set_midturn(pos, not whole_turn and not pos.now.midturn)
    if not pos.now.midturn:
        pass_turn(pos)
    if not whole_turn:
        pos.now.checker = pos.rules.find_check(pos)
    frame_at(w, 0).turns = frame.turns + (not pos.now.midturn)
    w.floor = w.earlier + pos.ply
    w.keys[w.floor] = pos.now.key


@inline
def descend(w: Worker, side: int, alpha: int, beta: int, depth: int, cut: bool) -> int:
    """Search the position after a step by `side`, for `side`. Within one turn the score keeps its sign."""
    same = w.pos.now.side == side
    low = alpha if same else -beta
    high = beta if same else -alpha
    score = w.search(w, low, high, depth, cut != same) if depth > 0 else w.quiesce(w, low, high, 0)
    return score if same else -score


@inline
def verdict_score(w: Worker, occasion: int) -> int:
    verdict = w.pos.rules.judge(w.pos, occasion)
    return NO_SCORE if verdict == ONGOING else verdict * (MATE - frame_at(w, 0).turns)


@inline
def _is_repeated(w: Worker) -> bool:
    """A position counts as repeated when the rules say so, or at its second occurrence if both are after the root."""
    here = w.earlier + w.pos.ply
    enough = w.pos.rules.repetitions
    seen = 1
    # From two plies back, since two chimaeras can swap and swap again.
    for index in range(here - 2, max(here - max(w.pos.now.clock, w.lookback), w.floor) - 1, -2):
        if w.keys[index] == w.pos.now.key:
            seen += enough if index > w.earlier and w.selective else 1
    return seen >= enough


@kernel
def is_stuck(w: Worker) -> bool:
    pos = w.pos
    out = frame_at(w, 1).candidates
    count = pos.rules.generate(pos, out, ALL_STEPS)
    for index in range(count if pos.now.checker else 0):  # a king's flight is the likeliest answer to a check
        if pos.rules.movers[piece_of(out.steps[index])].royal and allowed(pos, out.steps[index]):
            return False
    for index in range(count):
        if allowed(pos, out.steps[index]):
            return False
    return True


@inline
def settled_score(w: Worker) -> int:
    """The score of a position that is not to be searched, since the search, game or stack ends; else NO_SCORE."""
    pos = w.pos
    now = pos.now
    if w.stop:
        return 0
    if now.over:
        return verdict_score(w, OVER)
    if headcount(pos, now.side) == 0 and is_stuck(w):  # which quiescence would not notice
        return verdict_score(w, STUCK)
    if not now.midturn:
        if now.clock >= pos.rules.clock_limit:
            return verdict_score(w, STUCK if is_stuck(w) else CLOCK_RAN_OUT)
        if max(now.clock, w.lookback) >= 4 and _is_repeated(w):
            return verdict_score(w, REPEATED)
        if pos.size[WHITE + PAWNS] + pos.size[BLACK + PAWNS] == 0:
            score = verdict_score(w, PAWNLESS)
            if score != NO_SCORE:
                return score
    if headcount(pos, WHITE) + headcount(pos, BLACK) <= w.probe.shelf.most_men:
        score = w.consult(w)
        if score != NO_SCORE:
            return score
    return w.ev.evaluate(w.ev) if pos.ply >= MAX_PLY - 1 else NO_SCORE


@inline
def evaluate(w: Worker, frame: Frame) -> None:
    """Set the frame's static score, after `probe`. Guessing it from the parent's would lose more than it saves."""
    now = w.pos.now
    frame.side = now.side
    if now.checker or now.forced:
        frame.static = NO_SCORE
        return
    if frame.hash_eval == NO_SCORE:
        frame.hash_eval = w.ev.evaluate(w.ev)
    faded = frame.hash_eval * (parameters.FADE - min(now.clock, parameters.FADING_PLIES)) // parameters.FADE
    frame.static = faded + correction(w)


@kernel
def extend_pv(pv: Variation, step: int, rest: Variation) -> None:
    pv.steps[0] = step
    for index in range(rest.length):
        pv.steps[index + 1] = rest.steps[index]
    pv.length = rest.length + 1
