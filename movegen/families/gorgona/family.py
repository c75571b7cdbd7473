"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.board.structs import Rules
from tenfold.movegen.families.base import require_power
from tenfold.movegen.families.gorgona.rules import find_check, generate, is_legal
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.making import make_plainly
from tenfold.movegen.variants.variant import Variant


class Gorgona(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make_plainly)
    find_check = staticmethod(find_check)
    power_key = "gorgonaTypes"

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        require_power(variant, Gorgona.power_key, may_take=True)
        return variant

    def configure(self, rules: Rules) -> None:
        super().configure(rules)
        rules.petrifies = True


FAMILY = Gorgona
