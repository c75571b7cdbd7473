"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.families.base import require_power
from tenfold.movegen.families.imitante.rules import find_check, generate
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.legality import try_out
from tenfold.movegen.generate.making import make_plainly
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


class Imitante(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(try_out)
    make = staticmethod(make_plainly)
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
