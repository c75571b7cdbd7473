"""Where pieces may go. `attacks.attacker` knows where they may attack."""

from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.squares import forward
from tenfold.movegen.board.steps import CASTLE, EN_PASSANT, MANNER, PROMOTE, origin_of, target_of, victim_of
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.jit import inline


@inline
def stays_within(pos: Position, step: int) -> bool:
    """For a move, and not a drop. A true pawn's long step may not even cross a square that is barred to it."""
    rules = pos.rules
    piece = pos.board[origin_of(step)]
    is_pawn = rules.movers[piece].group >= PAWNS
    if step & MANNER == CASTLE or (step & MANNER == EN_PASSANT and is_pawn):
        return True
    ahead = forward(piece & 1)
    for crossed in range(origin_of(step) + ahead, target_of(step), ahead):
        if is_pawn and not victim_of(step) and not holds(rules.regions[piece], crossed):
            return False
    may_stop = step & MANNER == PROMOTE or step & MANNER == EN_PASSANT
    return holds(rules.regions[piece] if may_stop else rules.combined.confinement.landings[piece], target_of(step)) != 0
