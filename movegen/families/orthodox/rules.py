"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import men_of, pass_turn, vacant
from tenfold.movegen.board.squares import NO_DIRECTION
from tenfold.movegen.board.steps import ALL_STEPS, CASTLE, EN_PASSANT, MANNER, StepList, origin_of, piece_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import reaches, rider_from, span
from tenfold.movegen.generate.check import find_check
from tenfold.movegen.generate.en_passant import note_long_step
from tenfold.movegen.generate.legality import screen
from tenfold.movegen.generate.making import play
from tenfold.movegen.generate.moves import add_piece_steps, attack_map, candidates
from tenfold.movegen.jit import kernel

_FEW_PIECES = 7


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    men = men_of(pos, now.side)
    king = now.king[now.side]
    # If all steps are wanted and the enemy is few, one map of its attacks is cheaper than testing each king's step.
    if wanted != ALL_STEPS or pos.size[now.side ^ 1] > _FEW_PIECES or now.checker or now.castling or pos.rules.hoppers:
        return screen(pos, out, candidates(pos, out, men, wanted))
    n = screen(pos, out, candidates(pos, out, men ^ only(king), wanted))
    safe = ~attack_map(pos, now.side ^ 1, read(pos.groups[now.side ^ 1]))
    return add_piece_steps(pos, out, n, king, vacant(pos) & safe, men_of(pos, now.side ^ 1) & safe, 0)


@kernel
def make(pos: Position, step: int) -> None:
    play(pos, step)
    pass_turn(pos)
    now = pos.now
    king = pos.now.king[now.side]
    if step & MANNER == CASTLE or step & MANNER == EN_PASSANT or pos.rules.hoppers:
        now.checker = find_check(pos)
    elif reaches(pos, piece_of(step), target_of(step), king):
        now.checker = target_of(step)
    else:
        opened = span(pos.rules, king, origin_of(step)).direction
        if opened != NO_DIRECTION:
            now.checker = rider_from(pos, king, opened, now.side ^ 1)
    note_long_step(pos, step)
