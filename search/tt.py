"""The transposition table, which threads share without locks.

An entry is two words:

    data   move (bits 0-31), score (32-47), evaluation (48-63)
    head   the low 47 bits of key xor data (0-46), bound (47-48), was on a PV (49), generation (50-55), depth (56-62)

An entry that two threads have torn fails the xor. The bucket comes from the key's top bits.
"""

from tenfold.movegen.board.steps import NO_STEP, origin_of, piece_of, target_of, victim_of
from tenfold.movegen.jit import inline, kernel, prefetch
from tenfold.search import parameters
from tenfold.search.worker import BUCKET_SIZE, DECISIVE, NO_SCORE, Bucket, Frame, Worker

NO_BOUND, UPPER, LOWER, EXACT = 0, 1, 2, 3
GENERATIONS = 64

_CHECK = (1 << 47) - 1
_BOUND_SHIFT, _PV_SHIFT, _GENERATION_SHIFT, _DEPTH_SHIFT = 47, 49, 50, 56
_SAMPLE = 250  # buckets: a thousand entries


@inline
def bucket_of(w: Worker, key: int) -> Bucket:
    return w.table.buckets[(key >> 32) * w.buckets >> 31]


@inline
def prefetch_after(w: Worker, step: int) -> None:
    """Start to fetch the entry of the position after an ordinary step, or with NO_STEP after a pass."""
    pos = w.pos
    keys = pos.rules.piece_keys
    change = keys[piece_of(step)][origin_of(step)] ^ keys[piece_of(step)][target_of(step)] ^ pos.rules.side_key
    prefetch(bucket_of(w, pos.now.key ^ change ^ keys[victim_of(step)][target_of(step)]))


@inline
def probe(w: Worker, frame: Frame) -> None:
    """Fill in what the frame knows from the table."""
    key = w.pos.now.key
    bucket = bucket_of(w, key)
    for index in range(BUCKET_SIZE):
        head = bucket.words[index][0]
        data = bucket.words[index][1]
        if (head ^ data ^ key) & _CHECK == 0 and head:
            score = data << 16 >> 48
            if DECISIVE < abs(score) < NO_SCORE:
                score += -frame.turns if score > 0 else frame.turns
            frame.hash_move = data & 0xFFFFFFFF
            frame.hash_score = score
            frame.hash_eval = data >> 48
            frame.hash_depth = head >> _DEPTH_SHIFT
            frame.hash_bound = head >> _BOUND_SHIFT & 3
            frame.was_pv = head >> _PV_SHIFT & 1
            return
    frame.hash_move = NO_STEP
    frame.hash_score = NO_SCORE
    frame.hash_eval = NO_SCORE
    frame.hash_depth = -1
    frame.hash_bound = NO_BOUND
    frame.was_pv = 0


@inline
def bounds(frame: Frame, score: int) -> bool:
    """Whether the table's score shows on which side of `score` the truth lies."""
    return frame.hash_bound & (LOWER if frame.hash_score >= score else UPPER) != 0


@kernel
def store(w: Worker, frame: Frame, step: int, score: int, depth: int, bound: int) -> None:
    """Keep a result, in place of this position's own entry or else the oldest and shallowest."""
    key = w.pos.now.key
    bucket = bucket_of(w, key)
    chosen = 0
    least = 1 << 20
    for index in range(BUCKET_SIZE):
        head = bucket.words[index][0]
        data = bucket.words[index][1]
        age = w.generation - (head >> _GENERATION_SHIFT) & GENERATIONS - 1
        if (head ^ data ^ key) & _CHECK == 0:
            if bound != EXACT and age == 0 and depth + parameters.KEPT_DEPTH <= head >> _DEPTH_SHIFT:
                return
            chosen = index
            step = step if step else data & 0xFFFFFFFF
            break
        worth = (head >> _DEPTH_SHIFT) - parameters.DEPTH_PER_AGE * age if head else -1000
        if worth < least:
            least = worth
            chosen = index
    if DECISIVE < abs(score) < NO_SCORE:
        score += frame.turns if score > 0 else -frame.turns
    data = step | (score & 0xFFFF) << 32 | frame.hash_eval << 48
    head = bound << _BOUND_SHIFT | frame.was_pv << _PV_SHIFT | w.generation << _GENERATION_SHIFT
    bucket.words[chosen][0] = head | min(depth, 127) << _DEPTH_SHIFT | (key ^ data) & _CHECK
    bucket.words[chosen][1] = data


@kernel
def fullness(w: Worker) -> int:
    """How many entries in a thousand this search has written."""
    used = 0
    for index in range(_SAMPLE):
        for entry in range(BUCKET_SIZE):
            head = w.table.buckets[index].words[entry][0]
            used += head != 0 and head >> _GENERATION_SHIFT & GENERATIONS - 1 == w.generation
    return used
