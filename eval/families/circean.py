"""Circean chess: a man is worth the moves it has left before it is a king, and each king is one more to be mated."""

from tenfold.eval.classical.derive import piece_values
from tenfold.eval.classical.terms import count_material, for_mover, mobility, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read, spread, write
from tenfold.movegen.board.position import headcount, men_of, royals
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.families.circean.family import change_order
from tenfold.movegen.generate.attacks import pawn_attacks
from tenfold.movegen.jit import inline, kernel, population
from tenfold.movegen.variants.variant import Variant

FIRST_KING = 0  # with none, a side cannot be mated
FURTHER_KING = 1
SQUARE_BY_KING = 2  # that the enemy attacks
BARRED = 3  # a man that the limits forbid to move
FULL_KIND = 4  # a kind of which the side may have no more
HUNTER = 5  # each enemy man, for a side with several kings
ENEMY_NEAR_KING = 6  # within two squares
ATTACKED = 7  # a man
LOOSE = 8  # and undefended too
PAWN_THREAT = 9  # a piece that a pawn attacks

_WORTH = (260, 300, 300, 330, 280, 110)  # pawn to king


def adjust(variant: Variant, values: Values) -> None:
    order = change_order(variant)
    for place, kind in enumerate(order):
        own, worth = values.kinds[kind.letter], _WORTH[-1 if kind.royal else place * 5 // (len(order) - 1)]
        own.material = (worth, worth)
        own.squares = piece_values(variant, kind).squares if kind.royal else own.squares
    values.set_terms(
        {
            FIRST_KING: (-150, -150),
            FURTHER_KING: (-120, -120),
            SQUARE_BY_KING: (-14, -14),
            BARRED: (-6, -6),
            FULL_KIND: (-25, -25),
            HUNTER: (-10, -10),
            ENEMY_NEAR_KING: (-12, -12),
            ATTACKED: (-8, -8),
            LOOSE: (-8, -8),
            PAWN_THREAT: (-25, -25),
        }
    )
    values.smooth = False


@inline
def _note_attacks(ev: Evaluator, colour: int) -> None:
    """Fill in the side's Attacks, for `_dangers` and the network, once `mobility` has noted its reach."""
    side = ev.sides[colour]
    by_pawns = pawn_attacks(ev.pos, colour)
    write(side.covered, read(side.reach) | by_pawns)
    write(side.betters, read(ev.pos.groups[colour ^ 1]) & by_pawns)


@inline
def _dangers(ev: Evaluator, colour: int) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    enemy = colour ^ 1
    attacked = read(ev.sides[enemy].covered)
    guarded = read(ev.sides[colour].covered)
    prey = men_of(pos, colour) & attacked
    score = terms[ATTACKED] * population(prey) + terms[LOOSE] * population(prey & ~guarded)
    score += terms[PAWN_THREAT] * population(read(ev.sides[enemy].betters))
    kings = royals(pos, colour)
    if kings:
        further = population(kings) - 1
        score += terms[FIRST_KING] + terms[FURTHER_KING] * further
        score += terms[HUNTER] * headcount(pos, enemy) * (further > 0)
        score += terms[SQUARE_BY_KING] * population(spread(kings) & attacked)
        near = spread(spread(kings) & read(pos.rules.playable))
        score += terms[ENEMY_NEAR_KING] * population(near & men_of(pos, enemy))
    return score


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = pos.now.value + mobility(ev, WHITE) - mobility(ev, BLACK)
    _note_attacks(ev, WHITE)
    _note_attacks(ev, BLACK)
    for colour in range(2):
        own = _dangers(ev, colour)
        for piece in range(2 + colour, pos.rules.pieces, 2):
            following = pos.rules.movers[piece].becomes
            is_full = pos.count[following] >= pos.rules.movers[following].promotion_limit
            own += (terms[FULL_KIND] + terms[BARRED] * pos.count[piece]) * is_full
        score += -own if colour else own
    count_material(ev)
    return for_mover(pos, taper(ev, score))
