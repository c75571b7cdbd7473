"""Butter: men move to vacant squares only, and every enemy around the landing square melts away."""

from tenfold.movegen.checkless import Checkless, bare_fault, pawn_fault, without_royalty
from tenfold.movegen.family import DRAW, LOSS, ONGOING, PAWNLESS, STUCK
from tenfold.movegen.jit import kernel, lowest, population
from tenfold.movegen.moves import add_pawn_steps, add_plain_moves
from tenfold.movegen.position import begin_step, headcount, men_of, pass_turn, remove_all, shift, vacant
from tenfold.movegen.records import PAWNS, Position, Rules
from tenfold.movegen.sets import only, read, spread
from tenfold.movegen.steps import (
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
from tenfold.movegen.variant import Kind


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
            officers = victims & read(pos.groups[side ^ 1])
            step = with_victims(step, pos.board[lowest(officers if officers else victims)], population(victims))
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


class Butter(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    judge = staticmethod(judge)
    adapt = staticmethod(without_royalty)

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return False

    def configure(self, rules: Rules) -> None:
        rules.prey[:] = [0, 0]  # nothing is taken by landing on it

    def fault(self, pos: Position) -> str | None:
        return bare_fault(pos) or pawn_fault(pos, self.variant)

    def reason(self, pos: Position, occasion: int) -> str:
        return "stalemate" if occasion == STUCK and headcount(pos, pos.now.side) else super().reason(pos, occasion)


FAMILY = Butter
