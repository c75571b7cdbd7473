"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.position import headcount, men_of
from tenfold.movegen.board.steps import DOUBTFUL, StepList, origin_of, piece_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import LOSS, ONGOING, PAWNLESS
from tenfold.movegen.generate import endings
from tenfold.movegen.generate.legality import screen_all
from tenfold.movegen.generate.making import make_plainly
from tenfold.movegen.generate.moves import arriving_as, candidates
from tenfold.movegen.jit import kernel


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    movers = pos.rules.movers
    kept = 0
    for index in range(candidates(pos, out, men_of(pos, pos.now.side), wanted)):
        piece = movers[piece_of(out.steps[index])].becomes
        out.steps[kept] = arriving_as(out.steps[index], piece) | movers[piece].royal * DOUBTFUL
        kept += pos.count[piece] < movers[piece].promotion_limit
    return screen_all(pos, out, kept)


@kernel
def make(pos: Position, step: int) -> None:
    changes = pos.board[origin_of(step)] != piece_of(step)
    make_plainly(pos, step)
    if changes:
        pos.now.clock = 0


@kernel
def judge(pos: Position, occasion: int) -> int:
    if headcount(pos, pos.now.side) == 0:
        return ONGOING if occasion == PAWNLESS else LOSS
    return endings.judge(pos, occasion)
