"""Gorgona: a petrified man is out of the game for as long as the gaze holds."""

from tenfold.eval.classical.checkmate import classical_terms, final_score
from tenfold.eval.classical.powers import add_worth
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.families.gorgona.rules import petrified
from tenfold.movegen.jit import kernel, lowest, without_lowest
from tenfold.movegen.variants.variant import Variant

PETRIFIED = 0  # for each 64 centipawns that the man is worth
PETRIFIED_KING = 1


def adjust(variant: Variant, values: Values) -> None:
    add_worth(variant, values, (400, 350))
    values.set_terms({PETRIFIED: (-9, -11), PETRIFIED_KING: (-120, -80)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = classical_terms(ev)
    for colour in range(2):
        stones = petrified(pos, colour)
        while stones:
            piece = pos.board[lowest(stones)]
            stones = without_lowest(stones)
            own = ev.weights.terms[PETRIFIED] * (ev.weights.pieces[piece].worth >> 6)
            own += ev.weights.terms[PETRIFIED_KING] * pos.rules.movers[piece].royal
            score += -own if colour else own
    return final_score(ev, score)
