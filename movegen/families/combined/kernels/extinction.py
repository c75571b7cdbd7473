"""Losing the last men of a kind, and the pseudo-royal pieces that the rules keep from being lost."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.position import among, in_hand, men_of, tally
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import CASTLE, DROP, MANNER, PROMOTE, origin_of, piece_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import ONGOING
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.generate.castling import castling_of
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest


@inline
def survivors(pos: Position, pieces: int) -> int:
    """On the board and in hand."""
    total = tally(pos, pieces)
    while pieces and pos.now.extra:
        total += in_hand(pos, trailing_zeros(pieces))
        pieces &= pieces - 1
    return total


@kernel
def is_extinct(pos: Position, colour: int) -> bool:
    rule = pos.rules.combined.extinction
    needed = rule.enemies + (rule.claim != 0 and colour == pos.now.side)
    for index in range(rule.type_count):
        if survivors(pos, rule.types[colour][index]) <= rule.left:
            if survivors(pos, rule.types[colour ^ 1][index]) >= needed:
                return True
    return False


@inline
def extinction_verdict(pos: Position) -> int:
    verdict = pos.rules.combined.extinction.verdict
    return -verdict if is_extinct(pos, pos.now.side ^ 1) else verdict if is_extinct(pos, pos.now.side) else ONGOING


@kernel
def pseudo_royals(pos: Position, colour: int) -> Bits:
    """The men of whom one more would be too many to lose."""
    rule = pos.rules.combined.extinction
    pieces = 0
    for index in range(rule.type_count):
        pieces |= rule.types[colour][index] if tally(pos, rule.types[colour][index]) <= rule.left + 1 else 0
    return among(pos, men_of(pos, colour), pieces)


@kernel
def pseudo_royals_after(pos: Position, step: int) -> Bits:
    """Those that a step must leave safe. Like Fairy-Stockfish, it counts a side's men before the step."""
    rule = pos.rules.combined.extinction
    royals = pseudo_royals(pos, pos.now.side)
    arrival = only(castling_of(pos, step).king_to if step & MANNER == CASTLE else target_of(step))
    if royals & only(origin_of(step)):
        royals = royals ^ only(origin_of(step)) | arrival
    is_chosen = (
        step & MANNER == PROMOTE and piece_of(step) != pos.rules.combined.promotion.forms[pos.board[origin_of(step)]]
    )
    if not (rule.named >> piece_of(step) & 1 and (is_chosen or step & MANNER == DROP)):
        return royals
    alike = pos.rules.movers[piece_of(step)].alike
    if is_chosen and tally(pos, alike) > rule.left:
        return royals & ~among(pos, men_of(pos, pos.now.side), alike)
    return royals | arrival


@kernel
def pseudo_check(pos: Position, royals: Bits) -> int:
    """A man that attacks any of these, or in a duple check one that attacks the last of the side's candidates."""
    rule = pos.rules.combined.extinction
    enemy = pos.now.side ^ 1
    checker = NOWHERE
    while royals and not checker:
        checker = attacker(pos, lowest(royals), enemy)
        royals = without_lowest(royals)
    men = among(pos, men_of(pos, pos.now.side), rule.named) if rule.duple_check and not checker else join(0, 0)
    while men:
        checker = attacker(pos, lowest(men), enemy)
        men = without_lowest(men) if checker else join(0, 0)
    return checker
