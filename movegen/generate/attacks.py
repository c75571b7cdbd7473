"""Who attacks what."""

from tenfold.movegen.board.bitboard import advanced, holds, only, read
from tenfold.movegen.board.position import is_vacant, marked, men_of
from tenfold.movegen.board.squares import NOWHERE, OPPOSITE, WIDTH
from tenfold.movegen.board.structs import PAWNS, POWER, SPAN_CENTRE, WALL, Mover, Position, Rules, Span
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, trailing_zeros, without_lowest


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


@kernel
def leap_targets(pos: Position, origin: int, first: int, end: int, taking: bool) -> Bits:
    """The squares that a man attacks, or else could move to, by some of its `Gated` leaps."""
    rules = pos.rules
    piece = pos.board[origin]
    cell = rules.squares[origin]
    targets = join(0, 0)
    for index in range(first, end):
        leap = rules.gated[piece][index]
        inside = 0 <= cell.file + leap.files < rules.files and 0 <= cell.rank + leap.ranks < rules.ranks
        if inside and (leap.takes if taking else leap.moves):
            men = 0
            for gate in range(leap.gates):
                men += not is_vacant(pos, origin + leap.offsets[gate])
            if men == leap.screens:
                targets |= only(origin + leap.files + WIDTH * leap.ranks)
    return targets


@inline
def gated_targets(pos: Position, origin: int, taking: bool) -> Bits:
    return leap_targets(pos, origin, 0, pos.rules.movers[pos.board[origin]].gated, taking)


@inline
def _may_enter(pos: Position, source: int, square: int) -> bool:
    return holds(pos.rules.regions[pos.board[source]], square) != 0


@kernel
def far_attackers(pos: Position, square: int, colour: int) -> Bits:
    """The men of `colour` that attack `square` by hopping or by a gated leap. These are not among the `suspects`."""
    found = join(0, 0)
    for direction in range(8):
        source = hopper_from(pos, square, direction, colour)
        if source and _may_enter(pos, source, square):
            found |= only(source)
    sources = read(pos.rules.gate_sources[colour][square]) & read(pos.groups[colour])
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        is_enemy = pos.board[source] & 1 == colour and _may_enter(pos, source, square)
        if is_enemy and gated_targets(pos, source, True) & only(square):
            found |= only(source)
    return found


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
def gaze(pos: Position, men: Bits) -> Bits:
    """What the gorgonas among `men` see."""
    seen = join(0, 0)
    gorgonas = marked(pos, men, POWER)
    while gorgonas:
        seen |= queen_sight(pos, lowest(gorgonas))
        gorgonas = without_lowest(gorgonas)
    return seen


@kernel
def petrified(pos: Position, colour: int) -> Bits:
    """The men of `colour` that are held by a gorgona's gaze. One that is petrified still petrifies."""
    return gaze(pos, read(pos.groups[colour ^ 1])) & men_of(pos, colour)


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
    return piece & 1 == colour and reaches(pos, piece, source, square) and _may_enter(pos, source, square)


@kernel
def attacker(pos: Position, square: int, colour: int) -> int:
    """Some man of `colour` that attacks `square`, or NOWHERE."""
    sources = suspects(pos, square, colour)
    while sources:
        if attacks(pos, lowest(sources), square, colour):
            return lowest(sources)
        sources = without_lowest(sources)
    if pos.rules.hoppers and square:  # a side without a king asks about NOWHERE
        sources = far_attackers(pos, square, colour)
    return lowest(sources) if sources else NOWHERE


@kernel
def hopper_in_line(pos: Position, square: int, colour: int) -> bool:
    """Whether any step may give a hopper of `colour` a screen against `square`, or open a gated leap at it."""
    rules = pos.rules
    if read(rules.gate_sources[colour][square]) & read(pos.groups[colour]):
        return True
    sources = read(rules.stars[square]) & read(pos.groups[colour])
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        direction = span(rules, source, square).direction
        if rules.movers[pos.board[source]].hop_take[direction]:
            return True
    return False
