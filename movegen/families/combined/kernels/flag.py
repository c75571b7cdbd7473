"""Goal squares, which a side wins by reaching."""

from tenfold.movegen.board.bitboard import holds, read
from tenfold.movegen.board.position import allowed, among, men_of, vacant
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.steps import ALL_STEPS, piece_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, WIN
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.jit import inline, kernel, lowest, population, without_lowest

MUST_ANSWER = 2  # a bit of `State.forced`: the enemy stands on his goal, and wins unless this step prevents it


@inline
def arrives(pos: Position, step: int) -> bool:
    rule = pos.rules.combined.flag
    return rule.pieces[pos.now.side] >> piece_of(step) & holds(rule.regions[pos.now.side], target_of(step)) != 0


@kernel
def has_flag(pos: Position, colour: int) -> bool:
    rule = pos.rules.combined.flag
    region = read(rule.regions[colour])
    men = among(pos, region & men_of(pos, colour), rule.pieces[colour])
    count = population(men)
    if count == 0 or not (count >= rule.count or (rule.blocked_win and not region & vacant(pos))):
        return False
    must_be_safe = rule.safe and count == rule.count and not (rule.extra_move and colour == pos.now.side)
    while men and must_be_safe:
        if attacker(pos, lowest(men), colour ^ 1):
            return False
        men = without_lowest(men)
    return True


@kernel
def _can_arrive(pos: Position) -> bool:
    for index in range(pos.rules.generate(pos, pos.scratch, ALL_STEPS)):
        if arrives(pos, pos.scratch.steps[index]) and allowed(pos, pos.scratch.steps[index]):
            return True
    return False


@kernel
def flag_verdict(pos: Position) -> int:
    """With an extra move, a side wins if it is still there on its next turn. Black's king draws by arriving next."""
    rule = pos.rules.combined.flag
    side = pos.now.side
    if (rule.extra_move or rule.safe) and has_flag(pos, side):
        may_tie = (side == WHITE and rule.is_king[BLACK] != 0) if rule.extra_move else True
        return DRAW if may_tie and has_flag(pos, side ^ 1) else WIN
    if (not rule.extra_move or rule.safe or rule.is_king[side]) and has_flag(pos, side ^ 1):
        may_follow = rule.extra_move and rule.is_king[side] and side == BLACK and not pos.now.checker
        return ONGOING if may_follow and _can_arrive(pos) else LOSS
    return ONGOING
