"""Duffers' Chess: pawn moves are the only moves to be sure of, and when either side runs out the game is drawn."""

from tenfold.eval.classical.checkmate import classical_terms
from tenfold.eval.classical.terms import for_mover, pawn_moves_left, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.jit import kernel
from tenfold.movegen.variants.variant import Variant

SPARE_MOVE = 0
_ENOUGH_MOVES = 12  # with fewer left to one side, a lead fades toward the stalemate


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        if kind.pawn:
            values.kinds[kind.letter].material = (140, 180)
        else:
            values.kinds[kind.letter].pairs["menace"] = (24, 12)
    values.set_terms({SPARE_MOVE: (2, 3)})
    values.smooth = False


@kernel
def evaluate(ev: Evaluator) -> int:
    white = pawn_moves_left(ev.pos, WHITE)
    black = pawn_moves_left(ev.pos, BLACK)
    score = taper(ev, classical_terms(ev) + ev.weights.terms[SPARE_MOVE] * (white - black))
    return for_mover(ev.pos, int(score * (min(white, black, _ENOUGH_MOVES) + 1) / (_ENOUGH_MOVES + 1)))
