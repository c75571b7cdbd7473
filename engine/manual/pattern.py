"""Where a piece goes from the middle of an empty board, for whatever draws it."""

from typing import NamedTuple

from tenfold.movegen.variant import Kind

_RIDE_SHOWN = 3  # squares


class Reach(NamedTuple):
    moves: bool
    takes: bool
    hops: bool  # only over a screen


def radius(kind: Kind) -> int:
    """Squares from the middle to the edge of a drawing that shows all there is to see."""
    lengths = [(max(abs(stride.dx), abs(stride.dy)), stride.reach) for stride in kind.moves]
    limits = [length * reach + (reach > 1) for length, reach in lengths if length * reach < 6]
    return max([_RIDE_SHOWN, *limits, *(length * min(reach, 2) for length, reach in lengths)])


def pattern(kind: Kind) -> dict[tuple[int, int], Reach]:
    """For White, by (files, ranks). A hopper is shown as if its screen stood next to it."""
    found: dict[tuple[int, int], Reach] = {}
    for stride in sorted(kind.moves, key=lambda stride: stride.hops):
        for count in range(1 + stride.hops, stride.reach + 1 + stride.hops):
            place = stride.dx * count, stride.dy * count
            if max(map(abs, place)) <= radius(kind):
                known = found.get(place, Reach(False, False, False))
                adds = (stride.moves and not known.moves) or (stride.takes and not known.takes)
                found[place] = Reach(
                    known.moves or stride.moves, known.takes or stride.takes, known.hops or (stride.hops and adds)
                )
    return found
