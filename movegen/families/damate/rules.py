"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import begin_step, men_of, pass_turn, remove, set_extra, set_midturn, shift, vacant
from tenfold.movegen.board.squares import NO_DIRECTION, NOWHERE
from tenfold.movegen.board.steps import (
    DECIDES,
    NOISY,
    NOISY_STEPS,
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
from tenfold.movegen.generate.attacks import first_stop, free_run, sight, span
from tenfold.movegen.generate.moves import add_each, add_plain_moves, arriving_as, take_targets
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, without_lowest

# `State.extra` is the square of the man that must take again, while a turn goes on.


@inline
def _line_of_jump(pos: Position, origin: int, square: int) -> int:
    """The direction in which a man jumps toward a square, or NO_DIRECTION if it does so by a leap."""
    direction = span(pos.rules, origin, square).direction
    return (
        direction if direction != NO_DIRECTION and pos.rules.movers[pos.board[origin]].take[direction] else NO_DIRECTION
    )


@inline
def _landings(pos: Position, origin: int, victim: int) -> Bits:
    """The vacant squares on which a man can land behind one that it attacks."""
    rules = pos.rules
    direction = _line_of_jump(pos, origin, victim)
    if direction != NO_DIRECTION:
        run = min(free_run(pos, victim, direction), rules.movers[pos.board[origin]].take[direction])
        return read(rules.rays[victim][direction][run - 1]) if run else join(0, 0)
    file = 2 * rules.squares[victim].file - rules.squares[origin].file
    rank = 2 * rules.squares[victim].rank - rules.squares[origin].rank
    inside = 0 <= file < rules.files and 0 <= rank < rules.ranks
    return only(2 * victim - origin) if inside and pos.board[2 * victim - origin] == EMPTY else join(0, 0)


@inline
def _attacked_enemies(pos: Position, origin: int) -> Bits:
    piece = pos.board[origin]
    return take_targets(pos, origin, sight(pos, origin, pos.rules.movers[piece])) & men_of(pos, piece & 1 ^ 1)


@kernel
def can_take(pos: Position, men: Bits) -> bool:
    while men:
        victims = _attacked_enemies(pos, lowest(men))
        while victims:
            if _landings(pos, lowest(men), lowest(victims)):
                return True
            victims = without_lowest(victims)
        men = without_lowest(men)
    return False


@kernel
def _add_jumps(pos: Position, out: StepList, men: Bits) -> int:
    n = 0
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        victims = _attacked_enemies(pos, origin)
        while victims:
            victim = pos.board[lowest(victims)]
            step = pack(origin, 0, pos.board[origin], victim) | (DECIDES if pos.rules.movers[victim].royal else NOISY)
            n = add_each(out, n, step, _landings(pos, origin, lowest(victims)))
            victims = without_lowest(victims)
    return n


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    rules = pos.rules
    if now.over:
        return 0
    if now.forced:
        n = (
            _add_jumps(pos, out, only(now.extra) if now.midturn else men_of(pos, now.side))
            if wanted & NOISY_STEPS
            else 0
        )
    else:
        men = (
            men_of(pos, now.side)
            if wanted & QUIET_STEPS
            else read(pos.groups[now.side + PAWNS]) & read(rules.brink[now.side])
        )
        n = add_plain_moves(pos, out, 0, men, vacant(pos))
    kept = 0
    for index in range(n):
        step = out.steps[index]
        mover = rules.movers[piece_of(step)]
        if mover.group >= PAWNS and rules.zone[now.side][target_of(step)]:
            step = arriving_as(step, mover.becomes) | NOISY
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def make(pos: Position, step: int) -> None:
    now = pos.now
    origin = origin_of(step)
    target = target_of(step)
    piece = pos.board[origin]
    begin_step(pos)
    if victim_of(step) or pos.rules.movers[piece].group >= PAWNS:
        now.clock = 0
    if victim_of(step):
        direction = _line_of_jump(pos, origin, target)
        remove(pos, origin + target >> 1 if direction == NO_DIRECTION else first_stop(pos, origin, direction))
    shift(pos, origin, target, piece_of(step))
    now.over = pos.rules.movers[victim_of(step)].royal
    again = victim_of(step) != EMPTY and not now.over and piece == piece_of(step) and can_take(pos, only(target))
    set_midturn(pos, again)
    set_extra(pos, target if again else NOWHERE)
    if not again:
        pass_turn(pos)
    now.forced = again or can_take(pos, men_of(pos, now.side))


@kernel
def admit(pos: Position) -> bool:
    pos.now.forced = can_take(pos, men_of(pos, pos.now.side))
    return True
