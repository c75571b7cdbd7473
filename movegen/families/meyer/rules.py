"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import in_hand, vacant
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import DOUBTFUL, DROP, MANNER, QUIET_STEPS, StepList, pack
from tenfold.movegen.board.structs import EMPTY, Position
from tenfold.movegen.board.verdicts import ONGOING, PAWNLESS
from tenfold.movegen.families.orthodox import rules as orthodox
from tenfold.movegen.generate import check, endings, legality
from tenfold.movegen.generate.legality import is_safe_then_unmake
from tenfold.movegen.generate.making import drop, end_turn, play
from tenfold.movegen.generate.moves import add_each
from tenfold.movegen.jit import inline, kernel

# `State.extra` holds the hands: White's in its low half and Black's in the high, with some bits for each piece.
HAND_BITS = 31
USUAL_BITS = 4
HOME_RANKS = 3


@inline
def is_placing(pos: Position, colour: int) -> bool:
    return pos.now.extra >> HAND_BITS * colour & (1 << HAND_BITS) - 1 != 0


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    if not is_placing(pos, now.side):
        return orthodox.generate(pos, out, wanted)
    kingless = now.king[now.side] == NOWHERE
    flags = DROP | (DOUBTFUL if kingless or now.checker or pos.rules.hoppers else 0)
    n = 0
    for piece in range(2 + now.side, pos.rules.pieces, 2):
        if wanted & QUIET_STEPS and in_hand(pos, piece) and pos.rules.movers[piece].royal == kingless:
            n = add_each(out, n, pack(NOWHERE, 0, piece, EMPTY) | flags, read(pos.rules.home[now.side]) & vacant(pos))
    return n


@kernel
def is_legal(pos: Position, step: int) -> bool:
    if step & MANNER != DROP:
        return not is_placing(pos, pos.now.side) and legality.is_legal(pos, step)
    drop(pos, step)
    return is_safe_then_unmake(pos)


@kernel
def find_check(pos: Position) -> int:
    return check.find_check(pos) if pos.now.king[pos.now.side] else NOWHERE


@kernel
def make(pos: Position, step: int) -> None:
    if step & MANNER == DROP:
        drop(pos, step)
    else:
        play(pos, step)
    end_turn(pos, step)


@kernel
def judge(pos: Position, occasion: int) -> int:
    for piece in range(2, pos.rules.pieces if occasion == PAWNLESS else 0):
        if in_hand(pos, piece) and not pos.rules.movers[piece].royal:
            return ONGOING
    return endings.judge(pos, occasion)
