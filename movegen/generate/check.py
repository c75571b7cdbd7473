"""Whether a king is attacked, now or once a man has moved."""

from tenfold.movegen.board.position import flip, pass_turn, royals
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.structs import EMPTY, Position
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.jit import kernel, lowest, without_lowest


@kernel
def exposes_king(pos: Position, origin: int, target: int, captive: int) -> bool:
    """Whether the king is attacked once a man has gone from `origin` to `target`, taking the one on `captive`."""
    side = pos.now.side
    piece = pos.board[origin]
    victim = pos.board[captive]
    if victim:
        flip(pos, captive, EMPTY)
    flip(pos, origin, EMPTY)
    flip(pos, target, piece)
    exposed = attacker(pos, target if origin == pos.now.king[side] else pos.now.king[side], side ^ 1) != NOWHERE
    flip(pos, target, EMPTY)
    flip(pos, origin, piece)
    if victim:
        flip(pos, captive, victim)
    return exposed


@kernel
def find_check(pos: Position) -> int:
    return attacker(pos, pos.now.king[pos.now.side], pos.now.side ^ 1)


@kernel
def check_on_any(pos: Position) -> int:
    """A man that attacks any royal piece of the side to move, or NOWHERE."""
    kings = royals(pos, pos.now.side)
    while kings:
        checker = attacker(pos, lowest(kings), pos.now.side ^ 1)
        if checker:
            return checker
        kings = without_lowest(kings)
    return NOWHERE


@kernel
def admit(pos: Position) -> bool:
    """The side that has just moved is not in check."""
    pass_turn(pos)
    exposed = pos.rules.find_check(pos) != NOWHERE
    pass_turn(pos)
    pos.now.checker = pos.rules.find_check(pos)
    return not exposed or pos.now.midturn != 0
