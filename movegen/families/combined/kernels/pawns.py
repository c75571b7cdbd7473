"""Pawns of other kinds: their first moves, en passant along any line, and the halfmove clock."""

from tenfold.movegen.board.bitboard import holds, only, read
from tenfold.movegen.board.position import allowed, among, men_of, vacant
from tenfold.movegen.board.squares import NO_DIRECTION, NOWHERE
from tenfold.movegen.board.steps import (
    DOUBTFUL,
    EN_PASSANT,
    LONG,
    NOISY,
    StepList,
    origin_of,
    pack,
    piece_of,
    target_of,
)
from tenfold.movegen.board.structs import EMPTY, Position
from tenfold.movegen.generate.attacks import leap_targets, sight, span
from tenfold.movegen.generate.moves import add_each, move_targets, take_targets
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, without_lowest


@kernel
def add_first_moves(pos: Position, out: StepList, n: int) -> int:
    side = pos.now.side
    men = read(pos.groups[side]) & read(pos.rules.runways[side][0])
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        mover = pos.rules.movers[pos.board[origin]]
        if mover.first_gated:
            targets = leap_targets(pos, origin, mover.gated, mover.gated + mover.first_gated, False) & vacant(pos)
            targets &= ~move_targets(pos, origin, sight(pos, origin, mover))
            flags = DOUBTFUL if mover.royal else LONG
            n = add_each(out, n, pack(origin, 0, pos.board[origin], EMPTY) | flags, targets)
    return n


@kernel
def trail(pos: Position) -> Bits:
    """The squares on which the runner may be taken."""
    now = pos.now
    if not now.runner:
        return join(0, 0)
    way = span(pos.rules, now.runner, now.trail)
    return (
        read(pos.rules.rays[now.runner][way.direction][way.between]) & read(pos.rules.passable[now.side]) & vacant(pos)
    )


@kernel
def add_en_passant(pos: Position, out: StepList, n: int) -> int:
    """A man takes so only on a square to which he could not simply move."""
    rules = pos.rules
    passed = trail(pos)
    men = among(pos, men_of(pos, pos.now.side), rules.combined.pawns.passers)
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        seen = sight(pos, origin, rules.movers[piece])
        targets = passed & take_targets(pos, origin, seen) & ~move_targets(pos, origin, seen)
        n = add_each(out, n, pack(origin, 0, piece, pos.board[pos.now.runner]) | EN_PASSANT | NOISY | DOUBTFUL, targets)
    return n


@kernel
def offer_en_passant(pos: Position, runner: int, furthest: int) -> None:
    """Only a legal capture changes the key."""
    now = pos.now
    now.runner = runner
    now.trail = furthest
    captures = add_en_passant(pos, pos.scratch, 0)
    now.runner = runner if captures else NOWHERE
    for index in range(captures):
        if allowed(pos, pos.scratch.steps[index]):
            now.passed_key = pos.rules.passed_keys[furthest] ^ pos.rules.passed_keys[runner] >> 1
    now.key ^= now.passed_key


@inline
def note_run(pos: Position, step: int) -> None:
    """After the turn has passed, open a LONG step to en passant."""
    way = span(pos.rules, origin_of(step), target_of(step))
    if way.direction != NO_DIRECTION and way.between:
        offer_en_passant(pos, target_of(step), origin_of(step) + pos.rules.offsets[way.direction])


@inline
def is_progress(pos: Position, step: int) -> bool:
    """Whether a plain move resets the halfmove clock."""
    back = pos.rules.targets[piece_of(step)][target_of(step)]
    returns = holds(back.leap_moves, origin_of(step)) or holds(back.ride_moves, origin_of(step))
    if pos.rules.movers[piece_of(step)].far:
        returns |= bool(move_targets(pos, target_of(step), join(0, 0)) & only(origin_of(step)))
    return pos.rules.combined.pawns.irreversible >> piece_of(step) & 1 != 0 and not returns
