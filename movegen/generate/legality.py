"""Which steps leave a king in check. A generator marks those that may as DOUBTFUL, and only they are tested."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import royals, unmake
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import (
    CASTLE,
    DOUBTFUL,
    EN_PASSANT,
    MANNER,
    StepList,
    origin_of,
    pack,
    piece_of,
    target_of,
)
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import attacker, first_stop, hopper_in_line, span
from tenfold.movegen.generate.castling import castling_of, may_castle
from tenfold.movegen.generate.check import exposes_king
from tenfold.movegen.generate.making import play
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest


@kernel
def keep_evasions(pos: Position, out: StepList, n: int, king: int) -> int:
    """Keep the checked king's steps, en passant, and those that take or block the checker."""
    checker = pos.now.checker
    line = span(pos.rules, king, checker)
    kept = 0
    for index in range(n):
        step = out.steps[index]
        way = span(pos.rules, king, target_of(step))
        blocks = (way.direction == line.direction) & (way.between < line.between)
        out.steps[kept] = step | DOUBTFUL
        kept += blocks | (target_of(step) == checker) | (origin_of(step) == king) | (step & MANNER == EN_PASSANT)
    return kept


@inline
def shield_from(pos: Position, source: int, king: int) -> int:
    """The one man, of either side, that stands between `king` and a rider on `source`, or NOWHERE."""
    way = span(pos.rules, source, king)
    if way.riders >> pos.board[source] & 1:
        shield = first_stop(pos, source, way.direction)
        if shield != king and first_stop(pos, shield, way.direction) == king:
            return shield
    return NOWHERE


@kernel
def doubt_pinned(pos: Position, out: StepList, n: int, king: int) -> None:
    """Mark as DOUBTFUL the steps of each man that may be all that shields `king` from an enemy rider."""
    sources = read(pos.rules.stars[king]) & read(pos.groups[pos.now.side ^ 1])
    while sources:
        shield = shield_from(pos, lowest(sources), king)
        sources = without_lowest(sources)
        if shield:
            for at in range(n):
                out.steps[at] |= DOUBTFUL if origin_of(out.steps[at]) == shield else 0


@kernel
def doubt_all(out: StepList, n: int) -> int:
    for index in range(n):
        out.steps[index] |= DOUBTFUL
    return n


@kernel
def screen(pos: Position, out: StepList, n: int) -> int:
    """Mark the candidates that may leave the one king attacked, and drop those that plainly do."""
    king = pos.now.king[pos.now.side]
    if pos.rules.hoppers and hopper_in_line(pos, king, pos.now.side ^ 1):
        return doubt_all(out, n)
    if pos.now.checker:
        return keep_evasions(pos, out, n, king)
    if n:
        doubt_pinned(pos, out, n, king)
    return n


@kernel
def is_legal(pos: Position, step: int) -> bool:
    """By the rules of chess, with one king a side, and without making the step."""
    origin = origin_of(step)
    target = target_of(step)
    if step & MANNER == CASTLE:
        return may_castle(pos, castling_of(pos, step))
    if origin == pos.now.king[pos.now.side] and not pos.now.checker and not pos.rules.hoppers:
        return attacker(pos, target, pos.now.side ^ 1) == NOWHERE  # a king that is not in check shields no square
    return not exposes_king(pos, origin, target, pos.now.runner if step & MANNER == EN_PASSANT else target)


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
def screen_all(pos: Position, out: StepList, n: int) -> int:
    """Mark the candidates that may leave any royal piece attacked."""
    if pos.now.checker or pos.rules.hoppers:
        return doubt_all(out, n)
    kings = royals(pos, pos.now.side)
    while kings:
        doubt_pinned(pos, out, n, lowest(kings))
        kings = without_lowest(kings)
    return n
