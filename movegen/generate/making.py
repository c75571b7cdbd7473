"""The parts of making a move of chess, from which a family builds its `make`."""

from tenfold.movegen.board.position import add_to_hand, begin_step, pass_turn, put, remove, shift
from tenfold.movegen.board.steps import CASTLE, EN_PASSANT, MANNER, origin_of, piece_of, target_of, victim_of
from tenfold.movegen.board.structs import EMPTY, PAWNS, Position
from tenfold.movegen.generate.castling import castle, castling_of, forfeit_castling
from tenfold.movegen.generate.en_passant import note_long_step
from tenfold.movegen.jit import inline, kernel


@inline
def play(pos: Position, step: int) -> None:
    """Begin a step and move its men, with all that follows for the clock and for castling."""
    now = pos.now
    origin = origin_of(step)
    target = target_of(step)
    captive = now.runner if step & MANNER == EN_PASSANT else target
    begin_step(pos)
    if (victim_of(step) != EMPTY) | (pos.rules.movers[pos.board[origin]].group >= PAWNS):
        now.clock = 0
    if victim_of(step):
        remove(pos, captive)
    if step & MANNER == CASTLE:
        castle(pos, castling_of(pos, step))
    else:
        shift(pos, origin, target, piece_of(step))
    forfeit_castling(pos, origin, target)


@kernel
def drop(pos: Position, step: int) -> None:
    """Begin a step that puts a man from the hand on a vacant square."""
    begin_step(pos)
    pos.now.clock = 0
    put(pos, target_of(step), piece_of(step))
    add_to_hand(pos, piece_of(step), -1)


@kernel
def end_turn(pos: Position, step: int) -> None:
    pass_turn(pos)
    pos.now.checker = pos.rules.find_check(pos)
    note_long_step(pos, step)


@kernel
def make_plainly(pos: Position, step: int) -> None:
    """An orthodox step, after which the family's `find_check` looks for check."""
    play(pos, step)
    end_turn(pos, step)
