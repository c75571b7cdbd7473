"""A step, packed into 32 bits, and lists of them.

bits 0-6    origin
bits 7-13   target
bits 14-18  the piece that stands on the target afterwards
bits 19-21  manner
bits 22-26  the piece taken, which need not stand on the target; of several, any one
bits 27-29  how many more are taken, at most 7; also 7 for a step that wins outright
bit 30      NOISY
bit 31      DOUBTFUL
"""

from typing import Annotated

from tenfold.movegen.jit import Struct, inline, struct, u32

NO_STEP = 0
TARGET_SHIFT, PIECE_SHIFT, MANNER_SHIFT, VICTIM_SHIFT, MORE_SHIFT = 7, 14, 19, 22, 27

MANNER = 7 << MANNER_SHIFT
PLAIN = 0
LONG = 1 << MANNER_SHIFT  # a pawn's advance of more than one square
EN_PASSANT = 2 << MANNER_SHIFT
CASTLE = 3 << MANNER_SHIFT
PROMOTE = 4 << MANNER_SHIFT  # the player chooses the new piece, so the step is written with a suffix
SWAP = 5 << MANNER_SHIFT  # changes places with the man on the target
DROP = 6 << MANNER_SHIFT  # enters the board: the origin is NOWHERE
LEAVE = 7 << MANNER_SHIFT  # leaves it: the target is NOWHERE

NOISY = 1 << 30  # changes the balance at once, so quiescence search tries it
DOUBTFUL = 1 << 31  # may be illegal: only for these need the family's `is_legal` be asked

DECIDES = 7 << MORE_SHIFT | NOISY

# What a generator is asked for.
NOISY_STEPS, QUIET_STEPS, ALL_STEPS = 1, 2, 3

MAX_STEPS = 4096
"""No position has more: n men and 100 - n other squares make at most 2,500 pairs, and promotions add under 1,400."""


@struct
class StepList(Struct):
    steps: Annotated[list[int], u32 * MAX_STEPS]


@inline
def pack(origin: int, target: int, piece: int, victim: int) -> int:
    return origin | target << TARGET_SHIFT | piece << PIECE_SHIFT | victim << VICTIM_SHIFT


@inline
def origin_of(step: int) -> int:
    return step & 127


@inline
def target_of(step: int) -> int:
    return step >> TARGET_SHIFT & 127


@inline
def piece_of(step: int) -> int:
    return step >> PIECE_SHIFT & 31


@inline
def victim_of(step: int) -> int:
    return step >> VICTIM_SHIFT & 31


@inline
def more_victims(step: int) -> int:
    return step >> MORE_SHIFT & 7


@inline
def sort_of(step: int) -> int:
    return NOISY_STEPS if step & NOISY else QUIET_STEPS


@inline
def with_victims(step: int, victim: int, count: int) -> int:
    """A step to a vacant square, marked as taking `count` men from elsewhere, of which `victim` is one."""
    return step | victim << VICTIM_SHIFT | min(count - 1, 7) << MORE_SHIFT | NOISY
