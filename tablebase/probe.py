"""Finding a position's cell."""

from tenfold.movegen.board.position import headcount, men_of
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position
from tenfold.movegen.jit import inline, kernel, lowest, trailing_zeros, without_lowest
from tenfold.tablebase.records import PIECE_BITS, Layout, Probe, Shelf, cells_at, flags_of, layout_at

NO_PHASE = -1
UNKNOWN = 1 << 20


@inline
def place_by(layout: Layout, probe: Probe, symmetry: int) -> int:
    place = 0
    for slot in range(layout.men):
        place += layout.places[symmetry][slot][probe.squares[slot]]
    return place


@inline
def place_of(layout: Layout, probe: Probe) -> int:
    """The number of the probe's squares within a phase: the lowest among their mirror images."""
    folds = layout.folds[probe.squares[0]]
    place = place_by(layout, probe, trailing_zeros(folds))
    folds &= folds - 1
    while folds:
        place = min(place, place_by(layout, probe, trailing_zeros(folds)))
        folds &= folds - 1
    return place


@inline
def phase_of(shelf: Shelf, pos: Position) -> int:
    now = pos.now
    flags = flags_of(now.midturn, now.checks[WHITE], now.checks[BLACK])
    for state in range(shelf.states):
        if shelf.extras[state] == now.extra and shelf.flags[state] == flags:
            return 2 * state + now.side
    return NO_PHASE


@kernel
def gather(probe: Probe, pos: Position, flip: int) -> int:
    """Put the men into the probe's slots, perhaps with the colours exchanged, and return their signature."""
    men = men_of(pos, WHITE) | men_of(pos, BLACK)
    count = 0
    while men:
        square = lowest(men)
        men = without_lowest(men)
        piece = pos.board[square] ^ flip
        slot = count
        while slot > 0 and probe.pieces[slot - 1] > piece:
            probe.pieces[slot] = probe.pieces[slot - 1]
            probe.squares[slot] = probe.squares[slot - 1]
            slot -= 1
        probe.pieces[slot] = piece
        probe.squares[slot] = probe.shelf.flipped[square] if flip else square
        count += 1
    signature = 0
    for slot in range(count):
        signature |= probe.pieces[slot] << PIECE_BITS * slot
    return signature


@kernel
def find(probe: Probe, pos: Position) -> bool:
    """Set the probe's layout and index, if the shelf has the position."""
    shelf = probe.shelf
    if headcount(pos, WHITE) + headcount(pos, BLACK) > shelf.most_men or pos.now.castling or pos.now.runner:
        return False
    phase = phase_of(shelf, pos)
    for flip in range(0 if phase == NO_PHASE else 1 + shelf.flips):
        signature = gather(probe, pos, flip)
        for table in range(shelf.count):
            if shelf.signatures[table] == signature:
                probe.layout = shelf.layouts[table]
                layout = layout_at(probe.layout)
                probe.index = (phase ^ flip) * layout.size + place_of(layout, probe)
                return True
    return False


@inline
def to_mate(probe: Probe) -> int:
    """The cell that `find` has found."""
    return cells_at(layout_at(probe.layout).mates).values[probe.index]


@inline
def to_reset(probe: Probe) -> int:
    """Likewise under the fifty-move rule. It is UNKNOWN in a table that has no spoiled win, and does not say."""
    resets = layout_at(probe.layout).resets
    return cells_at(resets).values[probe.index] if resets else UNKNOWN
