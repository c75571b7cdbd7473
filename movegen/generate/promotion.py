"""The steps of pawns that are about to enter their promotion zone."""

from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.position import is_vacant, tally
from tenfold.movegen.board.squares import WIDTH, forward
from tenfold.movegen.board.steps import LONG, NOISY, NOISY_STEPS, PIECE_SHIFT, PROMOTE, QUIET_STEPS, StepList, pack
from tenfold.movegen.board.structs import EMPTY, MUST_PROMOTE, PROMOTE_IF_ABLE, Position
from tenfold.movegen.jit import Bits, kernel, lowest, without_lowest


@kernel
def add_arrivals(pos: Position, out: StepList, n: int, origin: int, target: int, wanted: int) -> int:
    """A pawn's ways to enter a square near the far side. Of its promotions only the strongest counts as noisy."""
    rules = pos.rules
    pawn = pos.board[origin]
    victim = pos.board[target]
    zone = rules.zone[pawn & 1][target]
    step = pack(origin, target, EMPTY, victim)
    choices = rules.promotions[pawn & 1]
    sort = NOISY_STEPS
    index = 0
    while zone and choices[index]:
        piece = choices[index]
        index += 1
        mover = rules.movers[piece]
        is_pawns_own = mover.mark & rules.movers[pawn].mark == rules.movers[pawn].mark
        if is_pawns_own and tally(pos, mover.alike) < mover.promotion_limit:
            if wanted & sort:
                out.steps[n] = step | piece << PIECE_SHIFT | PROMOTE | (NOISY if sort == NOISY_STEPS else 0)
                n += 1
            sort = QUIET_STEPS
    stays = zone != MUST_PROMOTE and not (zone == PROMOTE_IF_ABLE and sort == QUIET_STEPS)
    if stays and wanted & (NOISY_STEPS if victim else QUIET_STEPS):
        out.steps[n] = step | pawn << PIECE_SHIFT | (NOISY if victim else LONG * (abs(target - origin) > WIDTH))
        n += 1
    return n


@kernel
def add_brink_steps(pos: Position, out: StepList, n: int, pawns: Bits, wanted: int) -> int:
    """All steps of these pawns, which stand on `Rules.brink`, but en passant."""
    side = pos.now.side
    while pawns:
        origin = lowest(pawns)
        pawns = without_lowest(pawns)
        ahead = origin + forward(side)
        for target in range(ahead - 1, ahead + 2):
            if is_vacant(pos, target) if target == ahead else pos.rules.prey[side] >> pos.board[target] & 1 != 0:
                n = add_arrivals(pos, out, n, origin, target, wanted)
        for extra in range(2):
            if not is_vacant(pos, ahead):
                break
            ahead += forward(side)
            if is_vacant(pos, ahead) and holds(pos.rules.runways[side][extra], origin):
                n = add_arrivals(pos, out, n, origin, ahead, wanted)
    return n
