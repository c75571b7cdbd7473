"""The steps that pieces have by their tables, whatever becomes of a king.

Each function appends to `out` from index `n`, and returns the new length.
"""

from tenfold.movegen.attacks import first_stop, free_run, gated_targets, pawn_attacks, sight
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest
from tenfold.movegen.position import men_of, vacant
from tenfold.movegen.records import EMPTY, MUST_PROMOTE, PAWNS, PROMOTE_IF_ABLE, WALL, Position
from tenfold.movegen.sets import advanced, holds, read
from tenfold.movegen.squares import WIDTH, forward
from tenfold.movegen.steps import (
    DOUBTFUL,
    EN_PASSANT,
    LONG,
    NOISY,
    NOISY_STEPS,
    PIECE_SHIFT,
    PLAIN,
    PROMOTE,
    QUIET_STEPS,
    TARGET_SHIFT,
    VICTIM_SHIFT,
    StepList,
    pack,
)


@kernel
def _far_targets(pos: Position, origin: int, taking: bool) -> Bits:
    mover = pos.rules.movers[pos.board[origin]]
    targets = gated_targets(pos, origin, taking) if mover.gated else join(0, 0)
    directions = mover.hop_directions
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        screen = first_stop(pos, origin, direction)
        reach = mover.hop_take[direction] if taking else mover.hop_move[direction]
        if reach and pos.board[screen] != WALL:
            targets |= read(pos.rules.rays[screen][direction][min(free_run(pos, screen, direction), reach - 1)])
    return targets


@inline
def move_targets(pos: Position, origin: int, seen: Bits) -> Bits:
    """The squares to which an officer could move if they were vacant. `seen` is its `sight`."""
    piece = pos.board[origin]
    table = pos.rules.targets[piece][origin]
    targets = seen & read(table.ride_moves) | read(table.leap_moves)
    return targets | _far_targets(pos, origin, False) if pos.rules.movers[piece].far else targets


@inline
def take_targets(pos: Position, origin: int, seen: Bits) -> Bits:
    """The squares that an officer attacks."""
    piece = pos.board[origin]
    table = pos.rules.targets[piece][origin]
    targets = seen & read(table.ride_takes) | read(table.leap_takes)
    return targets | _far_targets(pos, origin, True) if pos.rules.movers[piece].far else targets


@kernel
def attack_map(pos: Position, colour: int, officers: Bits) -> Bits:
    """The squares that a side attacks with its pawns and these officers."""
    attacked = pawn_attacks(pos, colour)
    while officers:
        origin = lowest(officers)
        officers = without_lowest(officers)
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
def add_officer_steps(pos: Position, out: StepList, n: int, origin: int, empty: Bits, enemies: Bits, flags: int) -> int:
    """An officer's moves to any of `empty`, and its captures of any of `enemies`."""
    piece = pos.board[origin]
    seen = sight(pos, origin, pos.rules.movers[piece])
    step = pack(origin, 0, piece, EMPTY) | flags
    targets = take_targets(pos, origin, seen) & enemies
    while targets:
        victim = pos.board[lowest(targets)]
        out.steps[n] = step | lowest(targets) << TARGET_SHIFT | victim << VICTIM_SHIFT | NOISY
        n += pos.rules.prey[piece & 1] >> victim & 1
        targets = without_lowest(targets)
    return add_each(out, n, step, move_targets(pos, origin, seen) & empty) if empty else n


@kernel
def add_arrivals(pos: Position, out: StepList, n: int, origin: int, target: int, wanted: int) -> int:
    """A pawn's ways to enter a square near the far side. Of its promotions only the strongest counts as noisy."""
    rules = pos.rules
    pawn = pos.board[origin]
    victim = pos.board[target]
    zone = rules.zone[pawn & 1][target]
    step = pack(origin, target, EMPTY, victim)
    choices = rules.promotions[pawn & 1]
    sort = NOISY_STEPS
    index = 0
    while zone and choices[index]:
        piece = choices[index]
        index += 1
        mover = rules.movers[piece]
        if pos.count[piece] < mover.promotion_limit and mover.mark & rules.movers[pawn].mark == rules.movers[pawn].mark:
            if wanted & sort:
                out.steps[n] = step | piece << PIECE_SHIFT | PROMOTE | (NOISY if sort == NOISY_STEPS else 0)
                n += 1
            sort = QUIET_STEPS
    stays = zone != MUST_PROMOTE and not (zone == PROMOTE_IF_ABLE and sort == QUIET_STEPS)
    if stays and wanted & (NOISY_STEPS if victim else QUIET_STEPS):
        out.steps[n] = step | pawn << PIECE_SHIFT | (NOISY if victim else LONG * (abs(target - origin) > WIDTH))
        n += 1
    return n


@kernel
def _add_brink_steps(pos: Position, out: StepList, n: int, pawns: Bits, wanted: int) -> int:
    side = pos.now.side
    while pawns:
        origin = lowest(pawns)
        pawns = without_lowest(pawns)
        ahead = origin + forward(side)
        for target in range(ahead - 1, ahead + 2):
            if (
                (pos.board[target] == EMPTY)
                if target == ahead
                else (pos.rules.prey[side] >> pos.board[target] & 1 != 0)
            ):
                n = add_arrivals(pos, out, n, origin, target, wanted)
        for extra in range(2):
            if pos.board[ahead] != EMPTY:
                break
            ahead += forward(side)
            if pos.board[ahead] == EMPTY and holds(pos.rules.runways[side][extra], origin):
                n = add_arrivals(pos, out, n, origin, ahead, wanted)
    return n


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
        n = _add_brink_steps(pos, out, n, brink, wanted)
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
def add_en_passant(pos: Position, out: StepList, n: int) -> int:
    now = pos.now
    offset = forward(now.side)
    for behind in range(2):
        if now.passed >> behind & 1:
            target = now.runner + (behind + 1) * offset
            for origin in range(target - offset - 1, target - offset + 2, 2):
                pawn = pos.board[origin]
                if pos.rules.movers[pawn].group == now.side + PAWNS:
                    out.steps[n] = pack(origin, target, pawn, pos.board[now.runner]) | EN_PASSANT | NOISY | DOUBTFUL
                    n += 1
    return n


@kernel
def add_plain_moves(pos: Position, out: StepList, n: int, men: Bits, empty: Bits) -> int:
    """The moves of `men` to any of `empty`, by their tables alone: a pawn has no long step and no promotion."""
    while men:
        n = add_officer_steps(pos, out, n, lowest(men), empty, join(0, 0), 0)
        men = without_lowest(men)
    return n


@inline
def arriving_as(step: int, piece: int) -> int:
    return step & ~(31 << PIECE_SHIFT) | piece << PIECE_SHIFT
