"""Mixed Doubles: two royal pieces to keep safe, and the once-only rights that are worth saving."""

from tenfold.eval.classical.checkmate import final_score, royal_terms
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.families.doubles.rules import EITHER, UNUSED, WOMAN, has_double_step, refuge
from tenfold.movegen.jit import kernel
from tenfold.movegen.variants.variant import Variant

REFUGE_TO_COME = 0
IN_REFUGE = 1  # it must come back, to a square that the enemy knows
DOUBLE_STEP = 2


def adjust(variant: Variant, values: Values) -> None:
    values.set_terms({REFUGE_TO_COME: (35, 20), IN_REFUGE: (-90, -50), DOUBLE_STEP: (12, 35)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = royal_terms(ev)
    for colour in range(2):
        own = ev.weights.terms[DOUBLE_STEP] * has_double_step(pos, colour)
        for partner in range(WOMAN, EITHER):
            state = refuge(pos, colour, partner)
            own += ev.weights.terms[REFUGE_TO_COME if state == UNUSED else IN_REFUGE] * (state != 0)
        score += -own if colour else own
    return final_score(ev, score)
