"""Chimaera: it is worth what it can drag out of place, the king above all."""

from tenfold.eval.classical.checkmate import classical_terms, final_score
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import marked
from tenfold.movegen.board.structs import POWER
from tenfold.movegen.generate.attacks import queen_sight
from tenfold.movegen.jit import kernel, lowest, population, without_lowest
from tenfold.movegen.variants.variant import Variant

SEES_PIECE = 0
SEES_KING = 1


def adjust(variant: Variant, values: Values) -> None:
    values.set_terms({SEES_PIECE: (22, 16), SEES_KING: (70, 20)})
    for kind in variant.kinds:
        if not any(stride.takes for stride in kind.moves):  # it cannot be taken either
            values.kinds[kind.letter].pairs |= {"pawn_threat": (0, 0), "loose": (0, 0)}
            for other in values.kinds.values():
                other.threats.pop(kind.letter, None)


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = classical_terms(ev)
    for colour in range(2):
        chimaeras = marked(pos, read(pos.groups[colour]), POWER)
        while chimaeras:
            seen = queen_sight(pos, lowest(chimaeras)) & read(pos.groups[colour ^ 1])
            chimaeras = without_lowest(chimaeras)
            own = ev.weights.terms[SEES_PIECE] * population(seen)
            own += ev.weights.terms[SEES_KING] * bool(seen & only(ev.kings[colour ^ 1]))
            score += -own if colour else own
    return final_score(ev, score)
