"""How many legal steps a position has, which is all that perft asks of its last ply."""

from tenfold.movegen.board.bitboard import advanced, only, read
from tenfold.movegen.board.position import men_of, vacant
from tenfold.movegen.board.squares import OPPOSITE
from tenfold.movegen.board.steps import ALL_STEPS, DOUBTFUL, StepList
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.generate.attacks import attacks, pawn_attacks, sight, span, suspects
from tenfold.movegen.generate.castling import add_castling
from tenfold.movegen.generate.check import exposes_king
from tenfold.movegen.generate.en_passant import add_en_passant
from tenfold.movegen.generate.legality import is_legal, shield_from
from tenfold.movegen.generate.moves import move_targets, take_targets
from tenfold.movegen.generate.promotion import add_brink_steps
from tenfold.movegen.jit import Bits, inline, kernel, lowest, population, without_lowest


@kernel
def count_listed(pos: Position, out: StepList) -> int:
    """In any family, by generating them."""
    n = pos.rules.generate(pos, out, ALL_STEPS)
    legal = n
    for index in range(n):
        if out.steps[index] & DOUBTFUL:
            legal -= not pos.rules.is_legal(pos, out.steps[index])
    return legal


@inline
def _targets(pos: Position, origin: int, empty: Bits, enemies: Bits) -> Bits:
    mover = pos.rules.movers[pos.board[origin]]
    seen = sight(pos, origin, mover)
    if not (mover.divergent | mover.far):
        table = pos.rules.targets[pos.board[origin]][origin]
        return (seen & read(table.ride_moves) | read(table.leap_moves)) & (empty | enemies)
    return move_targets(pos, origin, seen) & empty | take_targets(pos, origin, seen) & enemies


@inline
def _count_men(pos: Position, men: Bits, wanted: Bits) -> int:
    """The steps of these men that end on any of `wanted`. None is a king, or a pawn on the brink."""
    side = pos.now.side
    empty, enemies = vacant(pos), men_of(pos, side ^ 1) & wanted
    pawns = read(pos.groups[side + PAWNS]) & men
    ahead = advanced(pawns, side)
    count = population(ahead << 1 & enemies) + population(ahead >> 1 & enemies)
    advances = ahead & empty
    for extra in range(2):
        targets = pawns & read(pos.rules.runways[side][extra])
        for _ in range(2 + extra):
            targets = advanced(targets, side) & empty
        advances |= targets  # no two pawns have one target, since the foremost would block the other
    count += population(advances & wanted)
    pieces = men ^ pawns
    while pieces:
        count += population(_targets(pos, lowest(pieces), empty & wanted, enemies))
        pieces = without_lowest(pieces)
    return count


@inline
def _line_to(pos: Position, king: int, source: int) -> Bits:
    """The squares between the two, and `source` itself."""
    way = span(pos.rules, source, king)
    return read(pos.rules.rays[king][way.direction ^ OPPOSITE][way.between])


@kernel
def _parries(pos: Position, king: int) -> Bits:
    """Where a man takes or blocks every checker."""
    enemy = pos.now.side ^ 1
    parries = read(pos.rules.playable)
    sources = suspects(pos, king, enemy)
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        if attacks(pos, source, king, enemy):
            leaps = span(pos.rules, source, king).leapers >> pos.board[source] & 1
            parries &= only(source) if leaps else _line_to(pos, king, source)
    return parries


@inline
def _count_flights(pos: Position, king: int) -> int:
    enemy = pos.now.side ^ 1
    flights = _targets(pos, king, vacant(pos), men_of(pos, enemy)) & ~pawn_attacks(pos, enemy)
    pieces = read(pos.groups[enemy])
    while pieces and flights:
        source = lowest(pieces)
        pieces = without_lowest(pieces)
        table = pos.rules.targets[pos.board[source]][source]
        flights &= ~read(table.leap_takes)
        if flights & read(table.ride_takes):
            flights &= ~(sight(pos, source, pos.rules.movers[pos.board[source]]) & read(table.ride_takes))
    count = population(flights)
    while flights and pos.now.checker:  # he may have hidden a square from the checker
        count -= exposes_king(pos, king, lowest(flights), lowest(flights))
        flights = without_lowest(flights)
    return count


@inline
def _count_rare(pos: Position, out: StepList, brink: Bits) -> int:
    """Castling, en passant and the steps of the pawns on the `brink`, each of which is tested."""
    now = pos.now
    n = add_brink_steps(pos, out, 0, brink, ALL_STEPS) if brink else 0
    if now.runner:
        n = add_en_passant(pos, out, n)
    if now.castling >> 2 * now.side & 3 and not now.checker:
        n = add_castling(pos, out, n)
    count = 0
    for index in range(n):
        count += is_legal(pos, out.steps[index])
    return count


@kernel
def count_orthodox(pos: Position, out: StepList) -> int:
    """By the rules of chess, from sets of targets: hardly a step is written out."""
    rules = pos.rules
    if rules.hoppers:
        return count_listed(pos, out)
    side = pos.now.side
    king = pos.now.king[side]
    brink = read(pos.groups[side + PAWNS]) & read(rules.brink[side])
    count = _count_flights(pos, king) + _count_rare(pos, out, brink)
    wanted = _parries(pos, king) if pos.now.checker else read(rules.playable)
    free = men_of(pos, side) ^ brink ^ only(king)
    sources = read(rules.stars[king]) & read(pos.groups[side ^ 1])
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        shield = shield_from(pos, source, king)
        if shield and free & only(shield):
            free ^= only(shield)
            count += _count_men(pos, only(shield), wanted & _line_to(pos, king, source))
    return count + _count_men(pos, free, wanted)
