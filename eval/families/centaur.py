"""Centaur Royal: a centaur is safe while it has somewhere to leap, and a second one is a life in hand."""

from tenfold.eval.classical.checkmate import final_score, royal_terms
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import men_of
from tenfold.movegen.jit import kernel, population
from tenfold.movegen.variants.variant import Variant

FLIGHT = 0  # for each square to which the centaur could leap, up to _ENOUGH_FLIGHTS
_ENOUGH_FLIGHTS = 4


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        if kind.royal:
            values.kinds[kind.letter].material = (750, 650)
    values.set_terms({FLIGHT: (14, 14)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = royal_terms(ev)
    for colour in range(2):
        king = ev.kings[colour]
        flights = population(read(pos.rules.targets[pos.board[king]][king].leap_moves) & ~men_of(pos, colour))
        score += (1 - 2 * colour) * ev.weights.terms[FLIGHT] * min(flights, _ENOUGH_FLIGHTS)
    return final_score(ev, score)
