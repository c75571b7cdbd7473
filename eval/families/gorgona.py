"""Gorgona: a petrified man is out of the game for as long as the gaze holds, and cannot run from an attack."""

from tenfold.eval.classical.checkmate import classical_terms, final_score
from tenfold.eval.classical.powers import add_worth
from tenfold.eval.classical.terms import count_material
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import holds, read, write
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import POWER
from tenfold.movegen.generate.attacks import gaze, petrified, queen_sight
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest
from tenfold.movegen.variants.variant import Variant

PETRIFIED = 0  # for each 64 centipawns that the man is worth
PETRIFIED_KING = 1
ATTACKED_STONE = 2  # as PETRIFIED, for such a man that is attacked too
PETRIFIED_GORGONA = 3
HELPLESS_KING = 4  # a petrified one, that the enemy can check; the next term is the same if the enemy is to move
GAZE_ON_KING = 6  # an enemy gorgona can reach a square from which she would petrify him


def adjust(variant: Variant, values: Values) -> None:
    add_worth(variant, values, (400, 350))
    values.set_terms(
        {
            PETRIFIED: (-9, -11),
            PETRIFIED_KING: (-120, -80),
            ATTACKED_STONE: (-8, -8),
            PETRIFIED_GORGONA: (-20, -20),
            HELPLESS_KING: (-60, -60),
            HELPLESS_KING + 1: (-100, -100),
            GAZE_ON_KING: (-30, -30),
        }
    )


@inline
def _stone_terms(ev: Evaluator, colour: int) -> int:
    pos = ev.pos
    terms, enemy = ev.weights.terms, ev.sides[colour ^ 1]
    stones = read(ev.idle) & men_of(pos, colour)
    score = 0
    while stones:
        square = lowest(stones)
        stones = without_lowest(stones)
        piece = pos.board[square]
        each = terms[PETRIFIED] + terms[ATTACKED_STONE] * holds(enemy.covered, square)
        score += each * (ev.weights.pieces[piece].worth >> 6)
        score += terms[PETRIFIED_GORGONA] * (pos.rules.movers[piece].mark == POWER)
        if pos.rules.movers[piece].royal:
            score += terms[PETRIFIED_KING] + terms[HELPLESS_KING + (colour != pos.now.side)] * (enemy.check_count > 0)
    return score


@inline
def _fears_gaze(ev: Evaluator, colour: int) -> bool:
    pos = ev.pos
    posts = gaze(pos, read(pos.groups[colour ^ 1]) & ~read(ev.idle))
    return bool(posts) and bool(posts & vacant(pos) & queen_sight(pos, ev.kings[colour]))


@kernel
def evaluate(ev: Evaluator) -> int:
    write(ev.idle, petrified(ev.pos, WHITE) | petrified(ev.pos, BLACK))
    score = classical_terms(ev)
    if read(ev.idle):
        count_material(ev)
    for colour in range(2):
        own = _stone_terms(ev, colour) + ev.weights.terms[GAZE_ON_KING] * _fears_gaze(ev, colour)
        score += -own if colour else own
    return final_score(ev, score)
