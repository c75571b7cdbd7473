"""The records of the compiled evaluation.

A weight is a *pair*: centipawns for the middle game and for the ending, packed in one integer so that both add at once.
"""

from collections.abc import Callable
from typing import Annotated

from tenfold.movegen.jit import I32, LINK, Struct, i32, inline, struct, u8, u16
from tenfold.movegen.records import PIECES, Position
from tenfold.movegen.sets import Stored
from tenfold.movegen.squares import MAX_SIDE, SQUARES

FULL_PHASE = 256
MAX_MOBILITY = 99
MAX_SCORE = 20_000
PAWN_CACHE = 1 << 13
MAX_PASSERS = 7
MAX_TERMS = 32


@inline
def pair(middle: int, end: int) -> int:
    return middle + (end << 16)


@inline
def middle_of(packed: int) -> int:
    return (packed + 0x8000 & 0xFFFF) - 0x8000


@inline
def end_of(packed: int) -> int:
    return packed + 0x8000 >> 16


@struct
class PieceWeights(Struct):
    worth: I32  # centipawns, for exchanges
    force: I32  # the same, for the phase and for endings; nothing for a pawn or a royal piece
    menace: I32  # for each square of the enemy king's zone that it attacks
    pawn_threat: I32  # while an enemy pawn attacks it
    open_file: I32  # for each side that has no pawn on its file
    twins: I32  # for each of them, while there are two
    diagonal: I32  # whether it is bound to one colour of square
    mobility: Annotated[list[int], i32 * (MAX_MOBILITY + 1)]
    threats: Annotated[list[int], i32 * PIECES]  # by the piece attacked


@struct
class Weights(Struct):
    """All pairs, but where a comment says otherwise. Ranks are counted from the owner's side."""

    phase_floor: int  # the worth of all officers at which the ending is complete
    phase_scale: int  # phase per centipawn above that, times 2^16
    mating_worth: int  # a side without pawns needs a lead of this many centipawns to win
    smooth: int  # whether one step seldom changes the score by much more than the piece-square tables say
    tempo: int
    doubled: int
    isolated: int
    passed: Annotated[list[int], i32 * MAX_SIDE]  # by rank
    free_path: Annotated[list[int], i32 * MAX_SIDE]  # a passed pawn with a vacant square ahead
    escort: Annotated[list[int], i32 * MAX_SIDE]  # a passed pawn, per square that its own king is the nearer
    connected: Annotated[list[int], i32 * MAX_SIDE]
    shelter: Annotated[list[int], i32 * 5]  # by the ranks from the king to the next pawn ahead, on three files
    storm: Annotated[list[int], i32 * 5]  # likewise for enemy pawns
    terms: Annotated[list[int], i32 * MAX_TERMS]  # a family's own
    pieces: Annotated[list[PieceWeights], PieceWeights * PIECES]
    zones: Annotated[list[list[Stored]], Stored * SQUARES * 2]  # per colour, the squares about a king


@struct
class PawnEntry(Struct):
    key: int
    score: int
    files: Annotated[list[list[int]], u16 * (MAX_SIDE + 2) * 2]  # per colour and file + 1, a bit for each pawn's rank
    openness: Annotated[list[list[int]], u8 * (MAX_SIDE + 2) * 2]  # likewise: 1 for a half-open file, 2 for an open one
    passers: Annotated[list[list[int]], u8 * (MAX_PASSERS + 1) * 2]  # ending with NOWHERE


@struct
class Evaluator(Struct):
    """One thread's evaluation of one Position. `evaluate` gives centipawns for the side to move."""

    pos: Annotated[Position, LINK]
    weights: Annotated[Weights, LINK]
    evaluate: Callable[["Evaluator"], int]
    kings: Annotated[list[int], u8 * 2]  # per colour, the royal piece that the shared terms look at
    material: Annotated[list[int], i32 * 2]  # per colour, the worth of its officers, as last counted
    pawns: Annotated[list[PawnEntry], PawnEntry * PAWN_CACHE]
