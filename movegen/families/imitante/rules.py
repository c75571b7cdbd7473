"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import marked, men_of
from tenfold.movegen.board.steps import NOISY, NOISY_STEPS, StepList, pack
from tenfold.movegen.board.structs import POWER, Position
from tenfold.movegen.generate import check
from tenfold.movegen.generate.attacks import attacks, far_attackers, sight, suspects
from tenfold.movegen.generate.legality import screen
from tenfold.movegen.generate.moves import candidates, take_targets
from tenfold.movegen.jit import join, kernel, lowest, without_lowest


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    n = candidates(pos, out, men_of(pos, side), wanted)
    imitantes = marked(pos, read(pos.groups[side]), POWER if wanted & NOISY_STEPS else 0)
    while imitantes:
        origin = lowest(imitantes)
        imitantes = without_lowest(imitantes)
        far = far_attackers(pos, origin, side ^ 1) if pos.rules.hoppers else join(0, 0)
        enemies = suspects(pos, origin, side ^ 1) | far
        while enemies:
            target = lowest(enemies)
            enemies = without_lowest(enemies)
            is_attacker = bool(far & only(target)) or attacks(pos, target, origin, side ^ 1)
            if is_attacker and pos.rules.prey[side] >> pos.board[target] & 1:
                out.steps[n] = pack(origin, target, pos.board[origin], pos.board[target]) | NOISY
                n += 1
    return screen(pos, out, n)


@kernel
def find_check(pos: Position) -> int:
    """An imitante checks a king that attacks it."""
    king = pos.now.king[pos.now.side]
    attacked = take_targets(pos, king, sight(pos, king, pos.rules.movers[pos.board[king]]))
    imitantes = marked(pos, attacked & read(pos.groups[pos.now.side ^ 1]), POWER)
    return lowest(imitantes) if imitantes else check.find_check(pos)
