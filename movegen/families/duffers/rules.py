"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.position import unmake
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import QUIET_STEPS, StepList, origin_of, piece_of, target_of, victim_of
from tenfold.movegen.board.structs import PAWNS, WALL, Position
from tenfold.movegen.families.orthodox import rules as orthodox
from tenfold.movegen.generate.attacks import attacker, first_stop, rider_from, span
from tenfold.movegen.generate.making import play
from tenfold.movegen.jit import Bits, join, kernel


@kernel
def _blockers(pos: Position, king: int) -> Bits:
    """The men that may uncover a check on the enemy king by stepping aside."""
    found = join(0, 0)
    for direction in range(8):
        first = first_stop(pos, king, direction)
        if pos.board[first] != WALL and rider_from(pos, first, direction, pos.now.side):
            found |= only(first)
    return found


@kernel
def _gives_check(pos: Position, step: int, king: int, blockers: Bits) -> bool:
    way = span(pos.rules, target_of(step), king)
    if not ((way.leapers | way.riders) >> piece_of(step) & 1 or blockers & only(origin_of(step)) or pos.rules.hoppers):
        return False
    play(pos, step)
    checks = attacker(pos, king, pos.now.side) != NOWHERE
    unmake(pos)
    return checks


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    n = orthodox.generate(pos, out, wanted)
    if not wanted & QUIET_STEPS:
        return n
    king = pos.now.king[pos.now.side ^ 1]
    blockers = _blockers(pos, king)
    kept = 0
    for index in range(n):
        step = out.steps[index]
        mover = pos.rules.movers[pos.board[origin_of(step)]]
        out.steps[kept] = step
        if victim_of(step) or mover.group >= PAWNS:
            kept += 1
        elif pos.now.checker:
            kept += mover.royal
        else:
            kept += _gives_check(pos, step, king, blockers)
    return kept
