"""A network that corrects the other terms, in any family.

Each side has an accumulator: the sum of a row of weights for every man, in hand too, with the board seen from its own
edge and, if it has just one king, mirrored to put him on the right. The two, clipped and squared, feed an output layer
that gives a pair. They are kept for each ply, and updated lazily from the log of changes, when a position is evaluated.
The rows of the `threats` against a side change with every move, and are added afresh each time.
"""

from tenfold.eval.nnue.simd import Vector, add_difference, squared_dot
from tenfold.eval.nnue.threats import list_threats
from tenfold.eval.state import HAND_ROWS, SPARE_PLY, Evaluator, Network, pair
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import BLACK, NOWHERE, SQUARES, WHITE
from tenfold.movegen.board.structs import EMPTY
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest

OUTPUT_SHIFT = 15  # from the output layer's sum to centipawns
_MAX_OUTPUT = 4000  # centipawns


@inline
def _row(network: Network, piece: int, square: int, block: int) -> Vector:
    return network.rows[(piece * SQUARES + square) * network.blocks + block]


@inline
def _accumulator(ev: Evaluator, ply: int, colour: int, block: int) -> Vector:
    return ev.accumulators[(2 * ply + colour) * ev.network.blocks + block]


@kernel
def _change_hands(ev: Evaluator, ply: int, colour: int, before: int, after: int) -> None:
    """Bring an accumulator from one `State.extra` to another."""
    network = ev.network
    nothing = _row(network, EMPTY, NOWHERE, 0)
    for piece in range(2, ev.pos.rules.pieces):
        mover = ev.pos.rules.movers[piece]
        old = before >> mover.hand_shift & mover.hand_mask
        new = after >> mover.hand_shift & mover.hand_mask
        for count in range(min(old, new) + 1, max(old, new) + 1):
            for block in range(network.blocks):
                total = _accumulator(ev, ply, colour, block)
                row = _row(network, piece ^ colour, min(count, HAND_ROWS), block)
                add_difference(total, total, row if new > old else nothing, nothing if new > old else row)


@kernel
def _refresh(ev: Evaluator, ply: int, colour: int) -> None:
    pos = ev.pos
    network = ev.network
    view = network.views[colour + network.mirrored[pos.now.king[colour]]]
    nothing = _row(network, EMPTY, NOWHERE, 0)
    for block in range(network.blocks):
        total = _accumulator(ev, ply, colour, block)
        add_difference(total, network.bias[block], nothing, nothing)
        men = men_of(pos, WHITE) | men_of(pos, BLACK)
        while men:
            square = lowest(men)
            men = without_lowest(men)
            add_difference(total, total, _row(network, pos.board[square] ^ colour, view[square], block), nothing)
    if network.has_hands:
        _change_hands(ev, ply, colour, 0, pos.now.extra)


@inline
def _update_from(ev: Evaluator, source: int, target: int, colour: int) -> None:
    """Make one side's accumulator at ply `target` from that at `source`, which may be the later of the two.

    The first change reads the one and writes the other, so nothing is copied, unless only passes lie between.
    """
    pos = ev.pos
    network = ev.network
    before = pos.now if source == pos.ply else pos.past[source]
    after = pos.now if target == pos.ply else pos.past[target]
    view = network.views[colour + network.mirrored[after.king[colour]]]
    nothing = _row(network, EMPTY, NOWHERE, 0)
    for block in range(network.blocks):
        base = _accumulator(ev, source, colour, block)
        total = _accumulator(ev, target, colour, block)
        if before.logged == after.logged:
            add_difference(total, base, nothing, nothing)
        for index in range(min(before.logged, after.logged), max(before.logged, after.logged)):
            change = pos.log[index]
            piece = change.piece ^ colour
            entered = view[change.target if source < target else change.origin]
            left = view[change.origin if source < target else change.target]
            add_difference(total, base, _row(network, piece, entered, block), _row(network, piece, left, block))
            base = total
    if network.has_hands and before.extra != after.extra:
        _change_hands(ev, target, colour, before.extra, after.extra)


@inline
def _tag(key: int) -> int:
    """Never 0, which marks an accumulator that is not yet filled, and is also the key of an empty board."""
    return key | 1


@inline
def _king_crossed(ev: Evaluator, ply: int, colour: int) -> bool:
    """Whether a king now stands on the other half of the board than it did at `ply`."""
    return ev.network.mirrored[ev.pos.past[ply].king[colour]] != ev.network.mirrored[ev.pos.now.king[colour]]


@inline
def _update(ev: Evaluator) -> None:
    """Update the accumulators of the present position, and of its parent, whose other children will want them."""
    pos = ev.pos
    ply = pos.ply
    known = ply - 1
    while known >= 0 and ev.accumulator_keys[known] != _tag(pos.past[known].key):
        known -= 1
    keeps_parent = (
        ply > 0 and known < ply - 1 and not (_king_crossed(ev, ply - 1, WHITE) or _king_crossed(ev, ply - 1, BLACK))
    )
    for colour in range(2):
        if known < 0 or _king_crossed(ev, known, colour):
            _refresh(ev, ply, colour)
        else:
            _update_from(ev, known, ply, colour)
        if keeps_parent:
            _update_from(ev, ply, ply - 1, colour)
    ev.accumulator_keys[ply] = _tag(pos.now.key)
    if keeps_parent:
        ev.accumulator_keys[ply - 1] = _tag(pos.past[ply - 1].key)


@inline
def _add_threats(ev: Evaluator, colour: int) -> None:
    """Make one side's accumulator of SPARE_PLY."""
    network = ev.network
    nothing = _row(network, EMPTY, NOWHERE, 0)
    list_threats(ev, colour, ev.threats)
    for block in range(network.blocks):
        total = _accumulator(ev, SPARE_PLY, colour, block)
        add_difference(total, _accumulator(ev, ev.pos.ply, colour, block), nothing, nothing)
        for index in range(ev.threats.count):
            row = network.threats[(ev.threats.inputs[index] ^ colour) * network.blocks + block]
            add_difference(total, total, row, nothing)


@inline
def _centipawns(total: int) -> int:
    return max(-_MAX_OUTPUT, min(total >> OUTPUT_SHIFT, _MAX_OUTPUT))


@kernel
def network_output(ev: Evaluator) -> int:
    """White's pair. The sum of one block fits in 32 bits, and the blocks are added in 64."""
    pos = ev.pos
    if ev.accumulator_keys[pos.ply] != _tag(pos.now.key):
        _update(ev)
    for colour in range(2 if ev.network.has_threats else 0):
        _add_threats(ev, colour)
    ply = SPARE_PLY if ev.network.has_threats else pos.ply
    middle = 0
    end = 0
    for block in range(ev.network.blocks):
        outputs = ev.network.outputs[block]
        for other in range(2):
            accumulator = _accumulator(ev, ply, pos.now.side ^ other, block)
            middle += squared_dot(accumulator, outputs[0][other])
            end += squared_dot(accumulator, outputs[1][other])
    return pair(_centipawns(middle), _centipawns(end)) * (1 - 2 * pos.now.side)
