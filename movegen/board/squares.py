"""Squares and directions of the mailbox.

Every board lies in one grid, eleven cells wide, with a wall all round it: a1 is 12 and j10 is 120.
"""

import re

from tenfold.movegen.jit import inline

MAX_SIDE = 10
WIDTH = 11
SQUARES = 128  # every playable square is below this
CELLS = 144  # and every wall cell below this
NOWHERE = 0

WHITE, BLACK = 0, 1

COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""A direction is an index into this: clockwise from north, as (files, ranks)."""
NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6
OPPOSITE = 4  # direction ^ OPPOSITE turns it round
NO_DIRECTION = 8

SQUARE_PATTERN = r"[a-j](?:10|[1-9])"


@inline
def square_at(file: int, rank: int) -> int:
    """The square of a file and a rank, each counted from 0."""
    return (rank + 1) * WIDTH + file + 1


@inline
def forward(colour: int) -> int:
    """What to add to a square to go one rank toward the enemy."""
    return WIDTH - 2 * WIDTH * colour


@inline
def shade_of(square: int) -> int:
    """0 for a dark square, and 1 for a light one."""
    return square & 1


def file_of(square: int) -> int:
    return square % WIDTH - 1


def rank_of(square: int) -> int:
    return square // WIDTH - 1


def name_of(square: int) -> str:
    return f"{'abcdefghij'[file_of(square)]}{rank_of(square) + 1}"


def parse_square(name: str) -> int:
    """The square called `name`, or NOWHERE if there is none on the largest board."""
    return square_at(ord(name[0]) - ord("a"), int(name[1:]) - 1) if re.fullmatch(SQUARE_PATTERN, name) else NOWHERE
