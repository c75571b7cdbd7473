"""The steps that pieces have by their tables, whatever becomes of a king.

Each function appends to `out` from index `n`, and returns the new length.
"""

from tenfold.movegen.board.bitboard import advanced, read
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import forward
from tenfold.movegen.board.steps import (
    DOUBTFUL,
    LONG,
    NOISY,
    NOISY_STEPS,
    PIECE_SHIFT,
    PLAIN,
    QUIET_STEPS,
    TARGET_SHIFT,
    StepList,
    pack,
    taking,
)
from tenfold.movegen.board.structs import EMPTY, PAWNS, WALL, Position
from tenfold.movegen.generate.attacks import first_stop, free_run, gated_targets, pawn_attacks, sight
from tenfold.movegen.generate.castling import add_castling
from tenfold.movegen.generate.en_passant import add_en_passant
from tenfold.movegen.generate.promotion import add_brink_steps
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest


@kernel
def _far_targets(pos: Position, origin: int, to_take: bool) -> Bits:
    mover = pos.rules.movers[pos.board[origin]]
    targets = gated_targets(pos, origin, to_take) if mover.gated else join(0, 0)
    directions = mover.hop_directions
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        screen = first_stop(pos, origin, direction)
        reach = mover.hop_take[direction] if to_take else mover.hop_move[direction]
        if reach and pos.board[screen] != WALL:
            targets |= read(pos.rules.rays[screen][direction][min(free_run(pos, screen, direction), reach - 1)])
    return targets


@inline
def move_targets(pos: Position, origin: int, seen: Bits) -> Bits:
    """The squares to which a piece could move if they were vacant. `seen` is its `sight`."""
    piece = pos.board[origin]
    table = pos.rules.targets[piece][origin]
    targets = seen & read(table.ride_moves) | read(table.leap_moves)
    return targets | _far_targets(pos, origin, False) if pos.rules.movers[piece].far else targets


@inline
def reach_of(pos: Position, origin: int) -> Bits:
    """The `move_targets` of a piece whose sight is not yet known."""
    return move_targets(pos, origin, sight(pos, origin, pos.rules.movers[pos.board[origin]]))


@inline
def take_targets(pos: Position, origin: int, seen: Bits) -> Bits:
    """The squares that a piece attacks."""
    piece = pos.board[origin]
    table = pos.rules.targets[piece][origin]
    targets = seen & read(table.ride_takes) | read(table.leap_takes)
    return targets | _far_targets(pos, origin, True) if pos.rules.movers[piece].far else targets


@kernel
def attack_map(pos: Position, colour: int, pieces: Bits) -> Bits:
    """The squares that a side attacks with its pawns and these pieces."""
    attacked = pawn_attacks(pos, colour)
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        attacked |= take_targets(pos, origin, sight(pos, origin, pos.rules.movers[pos.board[origin]]))
    return attacked


@inline
def add_each(out: StepList, n: int, step: int, targets: Bits) -> int:
    """Add `step`, whose target is still blank, with each of `targets`."""
    while targets:
        out.steps[n] = step | lowest(targets) << TARGET_SHIFT
        n += 1
        targets = without_lowest(targets)
    return n


@inline
def add_piece_steps(pos: Position, out: StepList, n: int, origin: int, empty: Bits, enemies: Bits, flags: int) -> int:
    """A piece's moves to any of `empty`, and its captures of any of `enemies`."""
    piece = pos.board[origin]
    seen = sight(pos, origin, pos.rules.movers[piece])
    step = pack(origin, 0, piece, EMPTY) | flags
    targets = take_targets(pos, origin, seen) & enemies
    while targets:
        victim = pos.board[lowest(targets)]
        out.steps[n] = step | lowest(targets) << TARGET_SHIFT | taking(victim) | NOISY
        n += pos.rules.prey[piece & 1] >> victim & 1
        targets = without_lowest(targets)
    return add_each(out, n, step, move_targets(pos, origin, seen) & empty) if empty else n


@inline
def _add_pawns_to(pos: Position, out: StepList, n: int, targets: Bits, offset: int, flags: int) -> int:
    """The steps of the pawns that stand `offset` short of `targets`."""
    while targets:
        target = lowest(targets)
        targets = without_lowest(targets)
        victim = pos.board[target] if flags & NOISY else EMPTY
        out.steps[n] = pack(target - offset, target, pos.board[target - offset], victim) | flags
        n += pos.rules.prey[pos.now.side] >> victim & 1 if flags & NOISY else 1
    return n


@inline
def add_pawn_steps(pos: Position, out: StepList, n: int, pawns: Bits, wanted: int) -> int:
    """All steps of these pawns of the side to move, but en passant."""
    rules = pos.rules
    side = pos.now.side
    offset = forward(side)
    brink = pawns & read(rules.brink[side])
    if brink:
        n = add_brink_steps(pos, out, n, brink, wanted)
        pawns ^= brink
    ahead = advanced(pawns, side)
    if wanted & NOISY_STEPS:
        enemies = men_of(pos, side ^ 1)
        n = _add_pawns_to(pos, out, n, ahead << 1 & enemies, offset + 1, NOISY)
        n = _add_pawns_to(pos, out, n, ahead >> 1 & enemies, offset - 1, NOISY)
    if wanted & QUIET_STEPS:
        empty = vacant(pos)
        n = _add_pawns_to(pos, out, n, ahead & empty, offset, PLAIN)
        for extra in range(2):
            targets = pawns & read(rules.runways[side][extra])
            for _ in range(2 + extra):
                targets = advanced(targets, side) & empty
            n = _add_pawns_to(pos, out, n, targets, (2 + extra) * offset, LONG)
    return n


@kernel
def add_plain_moves(pos: Position, out: StepList, n: int, men: Bits, empty: Bits) -> int:
    """The moves of `men` to any of `empty`, by their tables alone: a pawn has no long step and no promotion."""
    while men:
        n = add_piece_steps(pos, out, n, lowest(men), empty, join(0, 0), 0)
        men = without_lowest(men)
    return n


@inline
def arriving_as(step: int, piece: int) -> int:
    return step & ~(63 << PIECE_SHIFT) | piece << PIECE_SHIFT


@kernel
def candidates(pos: Position, out: StepList, movers: Bits, wanted: int) -> int:
    """The steps of some of the side to move, whether or not they expose a king. A royal piece's are always DOUBTFUL."""
    now = pos.now
    side = now.side
    empty = vacant(pos) if wanted & QUIET_STEPS else join(0, 0)
    enemies = men_of(pos, side ^ 1) if wanted & NOISY_STEPS else join(0, 0)
    n = add_pawn_steps(pos, out, 0, read(pos.groups[side + PAWNS]) & movers, wanted)
    pieces = read(pos.groups[side]) & movers
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        doubt = pos.rules.movers[pos.board[origin]].royal * DOUBTFUL
        n = add_piece_steps(pos, out, n, origin, empty, enemies, doubt)
    if now.runner and wanted & NOISY_STEPS:
        n = add_en_passant(pos, out, n)
    if now.castling >> 2 * side & 3 and wanted & QUIET_STEPS and not now.checker:
        n = add_castling(pos, out, n)
    return n
