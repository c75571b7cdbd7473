"""Checks that are counted."""

from tenfold.movegen.board.structs import Position
from tenfold.movegen.jit import inline


@inline
def set_checks(pos: Position, colour: int, left: int) -> None:
    keys = pos.rules.combined.checks.keys[colour]
    pos.now.key ^= keys[pos.now.checks[colour]] ^ keys[left]
    pos.now.checks[colour] = left
