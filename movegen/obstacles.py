"""Obstacles: men only advance, pawns alone take, and the first man to reach the far rank wins."""

from dataclasses import replace

from tenfold.movegen import orthodox
from tenfold.movegen.attacks import pawn_attacks, sight
from tenfold.movegen.checkless import Checkless, forward_only, without_royalty
from tenfold.movegen.family import OVER
from tenfold.movegen.jit import Bits, kernel, lowest, without_lowest
from tenfold.movegen.moves import add_pawn_steps, add_plain_moves, move_targets
from tenfold.movegen.position import men_of, pass_turn, vacant
from tenfold.movegen.records import PAWNS, Position
from tenfold.movegen.sets import advanced, only, read
from tenfold.movegen.steps import ALL_STEPS, DECIDES, QUIET_STEPS, StepList, sort_of, target_of
from tenfold.movegen.variant import Kind, Variant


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
    officers = read(pos.groups[colour])
    while officers:
        origin = lowest(officers)
        officers = without_lowest(officers)
        reached |= move_targets(pos, origin, sight(pos, origin, pos.rules.movers[pos.board[origin]]))
    return reached & vacant(pos) | pawn_attacks(pos, colour) & men_of(pos, colour ^ 1)


@kernel
def _look_home(pos: Position) -> None:
    """Note whether the enemy has arrived, or is about to."""
    home = read(pos.rules.home[pos.now.side])
    pos.now.over = bool(home & men_of(pos, pos.now.side ^ 1))
    pos.now.forced = bool(home & landings(pos, pos.now.side ^ 1))


@kernel
def make(pos: Position, step: int) -> None:
    orthodox.play(pos, step)
    pass_turn(pos)
    _look_home(pos)


class Obstacles(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    passing_is_worst = False

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        variant = without_royalty(variant).without_promotion()
        return replace(variant, kinds=tuple(map(forward_only, variant.kinds)))

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return kind.pawn

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        super().read_state(pos, tokens, hand, move_number)
        _look_home(pos)

    def fault(self, pos: Position) -> str | None:
        side = pos.now.side
        return "the side to move has already won" if men_of(pos, side) & read(pos.rules.home[side ^ 1]) else None

    def reason(self, pos: Position, occasion: int) -> str:
        return "back rank reached" if occasion == OVER else super().reason(pos, occasion)


FAMILY = Obstacles
