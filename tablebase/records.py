"""The records of compiled code, and what a cell of a table holds.

A table has a cell for each placement of its men in each *phase*: a side to move in one of its family's `ending_states`.
"""

from typing import Annotated, Any

lazy from llvmlite import ir

from tenfold.movegen.board.squares import SQUARES
from tenfold.movegen.jit import LINK, Struct, i16, i32, i64, inline, intrinsic, struct, u8

MAX_MEN = 4
MAX_STATES = 16
MAX_TABLES = 1024  # on one shelf
PIECE_BITS = 6  # a *signature* is a table's pieces in rising order, packed with the first lowest

# For the side to move, a win in n plies is FAR - n, and a loss n - FAR. Both steps of an Ambi-Chess turn count.
FAR = 30_000
DRAWN = 0
UNUSED = -32_768  # the position cannot arise, or a mirror image stands for it


@struct
class Cells(Struct):
    """It is laid over a buffer that holds only as many as its table has."""

    values: Annotated[list[int], i16 * (1 << 36)]


@struct
class Layout(Struct):
    """How a table numbers its positions, and where its cells are. Each man has a slot, in the signature's order."""

    signature: int
    men: int
    size: int  # of one phase
    mates: int  # the address of the cells that count plies to mate, as if there were no fifty-move rule
    resets: int  # and of those that count plies to a reset of the clock, under that rule; 0 if there are none
    symmetries: int
    width: int  # the number of squares
    pieces: Annotated[list[int], u8 * MAX_MEN]
    folds: Annotated[list[int], u8 * SQUARES]  # the symmetries that take the first man to his lowest square, as bits
    places: Annotated[list[list[list[int]]], i32 * SQUARES * MAX_MEN * 8]  # by symmetry, slot and square: to be summed
    lowest_squares: Annotated[list[int], u8 * SQUARES]  # those of the first man, by number
    squares: Annotated[list[int], u8 * SQUARES]  # those of the others


@struct
class Shelf(Struct):
    """The tables of one game that are in memory. One may be added while others are probed."""

    count: int
    most_men: int
    flips: int  # whether a table also serves with the colours exchanged,
    flipped: Annotated[list[int], u8 * SQUARES]  # and each square turned into this one
    paired_steps: int
    states: int
    extras: Annotated[list[int], i64 * MAX_STATES]
    flags: Annotated[list[int], i64 * MAX_STATES]  # see `flags_of`
    signatures: Annotated[list[int], i64 * MAX_TABLES]
    layouts: Annotated[list[int], i64 * MAX_TABLES]  # addresses


@struct
class Probe(Struct):
    """One thread's view of a shelf, and what it last found there."""

    shelf: Annotated[Shelf, LINK]
    hits: int
    layout: int  # an address
    index: int
    pieces: Annotated[list[int], u8 * MAX_MEN]
    squares: Annotated[list[int], u8 * MAX_MEN]


@inline
def flags_of(midturn: int, white_checks: int, black_checks: int) -> int:
    return midturn | white_checks << 4 | black_checks << 8


def _pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.IntType(8).as_pointer())


@intrinsic(_pointer)
def cells_at(address: int) -> Cells:
    return Cells.from_address(address)


@intrinsic(_pointer)
def layout_at(address: int) -> Layout:
    return Layout.from_address(address)


@inline
def plies_of(value: int) -> int:
    return FAR - abs(value)


@inline
def sign_of(value: int) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0
