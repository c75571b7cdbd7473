"""A step, packed into 32 bits, and lists of them.

bits 0-6    origin
bits 7-13   target
bits 14-19  the piece that stands on the target afterwards
bits 20-22  manner
bits 23-27  the kind of the enemy taken, who need not stand on the target; of several, any one
bits 28-29  how many more are taken, at most 3; also 3 for a step that wins outright
bit 30      NOISY
bit 31      DOUBTFUL
"""

from typing import Annotated

from tenfold.movegen.jit import Struct, inline, struct, u32

NO_STEP = 0
PIECES = 64  # that a step can name
TARGET_SHIFT, PIECE_SHIFT, MANNER_SHIFT, VICTIM_SHIFT, MORE_SHIFT = 7, 14, 20, 23, 28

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

DECIDES = 3 << MORE_SHIFT | NOISY

# What a generator is asked for.
NOISY_STEPS, QUIET_STEPS, ALL_STEPS = 1, 2, 3

MAX_STEPS = 4096
"""Enough, since n men and 100 - n other squares make at most 2,500 pairs. Pawns' promotions add too few to pass it."""


@struct
class StepList(Struct):
    steps: Annotated[list[int], u32 * MAX_STEPS]


@inline
def taking(victim: int) -> int:
    """The bits of a step that name its victim."""
    return victim >> 1 << VICTIM_SHIFT


@inline
def pack(origin: int, target: int, piece: int, victim: int) -> int:
    return origin | target << TARGET_SHIFT | piece << PIECE_SHIFT | taking(victim)


@inline
def origin_of(step: int) -> int:
    return step & 127


@inline
def target_of(step: int) -> int:
    return step >> TARGET_SHIFT & 127


@inline
def piece_of(step: int) -> int:
    return step >> PIECE_SHIFT & 63


@inline
def victim_kind(step: int) -> int:
    return step >> VICTIM_SHIFT & 31


@inline
def victim_of(step: int) -> int:
    return victim_kind(step) << 1 | ~step >> PIECE_SHIFT & 1 if victim_kind(step) else 0


@inline
def more_victims(step: int) -> int:
    return step >> MORE_SHIFT & 3


@inline
def sort_of(step: int) -> int:
    return NOISY_STEPS if step & NOISY else QUIET_STEPS


@inline
def with_victims(step: int, victim: int, count: int) -> int:
    """A step to a vacant square, marked as taking `count` men from elsewhere, of which `victim` is one."""
    return step | taking(victim) | min(count - 1, 3) << MORE_SHIFT | NOISY
