"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.position import allowed, marked, men_of, set_midturn, unmake
from tenfold.movegen.board.steps import ALL_STEPS, StepList
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.check import check_on_any
from tenfold.movegen.generate.legality import doubt_all, screen_all, try_out
from tenfold.movegen.generate.making import end_turn, play
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import kernel

LEFT, RIGHT = 1, 2  # values of `Mover.mark`


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    half = marked(pos, men_of(pos, pos.now.side), RIGHT if pos.now.midturn else LEFT)
    n = candidates(pos, out, half, wanted)
    return screen_all(pos, out, n) if pos.now.midturn else doubt_all(out, n)


@kernel
def make(pos: Position, step: int) -> None:
    """Between the two steps, `State.checker` tells what the right half must answer."""
    play(pos, step)
    set_midturn(pos, not pos.now.midturn)
    if pos.now.midturn:
        pos.now.checker = check_on_any(pos)
    else:
        end_turn(pos, step)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    """Check is judged when the turn ends, so a left step is legal if any legal right step can follow."""
    if pos.now.midturn:
        return try_out(pos, step)
    make(pos, step)
    answered = False
    for index in range(generate(pos, pos.scratch, ALL_STEPS)):
        if allowed(pos, pos.scratch.steps[index]):
            answered = True
            break
    unmake(pos)
    return answered
