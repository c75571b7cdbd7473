"""A network's threat inputs: the dangers that one side is in, read from the Attacks of the classical terms.

Each is a piece, of either side, and one of its THREAT_ROWS. A family that fills in no Attacks has none,
and one that names no `Evaluator.kings` has only those of its men.
"""

from tenfold.eval.state import THREAT_ROWS, Evaluator, ThreatList
from tenfold.movegen.board.bitboard import holds, only, read, spread
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import OPPOSITE
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.generate.attacks import first_stop, span
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population, without_lowest

# The rows of a side's own men. Stored networks depend on all these numbers.
ATTACKED = 0  # plus 1 if it is defended, 2 if a lesser man attacks it, and 4 if two attack and at most one defends
PINNED = 8  # or, of the king, petrified
PAWN_PUSH = 9  # a safe advance of a pawn would attack it
PETRIFIED = 10  # of any man but the king, whose rows from here on are all taken
RING = 10  # of the king, for each attacked square beside him: see `_list_ring`

# The rows of the enemy's.
IN_ZONE = 0  # it attacks one square of the king's zone; plus 1 for two, and 2 for more
UNSAFE_CHECK = 3
SAFE_CHECK = 4  # plus the king's flights, up to 3
CONTACT_CHECK = 8  # a safe one, from beside the king
PINS = 9
MAY_DISCOVER = 10  # one man of its own side stands between it and the king
X_RAY = 11  # two men or more do
DROP_CHECK = 12  # a safe one, by a piece in hand; plus the king's flights, up to 3
CONTACT_DROP = 16

assert RING + 6 * 4 == THREAT_ROWS


@inline
def _add(threats: ThreatList, piece: int, row: int) -> None:
    threats.inputs[threats.count] = row * PIECES + piece
    threats.count += 1


@inline
def _add_each(ev: Evaluator, threats: ThreatList, men: Bits, row: int) -> None:
    while men:
        _add(threats, ev.pos.board[lowest(men)], row)
        men = without_lowest(men)


@inline
def _list_prey(ev: Evaluator, colour: int, threats: ThreatList, ring: Bits) -> None:
    pos = ev.pos
    own = ev.sides[colour]
    enemy = ev.sides[colour ^ 1]
    men = men_of(pos, colour) & read(enemy.covered)
    while men:
        square = lowest(men)
        men = without_lowest(men)
        defended = bool(only(square) & (read(own.covered) | ring))
        outnumbered = holds(enemy.twice, square) & ~holds(own.twice, square)
        _add(threats, pos.board[square], ATTACKED + defended + 2 * holds(enemy.betters, square) + 4 * outnumbered)
    _add_each(ev, threats, read(enemy.pushed), PAWN_PUSH)
    stones = men_of(pos, colour) & read(ev.idle)
    if stones:
        _add_each(ev, threats, stones & only(ev.kings[colour]), PINNED)
        _add_each(ev, threats, stones & ~only(ev.kings[colour]), PETRIFIED)


@inline
def _list_ring(ev: Evaluator, colour: int, threats: ThreatList) -> None:
    """By a square's rank, whether it is off the king's file, and whether it is attacked twice, or guarded."""
    cells = ev.pos.rules.squares
    king = ev.kings[colour]
    enemy = ev.sides[colour ^ 1]
    squares = spread(only(king)) & read(ev.pos.rules.playable) & read(enemy.covered)
    while squares:
        square = lowest(squares)
        squares = without_lowest(squares)
        ahead = (cells[square].rank - cells[king].rank) * (1 - 2 * colour)
        place = 2 * (ahead + 1) + (cells[square].file != cells[king].file)
        state = 2 * holds(enemy.twice, square) + holds(ev.sides[colour].covered, square)
        _add(threats, ev.pos.board[king], RING + 4 * place + state)


@inline
def _list_king_attackers(ev: Evaluator, colour: int, threats: ThreatList, ring: Bits) -> None:
    enemy = ev.sides[colour ^ 1]
    for index in range(enemy.attacker_count):
        _add(threats, enemy.attackers[index], IN_ZONE + min(enemy.zone_squares[index], 3) - 1)
    safe = ~read(ev.sides[colour].covered) & (read(enemy.twice) | ~ring)
    flights = min(population(ring & ~men_of(ev.pos, colour) & ~read(enemy.covered)), 3)
    for index in range(enemy.check_count):
        checks = read(enemy.checks[index]) & safe
        _add(threats, enemy.checkers[index], SAFE_CHECK + flights if checks else UNSAFE_CHECK)
        if checks & ring:
            _add(threats, enemy.checkers[index], CONTACT_CHECK)
    for piece in range(2, ev.pos.rules.pieces if enemy.drop_checks else 0):
        if enemy.drop_checks >> piece & 1:
            _add(threats, piece, DROP_CHECK + flights)
        if enemy.contact_drops >> piece & 1:
            _add(threats, piece, CONTACT_DROP)


@inline
def _list_pins(ev: Evaluator, colour: int, threats: ThreatList) -> None:
    pos = ev.pos
    king = ev.kings[colour]
    sources = read(pos.rules.stars[king]) & read(pos.groups[colour ^ 1]) & ~read(ev.idle)
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        way = span(pos.rules, source, king)
        rider = pos.board[source]
        screen = first_stop(pos, source, way.direction) if way.riders >> rider & 1 else king
        if screen != king:
            if screen != first_stop(pos, king, way.direction ^ OPPOSITE):
                _add(threats, rider, X_RAY)
            elif only(screen) & men_of(pos, colour):
                _add(threats, rider, PINS)
                _add(threats, pos.board[screen], PINNED)
            elif only(screen) & men_of(pos, colour ^ 1):
                _add(threats, rider, MAY_DISCOVER)


@kernel
def list_threats(ev: Evaluator, colour: int, threats: ThreatList) -> None:
    """Those against `colour`, once the position's classical terms are known."""
    king = ev.kings[colour]
    ring = read(ev.pos.rules.targets[ev.pos.board[king]][king].leap_takes) if king else join(0, 0)
    threats.count = 0
    _list_prey(ev, colour, threats, ring)
    if king:
        _list_ring(ev, colour, threats)
        _list_king_attackers(ev, colour, threats, ring)
        _list_pins(ev, colour, threats)
