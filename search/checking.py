"""Which moves would give check, found without making them."""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import first_stop, span
from tenfold.movegen.jit import Bits, inline, join, lowest, without_lowest


@inline
def checking_squares(pos: Position, piece: int, king: int, seen: Bits) -> Bits:
    """Whence a piece would check a king whose `queen_sight` is `seen`, by a leap or along a line."""
    twin = pos.rules.targets[piece ^ 1][king]  # it faces the other way, so attacks whence `piece` would
    return seen & read(twin.ride_takes) | read(twin.leap_takes)


@inline
def discoverers(pos: Position, king: int, seen: Bits) -> Bits:
    """The men that are all that stands between a rider of the side to move and the king that sees `seen`."""
    found = join(0, 0)
    sources = read(pos.rules.stars[king]) & read(pos.groups[pos.now.side]) & ~seen
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        way = span(pos.rules, source, king)
        if way.riders >> pos.board[source] & 1:
            found |= only(first_stop(pos, source, way.direction)) & seen
    return found
