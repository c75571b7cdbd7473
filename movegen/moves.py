"""The steps that pieces have by their tables, whatever becomes of a king.

Each function appends to `out` from index `n`, and returns the new length. `flags` goes into every step.
"""

from tenfold.movegen.attacks import first_stop, free_run
from tenfold.movegen.jit import inline, kernel, trailing_zeros
from tenfold.movegen.records import EMPTY, LEAP_MOVES, LEAP_TAKES, MUST_PROMOTE, PAWNS, WALL, Position
from tenfold.movegen.squares import MAX_SIDE, OPPOSITE, forward
from tenfold.movegen.steps import (
    DOUBTFUL,
    EN_PASSANT,
    LONG,
    NOISY,
    NOISY_STEPS,
    PIECE_SHIFT,
    PROMOTE,
    QUIET_STEPS,
    TARGET_SHIFT,
    StepList,
    pack,
)


@inline
def add_run(out: StepList, n: int, step: int, offset: int, length: int) -> int:
    """Add `length` steps like `step`, each with its target `offset` further on."""
    stride = offset << TARGET_SHIFT
    # Writing the longest run and keeping only a part of it costs less than a loop of unforeseeable length.
    for index in range(MAX_SIDE - 1):
        out.steps[n + index] = step + (index + 1) * stride
    return n + length


@kernel
def _add_hops(pos: Position, out: StepList, n: int, origin: int, wanted: int, flags: int) -> int:
    rules = pos.rules
    piece = pos.board[origin]
    mover = rules.movers[piece]
    directions = mover.hop_directions
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        screen = first_stop(pos, origin, direction)
        if pos.board[screen] == WALL:
            continue
        run = free_run(pos, screen, direction)
        offset = rules.offsets[direction]
        if wanted & QUIET_STEPS:
            n = add_run(out, n, pack(origin, screen, piece, EMPTY) | flags, offset, min(run, mover.hop_move[direction]))
        target = screen + (run + 1) * offset
        if wanted & NOISY_STEPS and run < mover.hop_take[direction] and rules.prey[piece & 1] >> pos.board[target] & 1:
            out.steps[n] = pack(origin, target, piece, pos.board[target]) | flags | NOISY
            n += 1
    return n


@inline
def add_moves(pos: Position, out: StepList, n: int, origin: int, flags: int) -> int:
    """An officer's steps to vacant squares."""
    rules = pos.rules
    piece = pos.board[origin]
    mover = rules.movers[piece]
    step = pack(origin, origin, piece, EMPTY) | flags
    directions = mover.move_directions
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        length = min(free_run(pos, origin, direction), mover.move[direction])
        n = add_run(out, n, step, rules.offsets[direction], length)
    if mover.can_leap:
        leaps = rules.leaps[piece][origin]
        index = 0
        while leaps[index]:
            target = leaps[index] & 127
            out.steps[n] = pack(origin, target, piece, EMPTY) | flags
            n += (pos.board[target] == EMPTY) & (leaps[index] & LEAP_MOVES != 0)
            index += 1
    if mover.hop_directions:
        n = _add_hops(pos, out, n, origin, QUIET_STEPS, flags)
    return n


@inline
def add_takes(pos: Position, out: StepList, n: int, origin: int, flags: int) -> int:
    """An officer's captures."""
    rules = pos.rules
    piece = pos.board[origin]
    mover = rules.movers[piece]
    prey = rules.prey[piece & 1]
    directions = mover.take_directions
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        run = free_run(pos, origin, direction)
        target = origin + (run + 1) * rules.offsets[direction]
        victim = pos.board[target]
        out.steps[n] = pack(origin, target, piece, victim) | flags | NOISY
        n += prey >> victim & (run < mover.take[direction])
    if mover.can_leap:
        leaps = rules.leaps[piece][origin]
        index = 0
        while leaps[index]:
            target = leaps[index] & 127
            victim = pos.board[target]
            out.steps[n] = pack(origin, target, piece, victim) | flags | NOISY
            n += prey >> victim & (leaps[index] & LEAP_TAKES != 0)
            index += 1
    if mover.hop_directions:
        n = _add_hops(pos, out, n, origin, NOISY_STEPS, flags)
    return n


@kernel
def _add_arrivals(pos: Position, out: StepList, n: int, origin: int, target: int, wanted: int, flags: int) -> int:
    """A pawn's ways to enter a square near the far side. Of its promotions only the strongest counts as noisy."""
    rules = pos.rules
    pawn = pos.board[origin]
    victim = pos.board[target]
    zone = rules.zone[pawn & 1][target]
    step = pack(origin, target, EMPTY, victim) | flags
    choices = rules.promotions[pawn & 1]
    sort = NOISY_STEPS
    index = 0
    while zone and choices[index]:
        piece = choices[index]
        index += 1
        if pos.count[piece] < rules.movers[piece].promotion_limit:
            if wanted & sort:
                out.steps[n] = step | piece << PIECE_SHIFT | PROMOTE | (NOISY if sort == NOISY_STEPS else 0)
                n += 1
            sort = QUIET_STEPS
    if zone != MUST_PROMOTE and wanted & (NOISY_STEPS if victim else QUIET_STEPS):
        out.steps[n] = step | pawn << PIECE_SHIFT | (NOISY if victim else 0)
        n += 1
    return n


@inline
def add_pawn_steps(pos: Position, out: StepList, n: int, origin: int, wanted: int, flags: int) -> int:
    """All of a pawn's steps but en passant."""
    rules = pos.rules
    pawn = pos.board[origin]
    colour = pawn & 1
    offset = forward(colour)
    ahead = origin + offset
    prey = rules.prey[colour]
    if rules.zone[colour][ahead]:
        for target in range(ahead - 1, ahead + 2):
            if (pos.board[target] == EMPTY) if target == ahead else (prey >> pos.board[target] & 1 != 0):
                n = _add_arrivals(pos, out, n, origin, target, wanted, flags)
        return n
    if wanted & NOISY_STEPS:
        for target in range(ahead - 1, ahead + 2, 2):
            victim = pos.board[target]
            out.steps[n] = pack(origin, target, pawn, victim) | flags | NOISY
            n += prey >> victim & 1
    if wanted & QUIET_STEPS:
        step = pack(origin, ahead, pawn, EMPTY) | flags
        out.steps[n] = step
        out.steps[n + 1] = step + (offset << TARGET_SHIFT) | LONG
        out.steps[n + 2] = step + (2 * offset << TARGET_SHIFT) | LONG
        n += min(free_run(pos, origin, colour * OPPOSITE), rules.pawn_run[colour][origin])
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
