"""Bitboards of 128 bits. They index the mailbox: which of a piece's targets hold an enemy is one `&`."""

from collections.abc import Iterable
from typing import Annotated

from tenfold.movegen.board.squares import WIDTH
from tenfold.movegen.jit import Bits, Struct, inline, join, low_word, struct, u64


@struct
class Bitboard(Struct):
    """As it is kept in a record. `read` gives its `Bits`."""

    words: Annotated[list[int], u64 * 2]


@inline
def read(stored: Bitboard) -> Bits:
    return join(stored.words[0], stored.words[1])


@inline
def write(stored: Bitboard, squares: Bits) -> None:
    stored.words[0] = low_word(squares)
    stored.words[1] = low_word(squares >> 64)


@inline
def holds(stored: Bitboard, square: int) -> int:
    return stored.words[square >> 6] >> (square & 63) & 1


@inline
def toggle(stored: Bitboard, square: int) -> None:
    stored.words[square >> 6] ^= 1 << (square & 63)


@inline
def include_if(stored: Bitboard, square: int, wanted: bool) -> None:
    stored.words[square >> 6] |= wanted << (square & 63)


@inline
def only(square: int) -> Bits:
    return join(1, 0) << square


@inline
def advanced(squares: Bits, colour: int) -> Bits:
    """The squares one rank nearer the enemy of `colour`. Some may be off the board."""
    return squares >> WIDTH if colour else squares << WIDTH


@inline
def moved(squares: Bits, offset: int) -> Bits:
    return squares << offset if offset > 0 else squares >> -offset


@inline
def spread(squares: Bits) -> Bits:
    """The squares and all cells next to them."""
    squares |= squares << 1 | squares >> 1
    return squares | squares << WIDTH | squares >> WIDTH


def include(stored: Bitboard, squares: Iterable[int]) -> None:
    for square in squares:
        stored.words[square >> 6] |= 1 << (square & 63)


def members(squares: Bits) -> list[int]:
    return [square for square in range(squares.bit_length()) if squares >> square & 1]
