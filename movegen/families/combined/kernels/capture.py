"""Compulsory capture."""

from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.steps import ALL_STEPS, NOISY_STEPS, victim_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.jit import kernel

MUST_TAKE = 1  # a bit of `State.forced`


@kernel
def can_take(pos: Position) -> bool:
    """Where checks are forbidden, a quiet under-promotion may be the only legal way to make a capture."""
    wanted = ALL_STEPS if pos.rules.combined.checks.forbidden else NOISY_STEPS
    for index in range(pos.rules.generate(pos, pos.scratch, wanted)):
        if victim_of(pos.scratch.steps[index]) and allowed(pos, pos.scratch.steps[index]):
            return True
    return False
