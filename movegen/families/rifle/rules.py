"""The kernels. A shot is written as the capture of chess, but only its victim leaves its square."""

from tenfold.movegen.board.bitboard import holds, read
from tenfold.movegen.board.position import begin_step, men_of, remove
from tenfold.movegen.board.steps import (
    DOUBTFUL,
    EN_PASSANT,
    MANNER,
    NOISY_STEPS,
    StepList,
    origin_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.families.orthodox import rules as orthodox
from tenfold.movegen.generate import legality
from tenfold.movegen.generate.castling import forfeit_castling
from tenfold.movegen.generate.making import end_turn
from tenfold.movegen.generate.moves import add_piece_steps, candidates
from tenfold.movegen.jit import inline, join, kernel, lowest, without_lowest


@inline
def _without_promoting_shots(pos: Position, out: StepList, n: int, wanted: int) -> int:
    """A pawn that shoots into its promotion zone stays a pawn, so each of its captures there is listed anew."""
    side = pos.now.side
    pawns = read(pos.groups[side + PAWNS]) & read(pos.rules.brink[side])
    kept = 0
    for index in range(n):
        step = out.steps[index]
        out.steps[kept] = step
        is_pawn = pos.rules.movers[pos.board[origin_of(step)]].group >= PAWNS
        is_shot = victim_of(step) != 0 and step & MANNER != EN_PASSANT
        kept += not (is_shot and is_pawn and holds(pos.rules.brink[side], origin_of(step)) != 0)
    while pawns and wanted & NOISY_STEPS:
        kept = add_piece_steps(pos, out, kept, lowest(pawns), join(0, 0), men_of(pos, side ^ 1), 0)
        pawns = without_lowest(pawns)
    return kept


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    n = candidates(pos, out, men_of(pos, pos.now.side), wanted)
    n = _without_promoting_shots(pos, out, n, wanted)
    for index in range(n):  # any victim may have stood between the shooter's king and an enemy
        out.steps[index] |= DOUBTFUL if victim_of(out.steps[index]) else 0
    return legality.screen(pos, out, n)


@kernel
def _shoot(pos: Position, step: int) -> None:
    victim = pos.now.runner if step & MANNER == EN_PASSANT else target_of(step)
    begin_step(pos)
    pos.now.clock = 0
    remove(pos, victim)
    forfeit_castling(pos, victim, victim)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    if not victim_of(step):
        return legality.is_legal(pos, step)
    _shoot(pos, step)
    return legality.is_safe_then_unmake(pos)


@kernel
def make(pos: Position, step: int) -> None:
    if victim_of(step):
        _shoot(pos, step)
        end_turn(pos, step)
    else:
        orthodox.make(pos, step)
