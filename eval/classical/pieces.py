"""What the pieces attack, and the danger that this puts a king in. Each term gives a pair for `colour`."""

from tenfold.eval.classical.terms import distance
from tenfold.eval.state import Evaluator, PawnEntry, end_of, middle_of, pair
from tenfold.movegen.board.bitboard import advanced, holds, include_if, only, read, write
from tenfold.movegen.board.position import in_hand, men_of, vacant
from tenfold.movegen.board.structs import PAWNS
from tenfold.movegen.generate.attacks import pawn_attacks, queen_sight, sight
from tenfold.movegen.generate.moves import move_targets, take_targets
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population, without_lowest

_MAX_DANGER = 800
_DANGER_SHIFT = 9  # from its square to centipawns
_LESS_WORTH = 70  # centipawns, by which a man is the lesser of two

# Counts are taken from these, so that a piece's material alone is near its whole value.
_USUAL_PAWNS = 6
_USUAL_DISTANCE = 3  # from its own king; twice that from the enemy's


@inline
def _placement(ev: Evaluator, entry: PawnEntry, colour: int, origin: int) -> int:
    """The terms of one piece that do not depend on what it attacks."""
    pos = ev.pos
    piece = pos.board[origin]
    own = ev.weights.pieces[piece]
    cell = pos.rules.squares[origin]
    pawns = read(pos.groups[colour + PAWNS])
    if own.diagonal:
        surplus = (
            population(pawns & read(ev.weights.square_colours[holds(ev.weights.square_colours[1], origin)]))
            - _USUAL_PAWNS // 2
        )
    else:
        surplus = pos.size[colour + PAWNS] - _USUAL_PAWNS
    score = own.open_file * entry.openness[colour][cell.file + 1] + own.twins * (pos.count[piece] == 2)
    if ev.kings[colour]:
        score += own.from_own_king * (distance(pos, origin, ev.kings[colour]) - _USUAL_DISTANCE)
    if ev.kings[colour ^ 1]:
        score += own.from_enemy_king * (distance(pos, origin, ev.kings[colour ^ 1]) - 2 * _USUAL_DISTANCE)
    return score + own.per_pawn * surplus + own.per_rival * (pos.size[colour ^ 1] - pos.size[colour])


@kernel
def evaluate_pieces(ev: Evaluator, entry: PawnEntry, colour: int, zone: Bits) -> int:
    """Mobility, threats and placing. It also fills in the side's Attacks, with the enemy's `zone`, and its material."""
    pos = ev.pos
    rules = pos.rules
    side = ev.sides[colour]
    king = ev.kings[colour ^ 1]
    kings_sight = queen_sight(pos, king) if king else join(0, 0)
    safe = vacant(pos) & ~pawn_attacks(pos, colour ^ 1)
    prey = men_of(pos, colour ^ 1)
    covered = pawn_attacks(pos, colour)
    twice = join(0, 0)
    score = 0
    material = 0
    menace = 0
    side.attacker_count = 0
    side.check_count = 0
    side.drop_checks = 0
    side.contact_drops = 0
    write(side.betters, covered & read(pos.groups[colour ^ 1]))
    men = read(pos.groups[colour]) & ~(only(ev.kings[colour]) | read(ev.idle))
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        own = ev.weights.pieces[piece]
        seen = sight(pos, origin, rules.movers[piece])
        attacked = take_targets(pos, origin, seen)
        reached = (move_targets(pos, origin, seen) if rules.movers[piece].divergent else attacked) & safe
        score += own.mobility[population(reached)] + _placement(ev, entry, colour, origin)
        material += own.force
        twice |= covered & attacked
        covered |= attacked
        in_zone = population(attacked & zone)
        menace += own.menace * (in_zone + (in_zone > 0))
        side.attackers[side.attacker_count] = piece
        side.zone_squares[side.attacker_count] = in_zone
        side.attacker_count += in_zone > 0
        attacked &= prey
        twin = rules.targets[piece ^ 1][king]  # it faces the other way, so attacks whence `piece` would
        checks = (reached | attacked) & (kings_sight & read(twin.ride_takes) | read(twin.leap_takes))
        write(side.checks[side.check_count], checks)
        side.checkers[side.check_count] = piece
        side.check_count += bool(checks)
        while attacked:
            victim = pos.board[lowest(attacked)]
            score += own.threats[victim]
            include_if(side.betters, lowest(attacked), ev.weights.pieces[victim].worth > own.worth + _LESS_WORTH)
            attacked = without_lowest(attacked)
    write(side.covered, covered)
    write(side.twice, twice)
    write(side.zone, zone)
    side.menace = menace
    ev.material[colour] = material
    return score


@inline
def _kings_reach(ev: Evaluator, colour: int) -> Bits:
    king = ev.kings[colour]
    return read(ev.pos.rules.targets[ev.pos.board[king]][king].leap_takes)


@inline
def _squared(danger: int) -> int:
    danger = max(0, min(danger, _MAX_DANGER))
    return danger * danger >> _DANGER_SHIFT


@inline
def _king_attack(ev: Evaluator, colour: int, guarded: Bits) -> int:
    """The attack on the enemy king, whose side defends the `guarded` squares without its help."""
    pos = ev.pos
    weights = ev.weights
    side = ev.sides[colour]
    zone = read(side.zone)
    danger = weights.danger + side.menace + weights.double_attack * population(zone & read(side.twice))
    danger += weights.weak_square * population(zone & read(side.covered) & ~guarded)
    danger += weights.pawn_guard * population(zone & read(pos.groups[(colour ^ 1) + PAWNS]))
    danger += weights.officer_guard * population(zone & read(pos.groups[colour ^ 1]))
    safe = ~guarded & (read(side.twice) | ~_kings_reach(ev, colour ^ 1))
    for index in range(side.check_count):
        danger += (
            weights.pieces[side.checkers[index]].safe_check if read(side.checks[index]) & safe else weights.other_check
        )
    return pair(_squared(middle_of(danger)), _squared(end_of(danger)))


@inline
def add_drop_checks(ev: Evaluator, colour: int) -> None:
    """Add to a side's menace for each kind in hand, and again if it could be dropped with a safe check.

    It notes those kinds in the side's Attacks too.
    """
    pos = ev.pos
    side = ev.sides[colour]
    king = ev.kings[colour ^ 1]
    seen = queen_sight(pos, king)
    ring = _kings_reach(ev, colour ^ 1)
    safe = vacant(pos) & ~read(ev.sides[colour ^ 1].covered) & (read(side.covered) | ~ring)
    for piece in range(2 + colour, pos.rules.pieces, 2):
        if in_hand(pos, piece):
            twin = pos.rules.targets[piece ^ 1][king]
            checks = (seen & read(twin.ride_takes) | read(twin.leap_takes)) & safe
            side.menace += ev.weights.pieces[piece].menace + ev.weights.pieces[piece].drop_check * bool(checks)
            side.drop_checks |= bool(checks) << piece
            side.contact_drops |= bool(checks & ring) << piece


@kernel
def pressure(ev: Evaluator, colour: int) -> int:
    """The terms that need the `evaluate_pieces` of both sides."""
    pos = ev.pos
    weights = ev.weights
    covered = read(ev.sides[colour].covered) | _kings_reach(ev, colour)
    guarded = read(ev.sides[colour ^ 1].covered)
    score = _king_attack(ev, colour, guarded)
    guarded |= _kings_reach(ev, colour ^ 1)
    empty = vacant(pos)
    score += weights.control * population(covered & ~guarded & empty)

    pieces = read(pos.groups[colour ^ 1])
    ahead = advanced(read(pos.groups[colour + PAWNS]), colour) & empty
    score += weights.blocked * (pos.size[colour + PAWNS] - population(ahead))
    ahead = advanced(ahead & ~pawn_attacks(pos, colour ^ 1) & (covered | ~guarded), colour)
    pushed = (ahead << 1 | ahead >> 1) & pieces
    write(ev.sides[colour].pushed, pushed)
    score += weights.pawn_push * population(pushed)

    men = men_of(pos, colour ^ 1) & covered & ~guarded
    while men:
        score -= weights.pieces[pos.board[lowest(men)]].loose
        men = without_lowest(men)
    men = pawn_attacks(pos, colour) & (pieces | read(pos.groups[colour]))
    while men:
        piece = pos.board[lowest(men)]
        score += weights.pieces[piece].outpost if piece & 1 == colour else -weights.pieces[piece].pawn_threat
        men = without_lowest(men)
    return score
