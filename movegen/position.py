"""Changing a position, and changing it back.

A family makes a step out of `begin_step`, any number of `put`, `remove` and `shift`, and `pass_turn`. These keep the
keys, lists and lines right and log what they did, so one `unmake` serves every family.
"""

from tenfold.movegen.jit import Bits, inline, kernel
from tenfold.movegen.records import EMPTY, PAWNS, Position
from tenfold.movegen.sets import read, toggle
from tenfold.movegen.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.steps import DOUBTFUL


@inline
def flip(pos: Position, square: int, piece: int) -> None:
    """Fill a vacant square or vacate a full one, on the board and its lines alone: enough to test for attacks."""
    pos.board[square] = piece
    cell = pos.rules.squares[square]
    for axis in range(4):
        pos.lines[cell.line[axis]] ^= cell.bits[axis]


@inline
def _enlist(pos: Position, square: int, piece: int, slot: int) -> None:
    mover = pos.rules.movers[piece]
    pos.men[mover.group][slot] = square
    pos.slot[square] = slot
    toggle(pos.groups[mover.group], square)
    if mover.royal:
        pos.king[piece & 1] = square


@inline
def _add(pos: Position, square: int, piece: int, slot: int) -> None:
    """The exact inverse of `_take_off`: the man that was moved into `slot` goes back to the end of the list."""
    group = pos.rules.movers[piece].group
    last = pos.size[group]
    if slot != last:
        displaced = pos.men[group][slot]
        pos.men[group][last] = displaced
        pos.slot[displaced] = last
    pos.size[group] = last + 1
    pos.count[piece] += 1
    _enlist(pos, square, piece, slot)
    flip(pos, square, piece)


@inline
def _take_off(pos: Position, square: int, piece: int) -> None:
    group = pos.rules.movers[piece].group
    last = pos.size[group] - 1
    slot = pos.slot[square]
    displaced = pos.men[group][last]
    pos.men[group][slot] = displaced
    pos.slot[displaced] = slot
    pos.size[group] = last
    pos.count[piece] -= 1
    toggle(pos.groups[group], square)
    flip(pos, square, EMPTY)


@inline
def _carry(pos: Position, origin: int, target: int, piece: int) -> None:
    _enlist(pos, target, piece, pos.slot[origin])
    toggle(pos.groups[pos.rules.movers[piece].group], origin)
    flip(pos, origin, EMPTY)
    flip(pos, target, piece)


@inline
def _record(pos: Position, piece: int, origin: int, target: int) -> None:
    """Log a change and account for it. The keys and values of NOWHERE are zero."""
    now = pos.now
    change = pos.log[now.logged]
    now.logged += 1
    change.piece = piece
    change.origin = origin
    change.target = target
    change.slot = pos.slot[origin]
    keys = pos.rules.piece_keys[piece]
    difference = keys[origin] ^ keys[target]
    now.key ^= difference
    now.pawn_key ^= difference if pos.rules.movers[piece].group >= PAWNS else 0
    now.value += pos.values[piece][target] - pos.values[piece][origin]


@kernel
def put(pos: Position, square: int, piece: int) -> None:
    """Put a new man on a vacant square."""
    _record(pos, piece, NOWHERE, square)
    _add(pos, square, piece, pos.size[pos.rules.movers[piece].group])


@kernel
def remove(pos: Position, square: int) -> None:
    piece = pos.board[square]
    _record(pos, piece, square, NOWHERE)
    _take_off(pos, square, piece)


@inline
def shift(pos: Position, origin: int, target: int, piece: int) -> None:
    """Move a man to a vacant square, where it arrives as `piece`."""
    if pos.board[origin] == piece:
        _record(pos, piece, origin, target)
        _carry(pos, origin, target, piece)
    else:
        remove(pos, origin)
        put(pos, target, piece)


@inline
def begin_step(pos: Position) -> None:
    """Save the state, count the step, and end the right to take en passant."""
    now = pos.now
    pos.past[pos.ply] = now
    pos.ply += 1
    now.clock += 1
    now.key ^= now.passed_key
    now.passed_key = 0
    now.runner = NOWHERE
    now.passed = 0
    now.checker = NOWHERE


@inline
def pass_turn(pos: Position) -> None:
    pos.now.side ^= 1
    pos.now.key ^= pos.rules.side_key


@kernel
def unmake(pos: Position) -> None:
    """Take back the last step of any family."""
    pos.ply -= 1
    before = pos.past[pos.ply]
    index = pos.now.logged
    while index > before.logged:
        index -= 1
        change = pos.log[index]
        if change.target == NOWHERE:
            _add(pos, change.origin, change.piece, change.slot)
        elif change.origin == NOWHERE:
            _take_off(pos, change.target, change.piece)
        else:
            _carry(pos, change.target, change.origin, change.piece)
    pos.now = before


@inline
def allowed(pos: Position, step: int) -> bool:
    """Whether a generated step is legal."""
    return step & DOUBTFUL == 0 or pos.rules.is_legal(pos, step)


@inline
def men_of(pos: Position, colour: int) -> Bits:
    return read(pos.groups[colour]) | read(pos.groups[colour + PAWNS])


@inline
def vacant(pos: Position) -> Bits:
    return read(pos.rules.playable) & ~(men_of(pos, WHITE) | men_of(pos, BLACK))
