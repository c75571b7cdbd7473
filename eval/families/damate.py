"""Damate: pawns race to the enemy's half, a friend or the edge behind a man saves it, and the last are hunted."""

from tenfold.eval.classical.derive import centre
from tenfold.eval.classical.terms import FEW_TO_HUNT, count_material, for_mover, hunt, mobility
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import moved, only
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import rank_of
from tenfold.movegen.jit import kernel, population
from tenfold.movegen.variants.variant import Variant

OPEN_LINE = 0  # a line along which a man could be jumped, since both its neighbours there are vacant
OPEN_KING = 1  # the same for a king whose loss ends the game


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        if kind.pawn:
            own.material = (170, 210)
            own.squares = {square: (8 * rank_of(square), 20 * rank_of(square) - 30) for square in variant.squares}
        elif kind.royal:
            own.squares = {
                square: (-20 * min(centre(variant, square)) - 10 * rank_of(square), -20 * min(centre(variant, square)))
                for square in variant.squares
            }
        else:  # even a man that never moves has to be taken
            own.material = (90 + 0.35 * own.material[0], 90 + 0.35 * own.material[1])
            own.squares = {square: (middle / 3, end / 3) for square, (middle, end) in own.squares.items()}
            own.mobility = [(middle / 2, end / 2) for middle, end in own.mobility]
    values.chase = FEW_TO_HUNT
    values.set_terms({OPEN_LINE: (-4, -2), OPEN_KING: (-40, -30)})
    values.smooth = False


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    empty = vacant(pos)
    score = pos.now.value
    for colour in range(2):
        own = mobility(ev, colour)
        for axis in range(4):
            exposed = (
                moved(empty, pos.rules.offsets[axis]) & moved(empty, -pos.rules.offsets[axis]) & men_of(pos, colour)
            )
            own += ev.weights.terms[OPEN_LINE] * population(exposed)
            own += ev.weights.terms[OPEN_KING] * bool(exposed & only(pos.now.king[colour]))
        score += -own if colour else own
    count_material(ev)
    return for_mover(pos, hunt(ev, score))
