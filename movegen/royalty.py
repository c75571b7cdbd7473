"""Check for the families in which it is not orthodox: several royal pieces, or other ways to attack one."""

from tenfold.movegen.attacks import attacker
from tenfold.movegen.jit import kernel, lowest, without_lowest
from tenfold.movegen.orthodox import castling_of, doubt_all, doubt_pinned, note_long_step, play
from tenfold.movegen.position import pass_turn, royals, unmake
from tenfold.movegen.records import Position
from tenfold.movegen.squares import NOWHERE
from tenfold.movegen.steps import CASTLE, MANNER, StepList, pack, piece_of


@kernel
def is_safe_then_unmake(pos: Position) -> bool:
    """Whether the step just begun leaves its side out of check, by the family's own `find_check`."""
    safe = pos.rules.find_check(pos) == NOWHERE
    unmake(pos)
    return safe


@kernel
def try_out(pos: Position, step: int) -> bool:
    """Whether an orthodox step is legal, found by playing it."""
    if step & MANNER == CASTLE:
        way = castling_of(pos, step)
        toward = 1 if way.king_to > way.king_from else -1
        for crossed in range(way.king_from + toward, way.king_to, toward):
            play(pos, pack(way.king_from, crossed, piece_of(step), pos.board[crossed]))  # the rook may stand there
            if not is_safe_then_unmake(pos):
                return False
    play(pos, step)
    return is_safe_then_unmake(pos)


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


@kernel
def check_on_any(pos: Position) -> int:
    """A man that attacks any royal piece of the side to move, or NOWHERE."""
    kings = royals(pos, pos.now.side)
    while kings:
        checker = attacker(pos, lowest(kings), pos.now.side ^ 1)
        if checker:
            return checker
        kings = without_lowest(kings)
    return NOWHERE


@kernel
def screen_all(pos: Position, out: StepList, n: int) -> int:
    """Mark the candidates that may leave any royal piece attacked."""
    if pos.now.checker or pos.rules.hoppers:
        return doubt_all(out, n)
    kings = royals(pos, pos.now.side)
    while kings:
        doubt_pinned(pos, out, n, lowest(kings))
        kings = without_lowest(kings)
    return n
