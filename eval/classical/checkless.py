"""The evaluation of a game without check whose family has none of its own: the tables, and mobility."""

from tenfold.eval.classical.terms import count_material, for_mover, mobility, taper
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.jit import kernel


@kernel
def evaluate(ev: Evaluator) -> int:
    count_material(ev)
    return for_mover(ev.pos, taper(ev, ev.pos.now.value + mobility(ev, WHITE) - mobility(ev, BLACK)))
