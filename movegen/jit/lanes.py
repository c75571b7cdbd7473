"""Rows of 16-bit numbers. Compiled, each function here is a few vector instructions, on any processor."""

from typing import Annotated

from tenfold.movegen.jit import Struct, i16, struct

LANES = 64
CEILING = 255
MAX_WEIGHT = 127  # so that a weight times CEILING fits in a lane


@struct
class Lanes(Struct):
    values: Annotated[list[int], i16 * LANES]


def add_difference(out: Lanes, base: Lanes, plus: Lanes, minus: Lanes) -> None:
    """Lanes wrap round, so a sum does not depend on the order of its terms."""
    out.values[:] = [sum_ + add - take for sum_, add, take in zip(base.values, plus.values, minus.values, strict=True)]


def squared_dot(values: Lanes, weights: Lanes) -> int:
    """The weighted sum of the squares of `values`, each first clipped to between 0 and CEILING."""
    pairs = zip(values.values, weights.values, strict=True)
    return sum(max(0, min(value, CEILING)) ** 2 * weight for value, weight in pairs)
