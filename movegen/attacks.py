"""Who attacks what."""

from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest
from tenfold.movegen.position import men_of
from tenfold.movegen.records import PAWNS, SPAN_CENTRE, WALL, Mover, Position, Rules, Span
from tenfold.movegen.sets import advanced, read
from tenfold.movegen.squares import NOWHERE, OPPOSITE


@inline
def free_run(pos: Position, square: int, direction: int) -> int:
    """How many vacant squares follow `square` in a direction."""
    cell = pos.rules.squares[square]
    return trailing_zeros(pos.lines[cell.line[direction & 3]] >> cell.shift[direction])


@inline
def first_stop(pos: Position, square: int, direction: int) -> int:
    """The cell of the first man, or of the wall, in a direction."""
    return square + (free_run(pos, square, direction) + 1) * pos.rules.offsets[direction]


@inline
def span(rules: Rules, origin: int, target: int) -> Span:
    return rules.spans[rules.squares[target].wide - rules.squares[origin].wide + SPAN_CENTRE]


@inline
def reaches(pos: Position, piece: int, origin: int, target: int) -> bool:
    """Whether `piece`, if it stood on `origin`, would attack `target` by a leap or along an open line."""
    way = span(pos.rules, origin, target)
    if way.leapers >> piece & 1:
        return True
    return way.riders >> piece & 1 != 0 and free_run(pos, origin, way.direction) >= way.between


@inline
def rider_from(pos: Position, square: int, direction: int, colour: int) -> int:
    """The man of `colour` that attacks `square` along the open line in a direction from it, or NOWHERE."""
    run = free_run(pos, square, direction)
    source = square + (run + 1) * pos.rules.offsets[direction]
    piece = pos.board[source]
    return source if (pos.rules.movers[piece].take[direction ^ OPPOSITE] > run) & (piece & 1 == colour) else NOWHERE


@kernel
def hopper_from(pos: Position, square: int, direction: int, colour: int) -> int:
    """The man of `colour` that attacks `square` over a screen that lies in a direction from it, or NOWHERE."""
    run = free_run(pos, square, direction)
    screen = square + (run + 1) * pos.rules.offsets[direction]
    if pos.board[screen] == WALL:
        return NOWHERE
    source = first_stop(pos, screen, direction)
    piece = pos.board[source]
    return source if pos.rules.movers[piece].hop_take[direction ^ OPPOSITE] > run and piece & 1 == colour else NOWHERE


@inline
def _cross(pos: Position, square: int, first: int) -> Bits:
    """What is seen along every other direction from `first`, up to and including the first man."""
    seen = join(0, 0)
    for turn in range(4):
        direction = first + 2 * turn
        seen |= read(pos.rules.rays[square][direction][free_run(pos, square, direction)])
    return seen


@inline
def queen_sight(pos: Position, square: int) -> Bits:
    return _cross(pos, square, 0) | _cross(pos, square, 1)


@inline
def sight(pos: Position, square: int, mover: Mover) -> Bits:
    """As much of `queen_sight` as a piece can have a use for."""
    seen = join(0, 0)
    if mover.straight:
        seen = _cross(pos, square, 0)
    if mover.diagonal:
        seen |= _cross(pos, square, 1)
    return seen


@inline
def pawn_attacks(pos: Position, colour: int) -> Bits:
    ahead = advanced(read(pos.groups[colour + PAWNS]), colour)
    return ahead << 1 | ahead >> 1


@inline
def suspects(pos: Position, square: int, colour: int) -> Bits:
    """The men of `colour` that see `square` or stand a leap from it. Only these can attack it without hopping."""
    return (queen_sight(pos, square) | read(pos.rules.leap_sources[colour][square])) & men_of(pos, colour)


@inline
def attacks(pos: Position, source: int, square: int, colour: int) -> bool:
    """Whether one of the `suspects` does attack. `flip` may have lifted or replaced it."""
    piece = pos.board[source]
    return piece & 1 == colour and reaches(pos, piece, source, square)


@kernel
def attacker(pos: Position, square: int, colour: int) -> int:
    """Some man of `colour` that attacks `square`, or NOWHERE."""
    sources = suspects(pos, square, colour)
    while sources:
        if attacks(pos, lowest(sources), square, colour):
            return lowest(sources)
        sources = without_lowest(sources)
    found = NOWHERE
    if pos.rules.hoppers:
        for direction in range(8):
            found = max(found, hopper_from(pos, square, direction, colour))
    return found


@kernel
def hopper_in_line(pos: Position, square: int, colour: int) -> bool:
    """Whether a hopper of `colour` is on one of its lines through `square`, where any step may give it a screen."""
    rules = pos.rules
    sources = read(rules.stars[square]) & read(pos.groups[colour])
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        direction = span(rules, source, square).direction
        if rules.movers[pos.board[source]].hop_take[direction]:
            return True
    return False
