"""Where a piece goes from the middle of an empty board, for whatever draws it."""

from dataclasses import replace
from typing import NamedTuple

from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.variant import Kind, Variant

_RIDE_SHOWN, _BEND_SHOWN = 3, 4  # squares
MOVES, TAKES = 1, 2


class Reach(NamedTuple):
    """What a piece does on a square, as bits: by itself, and what more it does only over a screen."""

    plain: int
    hopping: int


def as_played(variant: Variant, kind: Kind) -> Kind:
    """Without the captures that its family has no use for."""
    if family_named(variant.family).takes_by_its_moves(kind):
        return kind
    return replace(kind, moves=tuple(replace(stride, takes=False) for stride in kind.moves if stride.moves))


def radius(kind: Kind) -> int:
    """Squares from the middle to the edge of a drawing that shows all there is to see."""
    lengths = [(max(abs(stride.dx), abs(stride.dy)), stride.reach) for stride in kind.moves if not stride.gates]
    limits = [length * reach + (reach > 1) for length, reach in lengths if length * reach < 6]
    limits += [min(max(abs(stride.dx), abs(stride.dy)), _BEND_SHOWN) for stride in kind.moves if stride.gates]
    return max([_RIDE_SHOWN, *limits, *(length * min(reach, 2) for length, reach in lengths)])


def pattern(kind: Kind) -> dict[tuple[int, int], Reach]:
    """For White, by (files, ranks). A hopper is shown as if its screen stood next to it."""
    found: dict[tuple[int, int], Reach] = {}
    for stride in sorted(kind.moves, key=lambda stride: stride.hops):
        for count in range(1 + stride.hops, stride.reach + 1 + (stride.hops and not stride.near)):
            place = stride.dx * count, stride.dy * count
            if max(map(abs, place)) <= radius(kind):
                plain, hopping = found.get(place, (0, 0))
                deeds = MOVES * stride.moves | TAKES * stride.takes
                found[place] = Reach(plain, hopping | deeds & ~plain) if stride.hops else Reach(plain | deeds, hopping)
    return found
