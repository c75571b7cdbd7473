"""Scaci Partonici: every man counts as one. A lead needs promoted men, and an ending favours the side with more."""

from tenfold.eval.classical.terms import count_material, for_mover, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.position import headcount
from tenfold.movegen.board.squares import BLACK, WHITE, rank_of
from tenfold.movegen.families.partonici.rules import NOBODY, leader, promoted_men
from tenfold.movegen.jit import kernel
from tenfold.movegen.variants.variant import Variant

MORE_MEN = 0
PROMOTED_NEEDED = 1  # each promoted man that a lead needs, for the side with more men
LEAD = 2
LEAD_HELD = 3  # for each enemy move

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
    values.set_terms({MORE_MEN: (60, 60), PROMOTED_NEEDED: (40, 40), LEAD: (200, 200), LEAD_HELD: (120, 120)})
    values.smooth = False


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = pos.now.value
    surplus = headcount(pos, WHITE) - headcount(pos, BLACK)
    if surplus:
        ahead = WHITE if surplus > 0 else BLACK
        own = terms[MORE_MEN] + terms[PROMOTED_NEEDED] * min(promoted_men(pos, ahead), pos.rules.setting)
        if leader(pos) != NOBODY:
            own += terms[LEAD] + terms[LEAD_HELD] * pos.now.extra
        score += -own if ahead else own
    count_material(ev)
    return for_mover(pos, taper(ev, score))
