"""Who attacks what."""

from tenfold.movegen.jit import inline, kernel, trailing_zeros
from tenfold.movegen.records import SPAN_CENTRE, WALL, Position, Rules, Span
from tenfold.movegen.squares import NO_DIRECTION, NOWHERE, OPPOSITE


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
def leaps_at(pos: Position, source: int, square: int, colour: int) -> bool:
    """Whether a man of `colour` stands on `source` and attacks `square` by a leap."""
    piece = pos.board[source]
    return (span(pos.rules, source, square).leapers >> piece & 1 != 0) & (piece & 1 == colour)


@kernel
def attacker(pos: Position, square: int, colour: int) -> int:
    """Some man of `colour` that attacks `square`, or NOWHERE."""
    found = NOWHERE
    for direction in range(8):
        found = max(found, rider_from(pos, square, direction, colour))
    if found:
        return found
    sources = pos.rules.leap_sources[colour][square]
    index = 0
    while sources[index]:
        if leaps_at(pos, sources[index], square, colour):
            return sources[index]
        index += 1
    if pos.rules.hoppers:
        for direction in range(8):
            found = max(found, hopper_from(pos, square, direction, colour))
    return found


@kernel
def hopper_in_line(pos: Position, square: int, colour: int) -> bool:
    """Whether a hopper of `colour` is on one of its lines through `square`, where any step may give it a screen."""
    rules = pos.rules
    for index in range(pos.size[colour]):
        source = pos.men[colour][index]
        direction = span(rules, source, square).direction
        if direction != NO_DIRECTION and rules.movers[pos.board[source]].hop_take[direction]:
            return True
    return False
