"""Imitante: whatever attacks one is attacked by it, so it is strong where it stands among enemy pieces."""

from tenfold.eval.classical.checkmate import classical_terms, final_score
from tenfold.eval.classical.powers import add_worth
from tenfold.eval.classical.terms import distance
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import only, read, spread
from tenfold.movegen.board.position import marked, vacant
from tenfold.movegen.board.structs import POWER
from tenfold.movegen.generate.attacks import attacker, queen_sight
from tenfold.movegen.jit import kernel, lowest, population, without_lowest
from tenfold.movegen.variants.variant import Variant

MIRRORS = 0  # an imitante that can take something
FAR_FROM_KING = 1  # for each step between it and the enemy king, which it checks only from beside
SAFE_CHECK = 2  # it can reach a square there that its own side defends
THREAT_SQUARE = 3  # one that it can reach, and from which it would attack something


def adjust(variant: Variant, values: Values) -> None:
    add_worth(variant, values, (130, 60))
    values.set_terms({MIRRORS: (15, 15), FAR_FROM_KING: (-2, -3), SAFE_CHECK: (80, 80), THREAT_SQUARE: (1, 1)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = classical_terms(ev)
    for colour in range(2):
        king = ev.kings[colour ^ 1]
        imitantes = marked(pos, read(pos.groups[colour]), POWER)
        while imitantes:
            square = lowest(imitantes)
            imitantes = without_lowest(imitantes)
            targets = queen_sight(pos, square) & vacant(pos)
            own = terms[MIRRORS] * (attacker(pos, square, colour ^ 1) != 0)
            own += terms[FAR_FROM_KING] * distance(pos, square, king)
            own += terms[SAFE_CHECK] * bool(targets & spread(only(king)) & read(ev.sides[colour].covered))
            own += terms[THREAT_SQUARE] * population(targets & read(ev.sides[colour ^ 1].covered))
            score += -own if colour else own
    return final_score(ev, score)
