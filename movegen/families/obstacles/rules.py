"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import advanced, only, read
from tenfold.movegen.board.position import men_of, pass_turn, vacant
from tenfold.movegen.board.steps import ALL_STEPS, DECIDES, QUIET_STEPS, StepList, sort_of, target_of
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.generate.attacks import pawn_attacks
from tenfold.movegen.generate.making import play
from tenfold.movegen.generate.moves import add_pawn_steps, add_plain_moves, reach_of
from tenfold.movegen.jit import Bits, kernel, lowest, without_lowest


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    if pos.now.over:
        return 0
    side = pos.now.side
    goal = read(pos.rules.home[side ^ 1])
    n = add_pawn_steps(pos, out, 0, read(pos.groups[side + PAWNS]), ALL_STEPS)
    n = add_plain_moves(
        pos, out, n, read(pos.groups[side]), vacant(pos) if wanted & QUIET_STEPS else vacant(pos) & goal
    )
    kept = 0
    for index in range(n):
        step = out.steps[index] | (DECIDES if goal & only(target_of(out.steps[index])) else 0)
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def landings(pos: Position, colour: int) -> Bits:
    """The squares on which a side could land in one step, leaving aside a pawn's long one."""
    reached = advanced(read(pos.groups[colour + PAWNS]), colour)
    pieces = read(pos.groups[colour])
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        reached |= reach_of(pos, origin)
    return reached & vacant(pos) | pawn_attacks(pos, colour) & men_of(pos, colour ^ 1)


@kernel
def look_home(pos: Position) -> None:
    """Note whether the enemy has arrived, or is about to."""
    home = read(pos.rules.home[pos.now.side])
    pos.now.over = bool(home & men_of(pos, pos.now.side ^ 1))
    pos.now.forced = bool(home & landings(pos, pos.now.side ^ 1))


@kernel
def make(pos: Position, step: int) -> None:
    play(pos, step)
    pass_turn(pos)
    look_home(pos)


@kernel
def admit(pos: Position) -> bool:
    look_home(pos)
    return not men_of(pos, pos.now.side) & read(pos.rules.home[pos.now.side ^ 1])
