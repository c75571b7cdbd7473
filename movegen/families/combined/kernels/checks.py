"""Checks that are counted, or forbidden."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.steps import CASTLE, MANNER, piece_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import attacker, sight
from tenfold.movegen.generate.moves import take_targets
from tenfold.movegen.jit import inline, kernel


@kernel
def has_checked(pos: Position, step: int) -> bool:
    """For a step just made. As in Fairy-Stockfish, it counts even if the king is outside the moved man's region."""
    colour = piece_of(step) & 1
    king = pos.now.king[colour ^ 1]
    if king and pos.rules.combined.confinement.on and step & MANNER != CASTLE:
        seen = sight(pos, target_of(step), pos.rules.movers[piece_of(step)])
        if take_targets(pos, target_of(step), seen) & only(king):
            return True
    return attacker(pos, king, colour) != 0


@inline
def set_checks(pos: Position, colour: int, left: int) -> None:
    keys = pos.rules.combined.checks.keys[colour]
    pos.now.key ^= keys[pos.now.checks[colour]] ^ keys[left]
    pos.now.checks[colour] = left
