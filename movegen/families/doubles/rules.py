"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import advanced, only, read
from tenfold.movegen.board.position import allowed, begin_step, marked, put, remove, royals, set_extra, vacant
from tenfold.movegen.board.squares import BLACK, NOWHERE, forward
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    DOUBTFUL,
    DROP,
    LEAVE,
    MANNER,
    NOISY,
    QUIET_STEPS,
    StepList,
    origin_of,
    pack,
    piece_of,
    sort_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import EMPTY, PAWNS, Position
from tenfold.movegen.board.verdicts import LOSS, STUCK
from tenfold.movegen.generate import endings
from tenfold.movegen.generate.legality import is_safe_then_unmake, screen_all
from tenfold.movegen.generate.making import end_turn, play
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.generate.promotion import add_arrivals
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest

WOMAN, MAN, EITHER = 1, 2, 3  # values of `Mover.mark`, but for pawns; `Rules.setting` is whether partners alternate

# `State.extra`: bits 0-1 say who is due, bit 2 + colour that a side has its extra double step, and then each royal
# piece has nine bits, for its refuge.
DOUBLE_STEP = 4
SQUARE = 127  # where it left the board
OVERDUE = 128  # its team has played a turn since
UNUSED = 256  # its refuge is still to come
_REFUGE = 511


@inline
def _refuge_shift(colour: int, partner: int) -> int:
    return 4 + 9 * (2 * colour + partner - 1)


@inline
def refuge(pos: Position, colour: int, partner: int) -> int:
    return pos.now.extra >> _refuge_shift(colour, partner) & _REFUGE


@inline
def has_double_step(pos: Position, colour: int) -> bool:
    return pos.now.extra & DOUBLE_STEP << colour != 0


@inline
def with_refuge(extra: int, colour: int, partner: int, value: int) -> int:
    return extra & ~(_REFUGE << _refuge_shift(colour, partner)) | value << _refuge_shift(colour, partner)


@kernel
def royal_piece(pos: Position, colour: int, partner: int) -> int:
    for piece in range(2 + colour, pos.rules.pieces, 2):
        if pos.rules.movers[piece].royal and pos.rules.movers[piece].mark == partner:
            return piece
    return EMPTY


@inline
def is_overdue(pos: Position) -> bool:
    return (refuge(pos, pos.now.side, WOMAN) | refuge(pos, pos.now.side, MAN)) & OVERDUE != 0


@kernel
def _add_returns(pos: Position, out: StepList, n: int, wanted: int) -> int:
    """A return takes an enemy that stands on its square, unless a royal one."""
    side = pos.now.side
    for partner in range(WOMAN, EITHER):
        away = refuge(pos, side, partner)
        victim = pos.board[away & SQUARE]
        is_open = away & OVERDUE != 0 or not is_overdue(pos)
        if away & SQUARE and is_open and (victim == EMPTY or pos.rules.prey[side] >> victim & 1):
            step = pack(NOWHERE, away & SQUARE, royal_piece(pos, side, partner), victim) | DROP | DOUBTFUL
            out.steps[n] = step | (NOISY if victim else 0)
            n += wanted & sort_of(out.steps[n]) != 0
    return n


@kernel
def _board_steps(pos: Position, out: StepList, partners: int, wanted: int) -> int:
    """The steps of the pawns and of these partners' pieces."""
    side = pos.now.side
    pawns = read(pos.groups[side + PAWNS])
    n = candidates(pos, out, pawns | marked(pos, read(pos.groups[side]), partners), wanted)
    if has_double_step(pos, side):
        empty = vacant(pos)
        targets = advanced(advanced(pawns & ~read(pos.rules.runways[side][0]), side) & empty, side) & empty
        while targets:
            n = add_arrivals(pos, out, n, lowest(targets) - 2 * forward(side), lowest(targets), wanted)
            targets = without_lowest(targets)
    return screen_all(pos, out, n)


@kernel
def _has_legal(pos: Position, out: StepList, n: int) -> bool:
    for index in range(n):
        if allowed(pos, out.steps[index]):
            return True
    return False


@kernel
def seats_open(pos: Position, out: StepList) -> int:
    """The partner that is due, or EITHER if that one has no step on the board. It overwrites `out`."""
    due = pos.now.extra & EITHER
    return due if due == EITHER or _has_legal(pos, out, _board_steps(pos, out, due, ALL_STEPS)) else EITHER


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    if is_overdue(pos):
        return _add_returns(pos, out, 0, wanted)
    side = pos.now.side
    partners = pos.now.extra & EITHER
    n = _board_steps(pos, out, partners, wanted)
    if partners != EITHER and not _has_legal(pos, out, n):
        partners = seats_open(pos, out)
        n = _board_steps(pos, out, partners, wanted)
    kings = marked(pos, royals(pos, side), partners if wanted & QUIET_STEPS else 0)
    while kings:
        piece = pos.board[lowest(kings)]
        if refuge(pos, side, pos.rules.movers[piece].mark) == UNUSED:
            out.steps[n] = pack(lowest(kings), NOWHERE, piece, EMPTY) | LEAVE | DOUBTFUL
            n += 1
        kings = without_lowest(kings)
    return _add_returns(pos, out, n, wanted)


@kernel
def _play(pos: Position, step: int) -> None:
    if step & MANNER == LEAVE:
        begin_step(pos)
        remove(pos, origin_of(step))
    elif step & MANNER == DROP:
        begin_step(pos)
        if victim_of(step):
            remove(pos, target_of(step))
            pos.now.clock = 0
        put(pos, target_of(step), piece_of(step))
    else:
        play(pos, step)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    _play(pos, step)
    return is_safe_then_unmake(pos)


@kernel
def make(pos: Position, step: int) -> None:
    side = pos.now.side
    origin = origin_of(step)
    extra = pos.now.extra
    for partner in range(WOMAN, EITHER):
        if refuge(pos, side, partner) & SQUARE:
            extra |= OVERDUE << _refuge_shift(side, partner)
    if step & MANNER == LEAVE or step & MANNER == DROP:
        extra = with_refuge(extra, side, pos.rules.movers[piece_of(step)].mark, origin)
    elif target_of(step) == origin + 2 * forward(side):
        if only(origin) & read(pos.groups[side + PAWNS]) & ~read(pos.rules.runways[side][0]):
            extra &= ~(DOUBLE_STEP << side)
    if side == BLACK:
        extra = extra ^ EITHER if pos.rules.setting else extra | EITHER
    _play(pos, step)
    set_extra(pos, extra)
    end_turn(pos, step)
    pos.now.forced = is_overdue(pos)


@kernel
def judge(pos: Position, occasion: int) -> int:
    return LOSS if occasion == STUCK and is_overdue(pos) else endings.judge(pos, occasion)
