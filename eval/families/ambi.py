"""Ambi-Chess: either king can be mated, and each half must find a step in every turn."""

from tenfold.eval.classical.checkmate import final_score, royal_terms
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.families.ambi.rules import LEFT, RIGHT
from tenfold.movegen.jit import kernel
from tenfold.movegen.variants.variant import Variant

LONE_KING = 0  # a half with nothing else, whose king must then wander


def adjust(variant: Variant, values: Values) -> None:
    values.set_terms({LONE_KING: (-150, -40)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = royal_terms(ev)
    for colour in range(2):
        manned = 0
        for piece in range(2 + colour, pos.rules.pieces, 2):
            mover = pos.rules.movers[piece]
            manned |= mover.mark if pos.count[piece] and not mover.royal else 0
        score += (1 - 2 * colour) * ev.weights.terms[LONE_KING] * ((manned & LEFT == 0) + (manned & RIGHT == 0))
    return final_score(ev, score)
