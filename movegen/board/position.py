"""Changing a position, and changing it back.

A family makes a step out of `begin_step`, any number of `put`, `remove` and `shift`, and `pass_turn`. These keep the
keys, sets and lines right and log what they did, so one `unmake` serves every family.
"""

from tenfold.movegen.board.bitboard import holds, read, toggle
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.board.steps import DOUBTFUL
from tenfold.movegen.board.structs import EMPTY, PAWNS, Position
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest


@inline
def flip(pos: Position, square: int, piece: int) -> None:
    """Fill a vacant square or vacate a full one, on the board and its lines alone: enough to test for attacks."""
    pos.board[square] = piece
    cell = pos.rules.squares[square]
    for axis in range(4):
        pos.lines[cell.line[axis]] ^= cell.bits[axis]


@inline
def _toggle(pos: Position, square: int, piece: int, present: bool) -> None:
    toggle(pos.groups[pos.rules.movers[piece].group], square)
    flip(pos, square, piece if present else EMPTY)


@inline
def _count(pos: Position, piece: int, change: int) -> None:
    pos.size[pos.rules.movers[piece].group] += change
    pos.count[piece] += change


@inline
def _record(pos: Position, piece: int, origin: int, target: int) -> None:
    """Log a change and account for it. The keys and values of NOWHERE are zero."""
    now = pos.now
    change = pos.log[now.logged]
    now.logged += 1
    change.piece = piece
    change.origin = origin
    change.target = target
    if pos.rules.movers[piece].royal:
        now.king[piece & 1] = target
    keys = pos.rules.piece_keys[piece]
    difference = keys[origin] ^ keys[target]
    now.key ^= difference
    now.pawn_key ^= difference if pos.rules.movers[piece].group >= PAWNS else 0
    now.value += pos.values[piece][target] - pos.values[piece][origin]


@kernel
def put(pos: Position, square: int, piece: int) -> None:
    """Put a new man on a vacant square."""
    _record(pos, piece, NOWHERE, square)
    _toggle(pos, square, piece, True)
    _count(pos, piece, 1)


@kernel
def remove(pos: Position, square: int) -> None:
    piece = pos.board[square]
    _record(pos, piece, square, NOWHERE)
    _toggle(pos, square, piece, False)
    _count(pos, piece, -1)


@inline
def shift(pos: Position, origin: int, target: int, piece: int) -> None:
    """Move a man to a vacant square, where it arrives as `piece`."""
    if pos.board[origin] == piece:
        _record(pos, piece, origin, target)
        _toggle(pos, origin, piece, False)
        _toggle(pos, target, piece, True)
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
    now.forced = False


@inline
def pass_turn(pos: Position) -> None:
    pos.now.side ^= 1
    pos.now.key ^= pos.rules.side_key


@inline
def set_midturn(pos: Position, midturn: bool) -> None:
    if pos.now.midturn != midturn:
        pos.now.midturn = midturn
        pos.now.key ^= pos.rules.midturn_key


@kernel
def set_extra(pos: Position, extra: int) -> None:
    old = pos.now.extra
    pos.now.extra = extra
    byte = 0
    while old != extra:
        keys = pos.rules.extra_keys[byte]
        pos.now.key ^= keys[old & 255] ^ keys[extra & 255]
        old >>= 8
        extra >>= 8
        byte += 1


@kernel
def remove_all(pos: Position, squares: Bits) -> None:
    while squares:
        remove(pos, lowest(squares))
        squares = without_lowest(squares)


@kernel
def unmake(pos: Position) -> None:
    """Take back the last step of any family."""
    pos.ply -= 1
    before = pos.past[pos.ply]
    index = pos.now.logged
    while index > before.logged:
        index -= 1
        change = pos.log[index]
        if change.target:
            _toggle(pos, change.target, change.piece, False)
        else:
            _count(pos, change.piece, 1)
        if change.origin:
            _toggle(pos, change.origin, change.piece, True)
        else:
            _count(pos, change.piece, -1)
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


@inline
def is_vacant(pos: Position, cell: int) -> bool:
    """A missing square is EMPTY in the mailbox, but is not playable, and blocks its lines."""
    return pos.board[cell] == EMPTY and holds(pos.rules.playable, cell) != 0


@kernel
def marked(pos: Position, men: Bits, mark: int) -> Bits:
    """Those of `men` whose `Mover.mark` has a bit of `mark`."""
    found = join(0, 0)
    while men:
        if pos.rules.movers[pos.board[lowest(men)]].mark & mark:
            found |= men ^ without_lowest(men)
        men = without_lowest(men)
    return found


@kernel
def royals(pos: Position, colour: int) -> Bits:
    found = join(0, 0)
    men = read(pos.groups[colour])
    while men:
        if pos.rules.movers[pos.board[lowest(men)]].royal:
            found |= men ^ without_lowest(men)
        men = without_lowest(men)
    return found


@inline
def headcount(pos: Position, colour: int) -> int:
    return pos.size[colour] + pos.size[colour + PAWNS]


@inline
def tally(pos: Position, pieces: int) -> int:
    """How many of a set of pieces stand on the board."""
    total = 0
    while pieces:
        total += pos.count[trailing_zeros(pieces)]
        pieces &= pieces - 1
    return total


@kernel
def among(pos: Position, men: Bits, pieces: int) -> Bits:
    """Those of `men` that are of a set of pieces."""
    found = join(0, 0)
    while men:
        if pieces >> pos.board[lowest(men)] & 1:
            found |= men ^ without_lowest(men)
        men = without_lowest(men)
    return found


@inline
def in_hand(pos: Position, piece: int) -> int:
    return pos.now.extra >> pos.rules.movers[piece].hand_shift & pos.rules.movers[piece].hand_mask


@inline
def add_to_hand(pos: Position, piece: int, count: int) -> None:
    set_extra(pos, pos.now.extra + (count << pos.rules.movers[piece].hand_shift))
