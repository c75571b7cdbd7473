"""One search thread's state, its stack of frames, and the scale of scores."""

from collections.abc import Callable
from typing import Annotated

from tenfold.eval.state import Evaluator, Weights
from tenfold.movegen.board.bitboard import Bitboard
from tenfold.movegen.board.squares import SQUARES
from tenfold.movegen.board.steps import MAX_STEPS, PIECES, StepList
from tenfold.movegen.board.structs import MAX_PLY, Position
from tenfold.movegen.jit import I32, LINK, U32, Struct, i16, i32, i64, struct, u8, u32
from tenfold.tablebase.records import Probe

MATE = 32_000  # a win n turns from the root, counting both sides', scores MATE - n
DECISIVE = MATE - 2 * MAX_PLY  # scores beyond this are wins and losses
TABLE_WIN = 25_000  # less up to a thousand, for a win that the tables know, but not its length
INFINITE = MATE + 1
NO_SCORE = MATE + 2

FRAMES_BEFORE = 4  # blank frames before the root's, so that any node can look back
MAX_REMEMBERED = 64  # of the moves tried or put off at a node
MAX_EARLIER = 256  # positions of the game that are kept for finding repetitions
BUCKET_SIZE = 4
HISTORY_PIECES = 32  # in a game with more, some share their history
PIECE_SQUARES = HISTORY_PIECES * SQUARES
CORRECTIONS = 1 << 14
CORRECTORS = 3  # see `history._feature`
MAX_REDUCED = 63
DISPROOFS = 1 << 18


@struct
class Bucket(Struct):
    """One cache line of the transposition table. `tt.py` gives the layout of an entry's two words."""

    words: Annotated[list[list[int]], i64 * 2 * BUCKET_SIZE]


@struct
class Table(Struct):
    """It is laid over a buffer that holds only `Worker.buckets` of them."""

    buckets: Annotated[list[Bucket], Bucket * (1 << 31)]


@struct
class Variation(Struct):
    length: int
    steps: Annotated[list[int], u32 * (MAX_PLY + 2)]


@struct
class Frame(Struct):
    """One ply of the search."""

    side: int
    turns: int  # those completed since the root
    static: int  # the corrected evaluation, or NO_SCORE where the side to move cannot stand on it
    step: int  # the move being searched, or NO_STEP for a pass
    follow: int  # where the row of `Worker.continuation` for that move starts
    excluded: int  # the move left out while testing whether it is singular
    killer: int
    refutation: int  # the killer of `mate.prove`
    cutoffs: int
    extensions: int  # double extensions on the way here

    # What the transposition table knows of this position.
    hash_move: int
    hash_score: int
    hash_eval: int
    hash_depth: int
    hash_bound: int
    was_pv: int

    # The state of `ordering.next_move`.
    stage: int
    count: int
    skip_quiets: int
    put_off: int
    resumed: int
    best_left: I32  # the highest of `order`; found in a field so narrow, it is found eight entries at a time
    tried_count: int
    tried: Annotated[list[int], u32 * MAX_REMEMBERED]
    losing: Annotated[list[int], u32 * MAX_REMEMBERED]
    surveyed: int  # whether the quiet moves have been listed, without which the next four fields are stale
    has_checks: int  # among the quiet moves
    guarded: Bitboard
    discoverers: Bitboard  # the men that give a discovered check by stepping aside
    check_squares: Annotated[list[Bitboard], Bitboard * PIECES]
    pv: Variation
    order: Annotated[list[int], i32 * MAX_STEPS]
    candidates: StepList


@struct
class RootMove(Struct):
    step: U32
    score: I32  # from the last search in which it was the best of those left
    depth: I32  # at which `score` was found
    nodes: int
    proof: int  # its exact score, if `mate.prove` has found it a win or a loss; else NO_SCORE
    no_win_within: int  # turns
    no_loss_within: int
    pv: Variation


@struct
class Worker(Struct):
    """One thread's search. The recursive kernels call one another through its hooks."""

    pos: Annotated[Position, LINK]
    ev: Annotated[Evaluator, LINK]
    weights: Annotated[Weights, LINK]
    table: Annotated[Table, LINK]
    probe: Annotated[Probe, LINK]
    consult: Callable[[Worker], int]
    search: Callable[[Worker, int, int, int, bool], int]
    quiesce: Callable[[Worker, int, int, int], int]
    prove: Callable[[Worker, int, int], int]

    stop: int
    nodes: int
    node_limit: int
    seldepth: int
    root_depth: int
    buckets: int
    generation: int
    selective: int  # zero switches off all pruning, reduction and extension, leaving the value of plain minimax
    null_move: int  # see `Family`
    exchanges: int
    paired_steps: int
    is_race: int
    must_take: int
    reverse_futility_margin: int
    orthodox_mates: int
    lookback: int
    row_length: int  # of `continuation`, which uses only as much of its room as the game's pieces need

    no_null_until: int  # the ply before which the null move is off, while one is being verified
    quiescence_limit: int  # the count of nodes at which the present quiescence search is cut short
    proves: int  # whether short wins and losses are sought exactly at the root
    proof_work: int  # the positions that `mate.prove` has seen
    proof_nodes: int  # those of them that count as nodes
    proof_limit: int
    last_proof_work: int  # that of the search before, if it proved a win; else 0
    mate_horizon: int  # the turns within which a mate is asked for, or 0
    path_endings: int  # how often a proof has met an end that depends on the way there

    earlier: int  # the index of the root in `keys`
    floor: int  # no repetition is looked for before this index
    keys: Annotated[list[int], i64 * (MAX_EARLIER + MAX_PLY + 1)]

    reductions: Annotated[list[list[int]], u8 * (MAX_REDUCED + 1) * (MAX_REDUCED + 1)]  # by depth and count, in 16ths
    history: Annotated[list[list[int]], i16 * (SQUARES * SQUARES) * 2]  # by side, origin and target
    threat_history: Annotated[list[list[int]], i16 * 4 * PIECE_SQUARES]  # by arrival, and `history._threats`
    noisy_history: Annotated[list[list[int]], i16 * (PIECES // 2) * PIECE_SQUARES]  # by arrival, and victim's kind
    corrections: Annotated[list[list[int]], i16 * CORRECTIONS * (2 * CORRECTORS)]  # by corrector and side, and feature

    root_count: int
    ranking: Annotated[list[int], i32 * MAX_STEPS]  # indices into `roots`, best first
    roots: Annotated[list[RootMove], RootMove * MAX_STEPS]
    frames: Annotated[list[Frame], Frame * (FRAMES_BEFORE + MAX_PLY + 3)]
    continuation: Annotated[list[int], i16 * (PIECE_SQUARES * PIECE_SQUARES)]  # by an earlier move and this one
    disproofs: Annotated[list[int], i64 * DISPROOFS]  # see `mate._question`
