"""Butter: men that stand together melt together, and the last must be hunted down."""

from tenfold.eval.classical.terms import FEW_TO_HUNT, count_material, for_mover, hunt, mobility
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read, spread
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import WIDTH, rank_of
from tenfold.movegen.jit import kernel, population
from tenfold.movegen.variants.variant import Variant

EXPOSED = 0  # a vacant square beside a piece, on which an enemy could land
CROWDED = 1  # a vacant square between two men


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        if kind.pawn:
            own.material = (130, 160)
            own.squares = {square: (2 * rank_of(square), 2 * rank_of(square) ** 2) for square in variant.squares}
        else:  # any man can melt the strongest, so their values lie closer than in chess
            own.material = (90 + 0.45 * own.material[0], 90 + 0.45 * own.material[1])
    values.chase = FEW_TO_HUNT
    values.set_terms({EXPOSED: (-3, -1), CROWDED: (-5, -4)})


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    empty = vacant(pos)
    score = pos.now.value
    for colour in range(2):
        men = men_of(pos, colour)
        own = mobility(ev, colour) + ev.weights.terms[EXPOSED] * population(spread(read(pos.groups[colour])) & empty)
        column = men | men << WIDTH | men >> WIDTH
        own += ev.weights.terms[CROWDED] * population(column << 1 & column >> 1 & empty)
        score += -own if colour else own
    count_material(ev)
    return for_mover(pos, hunt(ev, score))
