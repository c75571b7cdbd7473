"""A small network that corrects the other terms, in games with one king a side.

Each side has an accumulator: the sum of a row of weights for every man, with the board seen from its own edge and
mirrored to put its king on the right. The two, clipped and squared, feed an output layer that gives a pair. They are
kept for each ply, and updated lazily from the log of changes, when a position is evaluated.
"""

from tenfold.eval.nnue.simd import add_difference, squared_dot
from tenfold.eval.state import Evaluator, pair
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.board.structs import EMPTY
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest

OUTPUT_SHIFT = 15  # from the output layer's sum to centipawns
_MAX_OUTPUT = 4000  # centipawns


@kernel
def _refresh(ev: Evaluator, ply: int, colour: int) -> None:
    pos = ev.pos
    network = ev.network
    view = network.views[colour + network.mirrored[pos.now.king[colour]]]
    total = ev.accumulators[ply][colour]
    ev.accumulators[ply][colour] = network.bias
    men = men_of(pos, WHITE) | men_of(pos, BLACK)
    while men:
        square = lowest(men)
        men = without_lowest(men)
        add_difference(
            total, total, network.rows[pos.board[square] ^ colour][view[square]], network.rows[EMPTY][NOWHERE]
        )


@inline
def _update_from(ev: Evaluator, source: int, target: int, colour: int) -> None:
    """Make one side's accumulator at ply `target` from that at `source`, which may be the later of the two."""
    pos = ev.pos
    network = ev.network
    before = pos.now if source == pos.ply else pos.past[source]
    after = pos.now if target == pos.ply else pos.past[target]
    view = network.views[colour + network.mirrored[after.king[colour]]]
    total = ev.accumulators[target][colour]
    ev.accumulators[target][colour] = ev.accumulators[source][colour]
    for index in range(min(before.logged, after.logged), max(before.logged, after.logged)):
        change = pos.log[index]
        rows = network.rows[change.piece ^ colour]
        entered = change.target if source < target else change.origin
        left = change.origin if source < target else change.target
        add_difference(total, total, rows[view[entered]], rows[view[left]])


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
    while known >= 0 and ev.accumulator_keys[known] != pos.past[known].key:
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
    ev.accumulator_keys[ply] = pos.now.key
    if keeps_parent:
        ev.accumulator_keys[ply - 1] = pos.past[ply - 1].key


@inline
def _output_layer(ev: Evaluator, stage: int) -> int:
    accumulators = ev.accumulators[ev.pos.ply]
    side = ev.pos.now.side
    outputs = ev.network.outputs[stage]
    total = squared_dot(accumulators[side], outputs[0]) + squared_dot(accumulators[side ^ 1], outputs[1])
    return max(-_MAX_OUTPUT, min(total >> OUTPUT_SHIFT, _MAX_OUTPUT))


@kernel
def network_output(ev: Evaluator) -> int:
    """White's pair."""
    if ev.accumulator_keys[ev.pos.ply] != ev.pos.now.key:
        _update(ev)
    return pair(_output_layer(ev, 0), _output_layer(ev, 1)) * (1 - 2 * ev.pos.now.side)
