"""Betza notation, as Fairy-Stockfish reads it, with `(x,y)` for a leap that has no letter."""

import re
from dataclasses import dataclass

from tenfold.movegen.errors import DefinitionError, quoted
from tenfold.movegen.squares import MAX_SIDE

UNLIMITED = MAX_SIDE - 1

_LEAPS = {"W": (1, 0), "F": (1, 1), "D": (2, 0), "N": (2, 1), "A": (2, 2), "H": (3, 0), "G": (3, 3)}
_LEAPS |= {"C": (3, 1), "L": (3, 1), "Z": (3, 2), "J": (3, 2)}
_COMPOUNDS = {"K": "WF", "R": "W", "B": "F", "Q": "WF"}
_TERM = re.compile(r"([mcpgfblrvsh]*)(?:([A-Z])(\2|[0-9])?|\(([0-9]),([0-9])\))")
_DIRECTIONS = re.compile(r"([fblrvs])\1|[fbv][lrsh]|[lrs][fbvh]|[fblrvs]")


@dataclass(frozen=True)
class Stride:
    """One way in which a White piece goes: up to `reach` times (dx, dy), counted from its screen if it `hops`."""

    dx: int
    dy: int
    reach: int
    moves: bool
    takes: bool
    hops: bool

    @property
    def is_leap(self) -> bool:
        return max(abs(self.dx), abs(self.dy)) > 1

    def way(self, count: int) -> list[tuple[int, int]]:
        """The places that it passes in going so many times."""
        return [(self.dx * times, self.dy * times) for times in range(1, count)]


def _points(letter: str, dx: int, dy: int) -> bool:
    return {"f": dy > 0, "b": dy < 0, "r": dx > 0, "l": dx < 0, "v": dy != 0, "s": dx != 0}[letter]


def _mainly_points(letter: str, dx: int, dy: int) -> bool:
    return _points(letter, dx, dy) and (abs(dy) >= abs(dx) if letter in "fbv" else abs(dx) >= abs(dy))


def _selects(direction: str, dx: int, dy: int) -> bool:
    """Of two letters, the second names the longer leg of a move and the first the shorter; `h` means a whole half."""
    first, last = direction[0], direction[-1]
    if last == "h":
        return _points(first, dx, dy)
    if dx == 0 or dy == 0:
        return _points(first, dx, dy) or _points(last, dx, dy)
    return _points(first, dx, dy) and _mainly_points(last, dx, dy)


def _strides(term: re.Match[str]) -> list[Stride]:
    modifiers, atom, repeat, x, y = term.groups()
    if atom and atom not in _LEAPS and atom not in _COMPOUNDS:
        raise DefinitionError(f"unknown Betza atom {atom}")
    leaps = [_LEAPS[letter] for letter in _COMPOUNDS.get(atom, atom)] if atom else [(int(x), int(y))]
    reach = UNLIMITED if atom in ("R", "B", "Q") else 1
    if repeat:
        reach = (repeat.isdigit() and int(repeat)) or UNLIMITED
    hops = "p" in modifiers or "g" in modifiers
    if "g" in modifiers:
        reach = 1
    directions = [found[0] for found in _DIRECTIONS.finditer(modifiers)]
    moves = "m" in modifiers or "c" not in modifiers
    takes = "c" in modifiers or "m" not in modifiers
    vectors = {(a * i, b * j) for p, q in leaps for a, b in ((p, q), (q, p)) for i in (1, -1) for j in (1, -1)}
    strides = [
        Stride(dx, dy, reach, moves, takes, hops)
        for dx, dy in sorted(vectors - {(0, 0)})
        if not directions or any(_selects(direction, dx, dy) for direction in directions)
    ]
    if any(stride.is_leap and (hops or reach > 1) for stride in strides):
        raise DefinitionError(f"{term[0]}: a piece can ride or hop only along ranks, files and diagonals")
    return strides


def parse(betza: str) -> tuple[Stride, ...]:
    """The strides that Betza notation describes. Raises DefinitionError."""
    strides: list[Stride] = []
    at = 0
    while at < len(betza):
        term = _TERM.match(betza, at)
        if term is None:
            raise DefinitionError(f"cannot read the Betza notation {quoted(betza)} from {quoted(betza[at:])}")
        strides += _strides(term)
        at = term.end()
    return tuple(dict.fromkeys(strides))
