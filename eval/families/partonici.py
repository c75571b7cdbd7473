"""Scaci Partonici: every man counts as one. A lead needs promoted men, and an ending favours the side with more."""

from tenfold.eval.classical.terms import count_material, for_mover, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read, spread
from tenfold.movegen.board.position import headcount, men_of, vacant
from tenfold.movegen.board.squares import BLACK, WHITE, rank_of
from tenfold.movegen.families.partonici.rules import NOBODY, grips, leader, promoted_men
from tenfold.movegen.generate.moves import reach_of
from tenfold.movegen.jit import join, kernel, lowest, population, without_lowest
from tenfold.movegen.variants.variant import Variant

MORE_MEN = 0
PROMOTED_NEEDED = 1  # each promoted man that a lead needs, for the side with more men
LEAD = 2
LEAD_HELD = 3  # for each enemy move
STUCK = 4  # a man with no move
CAN_PROMOTE = 5  # a man, in one move
CONTACT = 6  # a square beside an enemy that some man can reach
GRIP = 7  # a square on which a man would take
THREAT = 8  # and which one can reach; the next term is the same for the side to move

_MAN = 200  # centipawns


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        promoted = kind.letter != kind.bare_letter
        own.material = (_MAN + 0.06 * own.material[0] + 40 * promoted,) * 2
        own.squares = {
            square: (middle / 4 + (0 if promoted else 2 * rank_of(square)),) * 2
            for square, (middle, _) in own.squares.items()
        }
    values.set_terms(
        {
            MORE_MEN: (60, 60),
            PROMOTED_NEEDED: (40, 40),
            LEAD: (200, 200),
            LEAD_HELD: (120, 120),
            STUCK: (-10, -10),
            CAN_PROMOTE: (25, 25),
            CONTACT: (5, 5),
            GRIP: (8, 8),
            THREAT: (25, 25),
            THREAT + 1: (20, 20),
        }
    )
    values.smooth = False


@kernel
def _activity(ev: Evaluator, colour: int) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    empty = vacant(pos)
    goal = read(pos.rules.home[colour ^ 1])
    reach = join(0, 0)
    score = 0
    men = men_of(pos, colour)
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        mover = pos.rules.movers[piece]
        targets = reach_of(pos, origin) & empty
        reach |= targets
        score += terms[STUCK] * (not targets) + terms[CAN_PROMOTE] * bool(targets & goal) * (mover.becomes != piece)
    takes = grips(pos, colour)
    score += terms[GRIP] * population(takes) + terms[THREAT + (colour == pos.now.side)] * population(takes & reach)
    return score + terms[CONTACT] * population(spread(men_of(pos, colour ^ 1)) & reach)


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = pos.now.value + _activity(ev, WHITE) - _activity(ev, BLACK)
    surplus = headcount(pos, WHITE) - headcount(pos, BLACK)
    if surplus:
        ahead = WHITE if surplus > 0 else BLACK
        own = terms[MORE_MEN] + terms[PROMOTED_NEEDED] * min(promoted_men(pos, ahead), pos.rules.setting)
        if leader(pos) != NOBODY:
            own += terms[LEAD] + terms[LEAD_HELD] * pos.now.extra
        score += -own if ahead else own
    count_material(ev)
    return for_mover(pos, taper(ev, score))
