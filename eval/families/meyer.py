"""Meyer's placement game: men in hand count as material, and placing is judged as the middle game that it sets up."""

from tenfold.eval.classical.checkmate import classical_terms, final_score
from tenfold.eval.classical.terms import for_mover, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator, pair
from tenfold.movegen.board.position import in_hand
from tenfold.movegen.board.squares import rank_of
from tenfold.movegen.jit import kernel
from tenfold.movegen.variants.variant import Variant

PIECE_IN_HAND = 0  # it can still be placed in answer to the enemy's


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        for square, (middle, end) in own.squares.items():
            if kind.pawn and rank_of(square) == variant.ranks - 1:  # a pawn for good
                own.squares[square] = (-own.material[0], -own.material[1])
            elif kind.pawn and rank_of(square) == 0:  # it takes a piece's place and shelters nothing
                own.squares[square] = (middle - 20, end - 10)
    values.set_terms({PIECE_IN_HAND: (25, 25)})
    values.smooth = False


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    score = classical_terms(ev)
    if not pos.now.extra:
        return final_score(ev, score)
    for piece in range(2, pos.rules.pieces):
        weights = ev.weights.pieces[piece]
        own = pair(weights.worth, weights.worth) + ev.weights.terms[PIECE_IN_HAND] * (weights.force > 0)
        score += (1 - 2 * (piece & 1)) * in_hand(pos, piece) * own
        ev.material[piece & 1] += in_hand(pos, piece) * weights.force
    return for_mover(pos, taper(ev, score))
