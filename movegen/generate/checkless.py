"""The hooks of a game without check, in which every generated step is legal."""

from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, OVER, PAWNLESS, STUCK
from tenfold.movegen.jit import kernel


@kernel
def is_legal(pos: Position, step: int) -> bool:
    return True


@kernel
def find_check(pos: Position) -> int:
    return NOWHERE


@kernel
def judge(pos: Position, occasion: int) -> int:
    """For a game that is lost with no step, and also once it is `over`."""
    return LOSS if occasion == STUCK or occasion == OVER else ONGOING if occasion == PAWNLESS else DRAW


@kernel
def admit(pos: Position) -> bool:
    return True
