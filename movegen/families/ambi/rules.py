"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.position import allowed, marked, men_of, royals, set_midturn, unmake
from tenfold.movegen.board.steps import ALL_STEPS, StepList
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import reaches
from tenfold.movegen.generate.check import check_on_any
from tenfold.movegen.generate.legality import doubt_all, keep_evasions, screen_all, try_out
from tenfold.movegen.generate.making import end_turn, play
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest

LEFT, RIGHT = 1, 2  # values of `Mover.mark`


@inline
def _checked_king(pos: Position) -> int:
    """A king that `State.checker` attacks by a leap or along a line."""
    kings = royals(pos, pos.now.side)
    while without_lowest(kings) and not reaches(pos, pos.board[pos.now.checker], pos.now.checker, lowest(kings)):
        kings = without_lowest(kings)
    return lowest(kings)


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    half = marked(pos, men_of(pos, pos.now.side), RIGHT if pos.now.midturn else LEFT)
    n = candidates(pos, out, half, wanted)
    if not pos.now.midturn:
        return doubt_all(out, n)
    # To try every right step after every left one would take `Board` a tenth of a second, on the clock.
    if pos.now.checker and not pos.rules.hoppers:
        return keep_evasions(pos, out, n, _checked_king(pos))
    return screen_all(pos, out, n)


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
