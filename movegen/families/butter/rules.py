"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only, read, spread
from tenfold.movegen.board.position import begin_step, headcount, men_of, pass_turn, remove_all, shift, vacant
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    NOISY_STEPS,
    StepList,
    origin_of,
    piece_of,
    sort_of,
    target_of,
    victim_of,
    with_victims,
)
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, PAWNLESS, STUCK
from tenfold.movegen.generate.moves import add_pawn_steps, add_plain_moves
from tenfold.movegen.jit import kernel, lowest, population


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    enemies = men_of(pos, side ^ 1)
    halo = spread(enemies)
    landings = vacant(pos)
    if wanted != ALL_STEPS:
        landings &= halo if wanted == NOISY_STEPS else ~halo
    n = add_pawn_steps(pos, out, 0, read(pos.groups[side + PAWNS]), ALL_STEPS)
    n = add_plain_moves(pos, out, n, read(pos.groups[side]), landings)
    kept = 0
    for index in range(n):
        step = out.steps[index]
        if halo & only(target_of(step)):
            victims = spread(only(target_of(step))) & enemies
            pieces = victims & read(pos.groups[side ^ 1])
            step = with_victims(step, pos.board[lowest(pieces if pieces else victims)], population(victims))
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def make(pos: Position, step: int) -> None:
    begin_step(pos)
    if victim_of(step) or pos.rules.movers[pos.board[origin_of(step)]].group >= PAWNS:
        pos.now.clock = 0
    shift(pos, origin_of(step), target_of(step), piece_of(step))
    pass_turn(pos)
    remove_all(pos, spread(only(target_of(step))) & men_of(pos, pos.now.side))


@kernel
def judge(pos: Position, occasion: int) -> int:
    if occasion == STUCK and headcount(pos, pos.now.side) == 0:
        return LOSS
    return ONGOING if occasion == PAWNLESS else DRAW
