"""Hands out a node's moves, likeliest first, generating each sort only when it is needed."""

from tenfold.movegen.board.bitboard import holds, only, read, write
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    MANNER,
    MAX_STEPS,
    NO_STEP,
    NOISY_STEPS,
    PLAIN,
    QUIET_STEPS,
    origin_of,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import WALL
from tenfold.movegen.generate.attacks import queen_sight
from tenfold.movegen.generate.moves import attack_map
from tenfold.movegen.jit import inline, join, kernel
from tenfold.search import parameters
from tenfold.search.checking import checking_squares, discoverers
from tenfold.search.history import frame_at, noisy_history, quiet_history
from tenfold.search.race import keep_parries, note_threats
from tenfold.search.see import gain, see_ge
from tenfold.search.tt import prefetch_after
from tenfold.search.worker import MAX_REMEMBERED, Frame, Worker

HASHED, LIST_NOISY, NOISY_STAGE, QUIET_STAGE, LATE_CHECKS, LOSING = range(6)


@kernel
def _is_candidate(w: Worker, frame: Frame, step: int) -> bool:
    """Guards against the rare move that the table holds for another position with the same key."""
    pos = w.pos
    piece = pos.board[origin_of(step)]
    if step & MANNER == PLAIN and piece > WALL and pos.board[target_of(step)] == victim_of(step):
        return piece & 1 == pos.now.side
    found = False
    for index in range(pos.rules.generate(pos, frame.candidates, ALL_STEPS)):
        found |= frame.candidates.steps[index] == step
    return found


@inline
def begin(w: Worker, frame: Frame, skip_quiets: bool) -> None:
    if frame.hash_move and not _is_candidate(w, frame, frame.hash_move):
        frame.hash_move = NO_STEP
    frame.stage = HASHED if frame.hash_move else LIST_NOISY
    frame.skip_quiets = skip_quiets
    frame.surveyed = False
    frame.put_off = 0
    frame.resumed = 0
    frame.tried_count = 0


@inline
def _find_best(frame: Frame) -> None:
    """Each entry of `order` is a rank with its own index in the low bits, so one maximum finds both."""
    frame.best_left = frame.order[0]
    for index in range(frame.count):
        frame.best_left = max(frame.best_left, frame.order[index])


@inline
def _take_best(w: Worker, frame: Frame) -> int:
    """The runner-up is found too, so that its entry in the table is at hand if it is wanted."""
    at = frame.best_left & MAX_STEPS - 1
    step = frame.candidates.steps[at]
    last = frame.count - 1
    frame.candidates.steps[at] = frame.candidates.steps[last]
    frame.order[at] = frame.order[last] - last + at
    frame.count = last
    if last:
        _find_best(frame)
        prefetch_after(w, frame.candidates.steps[frame.best_left & MAX_STEPS - 1])
    return step


@inline
def _list_noisy(w: Worker, frame: Frame) -> None:
    pos = w.pos
    frame.count = pos.rules.generate(pos, frame.candidates, NOISY_STEPS)
    for index in range(frame.count):
        step = frame.candidates.steps[index]
        attacker = w.weights.pieces[pos.board[origin_of(step)]].worth
        rank = parameters.VICTIM_WEIGHT * min(gain(pos, w.weights, step), parameters.MAX_GAIN) - attacker
        rank += noisy_history(w, step) // parameters.CAPTURE_HISTORY_DIVISOR
        frame.order[index] = rank * MAX_STEPS + index
    _find_best(frame)


@inline
def _survey(w: Worker, frame: Frame) -> None:
    """Note where a quiet move could be taken by anything but a king, and which moves would check."""
    pos = w.pos
    enemy = pos.now.side ^ 1
    king = pos.now.king[enemy]
    is_mapped = w.exchanges or w.must_take
    guarded = attack_map(pos, enemy, read(pos.groups[enemy]) & ~only(king)) if is_mapped else join(0, 0)
    write(frame.guarded, guarded)
    frame.surveyed = True
    seen = queen_sight(pos, king) if king else join(0, 0)
    write(frame.discoverers, discoverers(pos, king, seen))
    # A sacrifice that must be taken is as forcing as a check, and so is a swap with the king.
    forcing = guarded if w.must_take else only(king) if king else join(0, 0)
    for piece in range(2 + pos.now.side, pos.rules.pieces, 2):
        write(frame.check_squares[piece], checking_squares(pos, piece, king, seen) | forcing)


@inline
def checks(frame: Frame, step: int) -> int:
    """Whether a quiet move that has been listed gives check, directly or by discovery."""
    return holds(frame.check_squares[piece_of(step)], target_of(step)) | holds(frame.discoverers, origin_of(step))


@inline
def _escapes(w: Worker, frame: Frame, step: int) -> int:
    """The pawns' worth that a quiet move takes out of attack."""
    saved = holds(frame.guarded, origin_of(step)) & ~holds(frame.guarded, target_of(step))
    return saved * (w.weights.pieces[piece_of(step)].worth // parameters.ESCAPE_UNIT)


@inline
def _list_quiet(w: Worker, frame: Frame) -> None:
    frame.count = w.pos.rules.generate(w.pos, frame.candidates, QUIET_STEPS)
    _survey(w, frame)
    if w.is_race and w.selective:
        note_threats(w.pos, frame)
        if w.pos.now.forced and w.pos.ply:  # the root lists every move
            frame.count = keep_parries(w.pos, frame.candidates, frame.count)
    last = frame_at(w, -1).follow
    before = frame_at(w, -2).follow
    has_checks = 0
    for index in range(frame.count):
        step = frame.candidates.steps[index]
        check, guarded = checks(frame, step), holds(frame.guarded, target_of(step))
        has_checks |= check
        rank = quiet_history(w, frame, step, last, before) + (parameters.KILLER_RANK if step == frame.killer else 0)
        rank += parameters.SAFE_CHECK_RANK * (check & ~guarded)
        rank += parameters.ESCAPE_RANK * _escapes(w, frame, step)
        frame.order[index] = rank * MAX_STEPS + index
    frame.has_checks = has_checks
    _find_best(frame)


@inline
def _keep_checks(frame: Frame) -> None:
    """When the remaining quiet moves are skipped, the checks among them are not."""
    kept = 0
    for index in range(frame.count if frame.has_checks else 0):
        step = frame.candidates.steps[index]
        frame.candidates.steps[kept] = step
        frame.order[kept] = frame.order[index] - index + kept
        kept += checks(frame, step)
    frame.count = kept
    _find_best(frame)


@inline
def _is_losing(w: Worker, step: int) -> bool:
    least = parameters.LOSING_CAPTURE - noisy_history(w, step) // parameters.HISTORY_PER_LOSS
    return not see_ge(w.pos, w.weights, step, least)


@kernel
def next_move(w: Worker, frame: Frame, sift: bool) -> int:
    """The next move, which may still be illegal, or NO_STEP. To `sift` is to leave losing captures till last."""
    if frame.stage == HASHED:
        frame.stage = LIST_NOISY
        return frame.hash_move
    if frame.stage == LIST_NOISY:
        _list_noisy(w, frame)
        frame.stage = NOISY_STAGE
    while frame.stage == NOISY_STAGE and frame.count:
        step = _take_best(w, frame)
        if step == frame.hash_move:
            continue
        if not sift or frame.put_off == MAX_REMEMBERED or not _is_losing(w, step):
            return step
        frame.losing[frame.put_off] = step
        frame.put_off += 1
    if frame.stage == NOISY_STAGE and not frame.skip_quiets:
        _list_quiet(w, frame)
        frame.stage = QUIET_STAGE
    if frame.stage == QUIET_STAGE and frame.skip_quiets:
        _keep_checks(frame)
        frame.stage = LATE_CHECKS
    while frame.stage != LOSING and frame.count:
        step = _take_best(w, frame)
        if step != frame.hash_move:
            return step
    frame.stage = LOSING
    if frame.resumed == frame.put_off:
        return NO_STEP
    frame.resumed += 1
    return frame.losing[frame.resumed - 1]
