"""Circean chess: a man is worth the moves it has left before it is a king, and each king is one more to be mated."""

from tenfold.eval.classical.derive import piece_values
from tenfold.eval.classical.terms import count_material, for_mover, mobility, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read, spread
from tenfold.movegen.board.position import royals
from tenfold.movegen.families.circean.family import change_order
from tenfold.movegen.generate.moves import attack_map
from tenfold.movegen.jit import kernel, population
from tenfold.movegen.variants.variant import Variant

FIRST_KING = 0  # with none, a side cannot be mated
FURTHER_KING = 1
SQUARE_BY_KING = 2  # that the enemy attacks
BARRED = 3  # a man that the limits forbid to move

_WORTH = (260, 300, 300, 330, 280, 110)  # pawn to king


def adjust(variant: Variant, values: Values) -> None:
    order = change_order(variant)
    for place, kind in enumerate(order):
        own, worth = values.kinds[kind.letter], _WORTH[-1 if kind.royal else place * 5 // (len(order) - 1)]
        own.material = (worth, worth)
        own.squares = piece_values(variant, kind).squares if kind.royal else own.squares
    values.set_terms(
        {FIRST_KING: (-150, -150), FURTHER_KING: (-120, -120), SQUARE_BY_KING: (-14, -14), BARRED: (-6, -6)}
    )
    values.smooth = False


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = pos.now.value
    for colour in range(2):
        own = mobility(ev, colour)
        kings = royals(pos, colour)
        if kings:
            own += terms[FIRST_KING] + terms[FURTHER_KING] * (population(kings) - 1)
            attacked = attack_map(pos, colour ^ 1, read(pos.groups[colour ^ 1]))
            own += terms[SQUARE_BY_KING] * population(spread(kings) & attacked)
        for piece in range(2 + colour, pos.rules.pieces, 2):
            following = pos.rules.movers[piece].becomes
            own += (
                terms[BARRED] * pos.count[piece] * (pos.count[following] >= pos.rules.movers[following].promotion_limit)
            )
        score += -own if colour else own
    count_material(ev)
    return for_mover(pos, taper(ev, score))
