"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import begin_step, marked, men_of, put, remove, shift
from tenfold.movegen.board.steps import (
    DOUBTFUL,
    MANNER,
    QUIET_STEPS,
    SWAP,
    StepList,
    origin_of,
    pack,
    piece_of,
    target_of,
)
from tenfold.movegen.board.structs import EMPTY, POWER, Position
from tenfold.movegen.families.orthodox import rules as orthodox
from tenfold.movegen.generate import legality
from tenfold.movegen.generate.attacks import queen_sight
from tenfold.movegen.generate.castling import forfeit_castling
from tenfold.movegen.generate.legality import is_safe_then_unmake
from tenfold.movegen.generate.making import end_turn
from tenfold.movegen.generate.moves import add_each
from tenfold.movegen.jit import kernel, lowest, without_lowest


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    side = pos.now.side
    n = orthodox.generate(pos, out, wanted)
    chimaeras = marked(pos, read(pos.groups[side]), POWER if wanted & QUIET_STEPS else 0)
    while chimaeras:
        origin = lowest(chimaeras)
        chimaeras = without_lowest(chimaeras)
        swap = pack(origin, 0, pos.board[origin], EMPTY) | SWAP | DOUBTFUL
        n = add_each(out, n, swap, queen_sight(pos, origin) & men_of(pos, side ^ 1))
    return n


@kernel
def _swap(pos: Position, step: int) -> None:
    """A displaced king or rook loses its right to castle. The halfmove clock runs on."""
    origin = origin_of(step)
    target = target_of(step)
    displaced = pos.board[target]
    begin_step(pos)
    remove(pos, target)
    shift(pos, origin, target, piece_of(step))
    put(pos, origin, displaced)
    forfeit_castling(pos, origin, target)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    if step & MANNER != SWAP:
        return legality.is_legal(pos, step)
    _swap(pos, step)
    return is_safe_then_unmake(pos)


@kernel
def make(pos: Position, step: int) -> None:
    if step & MANNER == SWAP:
        _swap(pos, step)
        end_turn(pos, step)
    else:
        orthodox.make(pos, step)
