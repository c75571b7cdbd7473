"""Imitante: it moves as a queen, and takes an enemy exactly when that enemy attacks it."""

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.attacks import attacks, far_attackers, sight, suspects
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import POWER, require_power
from tenfold.movegen.jit import join, kernel, lowest, without_lowest
from tenfold.movegen.moves import take_targets
from tenfold.movegen.position import marked, men_of
from tenfold.movegen.records import Position
from tenfold.movegen.sets import only, read
from tenfold.movegen.steps import NOISY, NOISY_STEPS, StepList, pack
from tenfold.movegen.variant import Variant


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    n = orthodox.candidates(pos, out, men_of(pos, side), wanted)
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
    return orthodox.screen(pos, out, n)


@kernel
def find_check(pos: Position) -> int:
    """An imitante checks a king that attacks it."""
    king = pos.now.king[pos.now.side]
    attacked = take_targets(pos, king, sight(pos, king, pos.rules.movers[pos.board[king]]))
    imitantes = marked(pos, attacked & read(pos.groups[pos.now.side ^ 1]), POWER)
    return lowest(imitantes) if imitantes else orthodox.find_check(pos)


class Imitante(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(royalty.try_out)
    make = staticmethod(royalty.make_plainly)
    find_check = staticmethod(find_check)
    power_key = "imitanteTypes"

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        require_power(variant, Imitante.power_key, may_take=False)
        royal = [stride for kind in variant.kinds if kind.royal for stride in kind.moves if stride.takes]
        if any(stride.reach > 1 or stride.hops or stride.lame for stride in royal):
            raise KeyFault("king", "must take by steps or plain leaps, since an imitante checks it by those moves")
        return variant


FAMILY = Imitante
