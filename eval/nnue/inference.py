"""A small network that corrects the other terms, in games with one king a side.

Each side sums a row of weights for every man, seeing the board from its own edge and with its own king on the right.
The two sums, clipped and squared, give a pair. They are kept for each ply, and brought up to date from the log of
changes only when a position is evaluated.
"""

from tenfold.eval.state import Evaluator, pair
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.board.structs import EMPTY
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest
from tenfold.movegen.jit.lanes import add_difference, squared_dot

OUTPUT_SHIFT = 15  # from the output layer's sum to centipawns
_MAX_OPINION = 4000  # centipawns


@kernel
def _sum_afresh(ev: Evaluator, ply: int, colour: int) -> None:
    pos = ev.pos
    network = ev.network
    view = network.views[colour + network.mirrored[pos.now.king[colour]]]
    total = ev.sums[ply][colour]
    ev.sums[ply][colour] = network.bias
    men = men_of(pos, WHITE) | men_of(pos, BLACK)
    while men:
        square = lowest(men)
        men = without_lowest(men)
        add_difference(
            total, total, network.rows[pos.board[square] ^ colour][view[square]], network.rows[EMPTY][NOWHERE]
        )


@inline
def _carry(ev: Evaluator, source: int, target: int, colour: int) -> None:
    """Make one side's sum at ply `target` from that at `source`, which may be the later of the two."""
    pos = ev.pos
    network = ev.network
    before = pos.now if source == pos.ply else pos.past[source]
    after = pos.now if target == pos.ply else pos.past[target]
    view = network.views[colour + network.mirrored[after.king[colour]]]
    total = ev.sums[target][colour]
    ev.sums[target][colour] = ev.sums[source][colour]
    for index in range(min(before.logged, after.logged), max(before.logged, after.logged)):
        change = pos.log[index]
        rows = network.rows[change.piece ^ colour]
        entered = change.target if source < target else change.origin
        left = change.origin if source < target else change.target
        add_difference(total, total, rows[view[entered]], rows[view[left]])


@inline
def _crossed(ev: Evaluator, ply: int, colour: int) -> bool:
    """Whether a king now stands on the other half of the board than it did at `ply`."""
    return ev.network.mirrored[ev.pos.past[ply].king[colour]] != ev.network.mirrored[ev.pos.now.king[colour]]


@inline
def _update(ev: Evaluator) -> None:
    """Sum for the present position, and for its parent, whose other children will want that."""
    pos = ev.pos
    ply = pos.ply
    known = ply - 1
    while known >= 0 and ev.summed[known] != pos.past[known].key:
        known -= 1
    keeps_parent = ply > 0 and known < ply - 1 and not (_crossed(ev, ply - 1, WHITE) or _crossed(ev, ply - 1, BLACK))
    for colour in range(2):
        if known < 0 or _crossed(ev, known, colour):
            _sum_afresh(ev, ply, colour)
        else:
            _carry(ev, known, ply, colour)
        if keeps_parent:
            _carry(ev, ply, ply - 1, colour)
    ev.summed[ply] = pos.now.key
    if keeps_parent:
        ev.summed[ply - 1] = pos.past[ply - 1].key


@inline
def _output(ev: Evaluator, stage: int) -> int:
    sums = ev.sums[ev.pos.ply]
    side = ev.pos.now.side
    outputs = ev.network.outputs[stage]
    total = squared_dot(sums[side], outputs[0]) + squared_dot(sums[side ^ 1], outputs[1])
    return max(-_MAX_OPINION, min(total >> OUTPUT_SHIFT, _MAX_OPINION))


@kernel
def opinion(ev: Evaluator) -> int:
    """White's pair."""
    if ev.summed[ev.pos.ply] != ev.pos.now.key:
        _update(ev)
    return pair(_output(ev, 0), _output(ev, 1)) * (1 - 2 * ev.pos.now.side)
