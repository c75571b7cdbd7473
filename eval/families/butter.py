"""Butter: men that stand together melt together, and the last must be hunted down."""

from tenfold.eval.classical.terms import FEW_TO_HUNT, count_material, for_mover, hunt, mobility
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import advanced, read, spread, write
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import BLACK, WHITE, WIDTH, rank_of
from tenfold.movegen.board.structs import PAWNS
from tenfold.movegen.jit import Bits, inline, kernel, population
from tenfold.movegen.variants.variant import Variant

EXPOSED = 0  # a vacant square beside a piece, on which an enemy could land
CROWDED = 1  # a vacant square between two men
THREAT = 2  # an enemy piece that a piece could melt
PAWN_THREAT = 3  # or that a pawn could
SAFE_THREAT = 4  # an enemy man that a piece could melt from a square where it would be safe


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        if kind.pawn:
            own.material = (130, 160)
            own.squares = {square: (2 * rank_of(square), 2 * rank_of(square) ** 2) for square in variant.squares}
        else:  # any man can melt the strongest, so their values lie closer than in chess
            own.material = (90 + 0.45 * own.material[0], 90 + 0.45 * own.material[1])
    values.chase = FEW_TO_HUNT
    values.set_terms(
        {EXPOSED: (-3, -1), CROWDED: (-5, -4), THREAT: (25, 18), PAWN_THREAT: (35, 18), SAFE_THREAT: (10, 20)}
    )


@inline
def _threats(ev: Evaluator, colour: int, empty: Bits) -> int:
    """It also fills in the side's Attacks, for the network: to melt is to attack, and to do so safely is better."""
    pos = ev.pos
    terms = ev.weights.terms
    enemy = colour ^ 1
    landings = read(ev.sides[colour].reach) & empty
    pushes = advanced(read(pos.groups[colour + PAWNS]), colour) & empty
    replies = (read(ev.sides[enemy].reach) | advanced(read(pos.groups[enemy + PAWNS]), enemy)) & empty
    side = ev.sides[colour]
    write(side.covered, spread(landings))
    write(side.betters, spread(landings & ~spread(replies)) & men_of(pos, enemy))
    write(side.pushed, spread(pushes) & men_of(pos, enemy))
    score = terms[THREAT] * population(read(side.covered) & read(pos.groups[enemy]))
    score += terms[PAWN_THREAT] * population(read(side.pushed) & read(pos.groups[enemy]))
    return score + terms[SAFE_THREAT] * population(read(side.betters))


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    empty = vacant(pos)
    score = pos.now.value + mobility(ev, WHITE) - mobility(ev, BLACK)
    for colour in range(2):
        men = men_of(pos, colour)
        own = _threats(ev, colour, empty) + terms[EXPOSED] * population(spread(read(pos.groups[colour])) & empty)
        column = men | men << WIDTH | men >> WIDTH
        own += terms[CROWDED] * population(column << 1 & column >> 1 & empty)
        score += -own if colour else own
    count_material(ev)
    return for_mover(pos, hunt(ev, score))
