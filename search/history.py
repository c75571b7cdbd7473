"""What the search learns as it goes: which moves cut off, and how far the evaluation errs."""

from tenfold.eval.state import middle_of
from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.steps import NOISY, TARGET_SHIFT, origin_of, target_of, victim_kind
from tenfold.movegen.jit import inline, kernel
from tenfold.search import parameters
from tenfold.search.worker import CORRECTIONS, CORRECTORS, FRAMES_BEFORE, NO_SCORE, PIECE_SQUARES, Frame, Worker

_ROUTE = (1 << 2 * TARGET_SHIFT) - 1  # a move's origin and target


@inline
def frame_at(w: Worker, offset: int) -> Frame:
    """The frame of the present ply, or of one so many plies further on."""
    return w.frames[FRAMES_BEFORE + w.pos.ply + offset]


@inline
def arrival(step: int) -> int:
    """A move's piece and target, as one index."""
    return step >> TARGET_SHIFT & PIECE_SQUARES - 1


@inline
def _threats(frame: Frame, step: int) -> int:
    """Two bits: whether a move leaves an attacked square, and whether it enters one."""
    return 2 * holds(frame.guarded, origin_of(step)) + holds(frame.guarded, target_of(step))


@inline
def quiet_history(w: Worker, frame: Frame, step: int, last: int, before: int) -> int:
    """`last` and `before` are the `follow` of the two frames before this one."""
    at = arrival(step)
    total = w.history[w.pos.now.side][step & _ROUTE] + w.threat_history[at][_threats(frame, step)]
    return total + w.continuation[last + at] + w.continuation[before + at] // 2


@inline
def noisy_history(w: Worker, step: int) -> int:
    return w.noisy_history[arrival(step)][victim_kind(step)]


@inline
def _nudged(value: int, bonus: int) -> int:
    """Move toward the limit that `bonus` points at, the more slowly the nearer it is."""
    return value + bonus - value * abs(bonus) // parameters.MAX_HISTORY


@inline
def _within(value: int, limit: int) -> int:
    return max(-limit, min(value, limit))


@kernel
def _reward(w: Worker, offset: int, step: int, bonus: int) -> None:
    """For a move of the frame at `offset`."""
    at = arrival(step)
    if step & NOISY:
        w.noisy_history[at][victim_kind(step)] = _nudged(noisy_history(w, step), bonus)
        return
    frame = frame_at(w, offset)
    routes = w.history[frame.side]
    routes[step & _ROUTE] = _nudged(routes[step & _ROUTE], bonus)
    if frame.surveyed:
        w.threat_history[at][_threats(frame, step)] = _nudged(w.threat_history[at][_threats(frame, step)], bonus)
    for back in range(1, 3):
        earlier = frame_at(w, offset - back)
        if earlier.step:
            w.continuation[earlier.follow + at] = _nudged(w.continuation[earlier.follow + at], bonus)


@inline
def _bonus(per_ply: int, depth: int) -> int:
    return min(per_ply * depth - per_ply // 2, parameters.MAX_HISTORY_BONUS)


@kernel
def learn_cutoff(w: Worker, frame: Frame, step: int, depth: int) -> None:
    """Reward the move that cut off, at the cost of those tried before it."""
    bonus = _bonus(parameters.HISTORY_BONUS, depth)
    _reward(w, 0, step, bonus)
    if not step & NOISY:
        frame.killer = step
    for index in range(frame.tried_count):
        if frame.tried[index] & NOISY or not step & NOISY:
            _reward(w, 0, frame.tried[index], -bonus)


@inline
def _answers_quiet_move(w: Worker, frame: Frame) -> bool:
    parent = frame_at(w, -1)
    return parent.step != 0 and not parent.step & NOISY and parent.side != frame.side


@inline
def learn_fail_low(w: Worker, frame: Frame, depth: int) -> None:
    """Reward a quiet move to which there was no good reply."""
    if _answers_quiet_move(w, frame):
        _reward(w, -1, frame_at(w, -1).step, _bonus(parameters.FAIL_LOW_BONUS, depth))


@inline
def learn_from_evaluation(w: Worker, frame: Frame) -> None:
    """Reward the quiet move that led here by what it did for its side's static score."""
    parent = frame_at(w, -1)
    if _answers_quiet_move(w, frame) and parent.static != NO_SCORE and frame.static != NO_SCORE:
        gain = 2 * middle_of(w.weights.tempo) - frame.static - parent.static
        _reward(w, -1, parent.step, parameters.HISTORY_PER_CENTIPAWN * _within(gain, parameters.MAX_STATIC_GAIN))


@inline
def _feature(w: Worker, corrector: int) -> int:
    """An index for where the pawns stand, for where the other men do, or for the last move."""
    now = w.pos.now
    if corrector == 2:
        return arrival(frame_at(w, -1).step)
    return (now.key ^ now.pawn_key if corrector else now.pawn_key) & CORRECTIONS - 1


@inline
def correction(w: Worker) -> int:
    """By how many centipawns searches have lately beaten the evaluation, in positions with these features."""
    total = 0
    for corrector in range(CORRECTORS):
        total += w.corrections[2 * corrector + w.pos.now.side][_feature(w, corrector)]
    return total // parameters.CORRECTION_GRAIN


@inline
def learn_error(w: Worker, error: int, depth: int) -> None:
    weight = min(depth + 1, parameters.MAX_CORRECTION_WEIGHT)
    change = _within(error, parameters.MAX_ERROR) * parameters.CORRECTION_GRAIN * weight
    change //= parameters.CORRECTION_WEIGHT_SCALE
    for corrector in range(CORRECTORS):
        row = w.corrections[2 * corrector + w.pos.now.side]
        index = _feature(w, corrector)
        row[index] = _within(row[index] - row[index] // parameters.CORRECTION_DECAY + change, parameters.MAX_CORRECTION)
