"""The records of the compiled evaluation.

A weight is a *pair*: centipawns for the middle game and for the ending, packed in one integer so that both add at once.
"""

from collections.abc import Callable
from typing import Annotated

from tenfold.eval.nnue.simd import MAX_BLOCKS, Vector
from tenfold.movegen.board.bitboard import Bitboard
from tenfold.movegen.board.squares import MAX_SIDE, SQUARES
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.board.structs import MAX_PLY, Position
from tenfold.movegen.jit import I32, LINK, Struct, i32, i64, inline, struct, u8, u16

FULL_PHASE = 256
MAX_MOBILITY = 99
MAX_SCORE = 20_000
PAWN_CACHE = 1 << 13
MAX_CHECKERS = MAX_SIDE * MAX_SIDE
MAX_TERMS = 32
HAND_ROWS = 3  # of a network, for each piece: for the first in hand, the second, and each further one
THREAT_ROWS = 34  # likewise: see `nnue/threats.py`
SPARE_PLY = MAX_PLY + 8  # its accumulators are the present ply's, with the threats added


@inline
def pair(middle: int, end: int) -> int:
    return middle + (end << 16)


@inline
def middle_of(packed: int) -> int:
    return (packed + 0x8000 & 0xFFFF) - 0x8000


@inline
def end_of(packed: int) -> int:
    return packed + 0x8000 >> 16


Ranks = Annotated[list[int], i32 * MAX_SIDE]
"""By rank, counted from the owner's side."""


@struct
class PieceWeights(Struct):
    worth: I32  # centipawns, for exchanges
    force: I32  # the same, for the phase and for endings; nothing for a pawn or a royal piece
    diagonal: I32  # whether it is bound to one colour of square

    # The rest are pairs.
    menace: I32  # danger, for attacking the enemy king's zone and again for each square of it
    safe_check: I32  # danger, while it can check from a square that only the king, if anything, guards
    pawn_threat: I32  # while an enemy pawn attacks it
    loose: I32  # while it is attacked and not defended
    outpost: I32  # while a pawn defends it
    open_file: I32  # for each side that has no pawn on its file
    twins: I32  # for each of them, while there are two
    from_own_king: I32  # per square of distance
    from_enemy_king: I32
    per_pawn: I32  # of its own side, and on its own colour of square if it is bound to one
    per_rival: I32  # for each enemy piece more than its own side has
    in_hand: I32  # in place of its material and its table
    drop_check: I32  # danger, while one in hand can be dropped with a safe check
    mobility: Annotated[list[int], i32 * (MAX_MOBILITY + 1)]
    threats: Annotated[list[int], i32 * PIECES]  # by the piece attacked


@struct
class Weights(Struct):
    """Danger is counted in its own units, and its square is the penalty: see `pieces.pressure`."""

    phase_floor: int  # the worth of all pieces at which the ending is complete
    phase_scale: int  # phase per centipawn above that, times 2^16
    mating_worth: int  # a side without pawns needs a lead of this many centipawns to win
    harmless: int  # the pieces of which one, with its king, cannot force mate
    harmless_pairs: int  # and those of which two cannot
    chase: int  # see `Values`
    zones: Annotated[list[list[Bitboard]], Bitboard * SQUARES * 2]  # per colour, the squares about a king
    square_colours: Annotated[list[Bitboard], Bitboard * 2]  # the dark squares and the light ones

    # The rest are pairs.
    tempo: I32
    doubled: I32
    isolated: I32
    backward: I32  # all its neighbours are ahead of it
    exposed: I32  # isolated or backward, with no enemy pawn before it
    blocked: I32  # a pawn with a man before it
    pawn_push: I32  # for each piece that a safe advance would attack
    control: I32  # for each square that only this side attacks
    supported: Ranks
    abreast: Ranks
    passed: Ranks
    free_path: Ranks  # the square before a passed pawn is vacant, and the enemy does not attack it
    watched_path: Ranks  # vacant, but attacked
    covered_path: Ranks  # vacant, and defended
    escort: Ranks  # per square of distance from there to its own king
    pursuit: Ranks  # and to the enemy's
    shelter: Annotated[list[int], i32 * 5]  # by the ranks from the king to the next pawn ahead, on three files
    storm: Annotated[list[int], i32 * 5]  # likewise for enemy pawns
    danger: I32  # to begin with
    weak_square: I32  # danger, for a square of the zone that is attacked, and guarded by the king at most
    double_attack: I32  # danger, for one that is attacked twice
    other_check: I32  # danger, for each piece whose checks are not safe
    pawn_guard: I32  # danger, for each of the king's pawns in the zone
    officer_guard: I32  # and for each of its pieces; like every field here, it is a key of the stored weights
    terms: Annotated[list[int], i32 * MAX_TERMS]  # a family's own
    pieces: Annotated[list[PieceWeights], PieceWeights * PIECES]


@struct
class Network(Struct):
    """See `nnue/inference.py`. The rows of NOWHERE are zero, and those of the wall cells after it are the HAND_ROWS."""

    rows: Annotated[list[Vector], Vector * (PIECES * SQUARES * MAX_BLOCKS)]  # by piece, square as White's, and block
    threats: Annotated[list[Vector], Vector * (THREAT_ROWS * PIECES * MAX_BLOCKS)]  # by row, piece and block
    bias: Annotated[list[Vector], Vector * MAX_BLOCKS]
    outputs: Annotated[list[list[list[Vector]]], Vector * 2 * 2 * MAX_BLOCKS]  # by block, stage, and mover or not
    views: Annotated[list[list[int]], u8 * SQUARES * 4]  # by colour, plus 2 if mirrored: where it sees each square
    mirrored: Annotated[list[int], u8 * SQUARES]  # 2 for a side's one king on the left half of the board
    blocks: int  # 0 if there is no network
    alone: int  # see `Layers`
    has_hands: int
    has_threats: int


@struct
class ThreatList(Struct):
    """Each input is its row times PIECES, plus its piece. A man has at most four, but for a king's ring."""

    count: int
    inputs: Annotated[list[int], u16 * (4 * SQUARES)]


@struct
class Attacks(Struct):
    """What one side's men attack."""

    covered: Bitboard  # by any but the king
    twice: Bitboard
    zone: Bitboard  # about the enemy's royal pieces
    betters: Bitboard  # enemies that a man of less worth attacks
    pushed: Bitboard  # enemy pieces that a safe advance of a pawn would attack
    menace: int
    attacker_count: int
    attackers: Annotated[list[int], u8 * MAX_CHECKERS]  # the pieces that attack the zone,
    zone_squares: Annotated[list[int], u8 * MAX_CHECKERS]  # and how many of its squares each does
    check_count: int
    checkers: Annotated[list[int], u8 * MAX_CHECKERS]
    checks: Annotated[list[Bitboard], Bitboard * MAX_CHECKERS]  # for each, the squares whence it would check
    drop_checks: int  # the pieces in hand that could be dropped with a safe check,
    contact_drops: int  # and those that could be so beside the king
    reach: Bitboard  # its pieces' `move_targets`, which `terms.mobility` notes in place of all the rest


@struct
class PawnEntry(Struct):
    key: int
    score: int
    files: Annotated[list[list[int]], u16 * (MAX_SIDE + 2) * 2]  # per colour and file + 1, a bit for each pawn's rank
    openness: Annotated[list[list[int]], u8 * (MAX_SIDE + 2) * 2]  # likewise: 1 for a half-open file, 2 for an open one
    passers: Annotated[list[Bitboard], Bitboard * 2]  # per colour


@struct
class Evaluator(Struct):
    """One thread's evaluation of one Position. `evaluate` gives centipawns for the side to move."""

    accumulators: Annotated[list[Vector], Vector * ((SPARE_PLY + 1) * 2 * MAX_BLOCKS)]  # by ply, colour and block
    accumulator_keys: Annotated[list[int], i64 * SPARE_PLY]  # by ply, a tag made of their position's key
    pos: Annotated[Position, LINK]
    weights: Annotated[Weights, LINK]
    network: Annotated[Network, LINK]
    evaluate: Callable[[Evaluator], int]
    kings: Annotated[list[int], u8 * 2]  # per colour, the royal piece that the shared terms look at, or NOWHERE
    material: Annotated[list[int], i32 * 2]  # per colour, the worth of its pieces, as last counted
    idle: Bitboard  # men that can neither move nor attack, which `evaluate_pieces` leaves out
    sides: Annotated[list[Attacks], Attacks * 2]
    threats: ThreatList
    pawns: Annotated[list[PawnEntry], PawnEntry * PAWN_CACHE]
