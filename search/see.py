"""Static exchange evaluation.

Attackers are looked up afresh after each capture, on a board from which the earlier ones have been lifted. So riders
behind one another, hoppers that gain or lose a screen, and pieces that take otherwise than they move all count rightly.
"""

from tenfold.eval.state import Weights
from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import flip, men_of
from tenfold.movegen.board.squares import NOWHERE, forward
from tenfold.movegen.board.steps import (
    DROP,
    LONG,
    MANNER,
    PLAIN,
    PROMOTE,
    more_victims,
    origin_of,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import EMPTY, PAWNS, POWER, Position
from tenfold.movegen.generate.attacks import far_attackers, petrified, queen_sight, span
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, without_lowest
from tenfold.search import parameters

_ROYAL_WORTH = 20_000
_NO_ATTACKER = 1 << 40


@inline
def _worth(pos: Position, weights: Weights, piece: int) -> int:
    return _ROYAL_WORTH if pos.rules.movers[piece].royal else weights.pieces[piece].worth


@inline
def gain(pos: Position, weights: Weights, step: int) -> int:
    """The material that a move wins at once."""
    before = pos.board[origin_of(step)] if origin_of(step) else piece_of(step)
    change = weights.pieces[piece_of(step)].worth - weights.pieces[before].worth
    return weights.pieces[victim_of(step)].worth + more_victims(step) * parameters.FURTHER_VICTIM + change


@inline
def _bid(pos: Position, weights: Weights, source: int) -> int:
    return _worth(pos, weights, pos.board[source]) << 7 | source if source else _NO_ATTACKER


@inline
def _pawn_attacker(pos: Position, square: int, colour: int, stones: Bits) -> int:
    for source in range(square - forward(colour) - 1, square - forward(colour) + 2, 2):
        if pos.rules.movers[pos.board[source]].group == colour + PAWNS and not stones & only(source):
            return source
    return NOWHERE


@inline
def _cheapest_attacker(pos: Position, weights: Weights, square: int, colour: int, stones: Bits) -> int:
    pawn = _pawn_attacker(pos, square, colour, stones)
    if pawn:
        return pawn
    best = _NO_ATTACKER
    seen = queen_sight(pos, square)
    sources = (seen | read(pos.rules.leap_sources[colour][square])) & men_of(pos, colour) & ~stones
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        way = span(pos.rules, source, square)
        takers = way.leapers | (way.riders if seen & only(source) else 0)
        best = min(best, _bid(pos, weights, source) if takers >> pos.board[source] & 1 else _NO_ATTACKER)
    if pos.rules.hoppers:
        sources = far_attackers(pos, square, colour) & ~stones
        while sources:
            best = min(best, _bid(pos, weights, lowest(sources)))
            sources = without_lowest(sources)
    return best & 127


@kernel
def _stones_after(pos: Position, step: int) -> Bits:
    """The men that a gaze keeps out of the exchange. It is not followed as that goes on."""
    side = pos.now.side
    if pos.rules.movers[piece_of(step)].mark == POWER:
        return petrified(pos, side) | queen_sight(pos, target_of(step)) & men_of(pos, side ^ 1)
    return petrified(pos, side) | petrified(pos, side ^ 1)


@kernel
def see_ge(pos: Position, weights: Weights, step: int, threshold: int) -> bool:
    """Whether the exchange that a move begins on its target nets `threshold` centipawns. Pins are ignored."""
    balance = gain(pos, weights, step) - threshold
    manner = step & MANNER
    if balance < 0 or not (manner == PLAIN or manner == LONG or manner == PROMOTE or manner == DROP):
        return balance >= 0
    # From here `balance` is what the side that took last would lack if its man were taken in turn.
    balance = weights.pieces[piece_of(step)].worth - balance
    immune = not (pos.rules.prey[pos.now.side ^ 1] >> piece_of(step) & 1)
    if balance <= 0 or immune:
        return True
    target = target_of(step)
    stones = _stones_after(pos, step) if pos.rules.petrifies else join(0, 0)
    guard = _pawn_attacker(pos, target, pos.now.side ^ 1, stones)
    if guard and weights.pieces[pos.board[guard]].worth < balance:  # the commonest case, settled with no man lifted
        return False
    lifted = pos.scratch.steps
    count = 0
    colour = pos.now.side
    source = origin_of(step)
    wins = True
    while True:
        if source:  # a drop has none
            lifted[count] = pos.board[source] << 7 | source
            count += 1
            flip(pos, source, EMPTY)
        colour ^= 1
        source = _cheapest_attacker(pos, weights, target, colour, stones)
        if source == NOWHERE:
            break
        wins = not wins
        balance = _worth(pos, weights, pos.board[source]) - balance
        if balance < wins:
            break
    for index in range(count):
        flip(pos, lifted[index] & 127, lifted[index] >> 7)
    return wins
