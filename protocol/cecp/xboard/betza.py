"""A piece's moves in the dialect of Betza notation that XBoard 4.9 reads.

It is written afresh from the piece's strides, because our own variant files use forms that XBoard does not know.
"""

from collections import defaultdict
from collections.abc import Sequence

from tenfold.movegen.variants.betza import Stride
from tenfold.movegen.variants.legs import Vector
from tenfold.movegen.variants.variant import Variant

_ATOMS = {
    (1, 0): "W",
    (1, 1): "F",
    (2, 0): "D",
    (2, 1): "N",
    (2, 2): "A",
    (3, 0): "H",
    (3, 1): "C",
    (3, 2): "Z",
    (3, 3): "G",
}
_SLIDERS = {"W": "R", "F": "B"}
_GO_ON = "mpaf"  # A leg that may end on any square, vacant or not, followed by another in the same direction.


def can_write(stride: Stride) -> bool:
    short, long = sorted((abs(stride.dx), abs(stride.dy)))
    is_chain = any((long / legs, short / legs) in _ATOMS for legs in range(1, 2 if stride.reach > 1 else long + 1))
    return bool(stride.term) or (is_chain and not stride.near and not (stride.lame and long > 2))


def terms(strides: Sequence[Stride], variant: Variant, *, en_passant: bool = False) -> list[str]:
    """Return one Betza term for each way of moving, in sorted order: `["cR", "mB"]` for the biok."""
    groups: dict[tuple[Vector, int, str], set[Vector]] = defaultdict(set)
    bent = {stride.term for stride in strides if stride.term}  # These are XBoard's own already.
    for stride in (each for each in strides if can_write(each) and not each.term):
        shape = max(abs(stride.dx), abs(stride.dy)), min(abs(stride.dx), abs(stride.dy))
        crosses_board = shape[0] * (stride.reach + 1) >= max(variant.files, variant.ranks)
        reach = 0 if stride.hops or (stride.reach > 1 and crosses_board) else stride.reach
        groups[shape, reach, _mode(stride, en_passant)].add((stride.dx, stride.dy))
    straight = (
        direction + _path(shape, reach, mode)
        for (shape, reach, mode), vectors in groups.items()
        for direction in _directions(shape, vectors)
    )
    return sorted([*straight, *bent])


def _mode(stride: Stride, en_passant: bool) -> str:
    if stride.takes and en_passant:
        mode = "mce" if stride.moves else "ce"
    else:
        mode = "" if stride.moves and stride.takes else "m" if stride.moves else "c"
    return mode + ("g" if stride.reach == 1 else "p") * stride.hops + "n" * stride.lame


def _path(shape: Vector, reach: int, mode: str) -> str:
    """Return a term but for its direction. A `reach` of 0 is unlimited."""
    if atom := _ATOMS.get(shape):
        if reach == 0:
            return mode + _SLIDERS.get(atom, f"{atom}0")
        return mode + atom + (str(reach) if reach > 1 else "")
    # XBoard has no letter for a leap of more than three squares. It becomes a chain of short ones that nothing blocks.
    legs = next(n for n in range(2, shape[0] + 1) if (shape[0] / n, shape[1] / n) in _ATOMS)
    return _GO_ON * (legs - 1) + mode + _ATOMS[shape[0] // legs, shape[1] // legs]


def _directions(shape: Vector, vectors: set[Vector]) -> list[str]:
    long, short = shape
    every = {(x * sx, y * sy) for x, y in ((long, short), (short, long)) for sx in (1, -1) for sy in (1, -1)}
    if vectors == every:
        return [""]
    names = {_direction(*vector) for vector in vectors}
    if long == short:
        for half in "fb":
            if (both := {f"{half}l", f"{half}r"}) <= names:
                names = (names - both) | {half}
    return list(names)


def _direction(dx: int, dy: int) -> str:
    along = "f" if dy > 0 else "b" if dy < 0 else ""
    across = "r" if dx > 0 else "l" if dx < 0 else ""
    return across + along if abs(dy) > abs(dx) else along + across  # XBoard takes the second letter as the longer way.
