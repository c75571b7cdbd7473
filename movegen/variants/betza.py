"""Betza notation, as Fairy-Stockfish reads it. Where that program would play something else, the notation is refused.

Beyond what it can play at all are `(x,y)` for a leap that has no letter, a rider of any leap, and the moves of `legs`.
"""

import re
from dataclasses import dataclass

from tenfold.movegen.board.squares import MAX_SIDE
from tenfold.movegen.variants import legs
from tenfold.movegen.variants.legs import Path, Vector
from tenfold.support.errors import DefinitionError, quoted

UNLIMITED = MAX_SIDE - 1
MAX_LENGTH = 200

_LEAPS = {"W": (1, 0), "F": (1, 1), "D": (2, 0), "N": (2, 1), "A": (2, 2), "H": (3, 0), "G": (3, 3)}
_LEAPS |= {"C": (3, 1), "L": (3, 1), "Z": (3, 2), "J": (3, 2)}
_COMPOUNDS = {"K": "WF", "R": "W", "B": "F", "Q": "WF"}
_LAME = ("D", "N", "A", "Z", "J")
_TERM = re.compile(r"([a-z]*)(?:([A-Z])|\(([0-9]),([0-9])\))(\2|[0-9])?")
_DIRECTIONS = re.compile(r"([fblrvsh])\1|[fbvh][lrsh]|[lrsh][fbvh]|[fblrvsh]")
_ABSENT = {"e": "en passant, without a `c`", "y": "a change of range, without an `a` after it"}


@dataclass(frozen=True)
class Stride:
    """One way in which a White piece goes: up to `reach` times (dx, dy).

    If it `hops`, that is counted from its screen, unless the hop is `near`. A `lame` leap needs its `way` clear.
    A move of several legs is one lame leap for each of its paths.
    """

    dx: int
    dy: int
    reach: int
    moves: bool
    takes: bool
    hops: bool
    near: bool = False
    lame: bool = False
    gates: Path = ()  # what such a path passes
    term: str = ""  # and the notation that it is one of

    @property
    def is_leap(self) -> bool:
        return max(abs(self.dx), abs(self.dy)) > 1

    @property
    def furthest(self) -> int:
        """The most times that it can go on any board."""
        most = UNLIMITED // max(abs(self.dx), abs(self.dy))
        return most if self.hops and not self.near else min(most, self.reach)

    def gated_counts(self) -> range:
        """The times that it goes, if no line of the board can tell whether it may: see `structs.Gated`."""
        is_gated = self.lame or self.near or (self.is_leap and self.reach > 1)
        return range(1 + self.near, self.furthest + 1) if is_gated else range(0)

    def way(self, count: int) -> list[Vector]:
        """The places that it passes in going so many times. A lame leap goes straight first, and then diagonally."""
        if self.gates:
            return list(self.gates)
        if not self.lame:
            return [(self.dx * times, self.dy * times) for times in range(1, count)]
        left = range(max(abs(self.dx), abs(self.dy)) - 1, 0, -1)
        return [(self.dx - max(-rest, min(self.dx, rest)), self.dy - max(-rest, min(self.dy, rest))) for rest in left]


def _selects(direction: str, x: int, y: int, upright: bool) -> bool:
    """Whether a direction takes in one of an atom's eight forms: the signs of its legs, and which leg is the longer.

    Of two letters, the second names the longer leg and the first the shorter. `h` after a letter means that whole
    half, and before `l` or `r` the four forms that turn that way.
    """
    points = {"f": y > 0, "b": y < 0, "r": x > 0, "l": x < 0, "v": True, "s": True, "h": False}
    first, last = direction[0], direction[-1]
    if first in "vs" and first != last:
        return False
    if first == "h":
        return last in "lr" and ((x * y > 0) == upright) == (last == "r")
    return points[first] and (last == "h" or (points[last] and upright == (last in "fbv")))


def _vectors(term: str, leaps: list[Vector], directions: list[str]) -> list[Vector]:
    if len(leaps) == 1 and not leaps[0][1]:  # on ranks and files, each letter counts by itself
        directions = [letter for direction in directions for letter in direction.replace("h", "") or "h"]
    forms = [(x, y, upright) for x in (1, -1) for y in (1, -1) for upright in (True, False)]
    for direction in directions:
        if not any(_selects(direction, *form) for form in forms):
            raise DefinitionError(f"in {term}, {direction} is no direction")
    chosen = [form for form in forms if not directions or any(_selects(each, *form) for each in directions)]
    return sorted({(x * b, y * a) if upright else (x * a, y * b) for a, b in leaps for x, y, upright in chosen})


def _rides(match: re.Match[str]) -> bool:
    """Whether a term is written as a rider, even if its range is 1."""
    return bool(match[5]) or match[2] in ("R", "B", "Q")


def _modes(modifiers: str) -> tuple[bool, bool]:
    """Whether a term moves, and whether it takes."""
    return "m" in modifiers or "c" not in modifiers, "c" in modifiers or "m" not in modifiers


def _directions(modifiers: str) -> list[str]:
    return [found[0] for found in _DIRECTIONS.finditer(modifiers)]


def _bent_strides(term: str, modifiers: str, atom: str) -> list[Stride]:
    parts = legs.split(term, modifiers, atom)
    leaps, start = [_LEAPS[each] for each in _COMPOUNDS.get(atom, atom)], parts[0][0]
    headings = legs.headings(start) if len(leaps) > 1 else _vectors(term, leaps, _directions(start))
    modes = _modes(modifiers.rpartition("a")[2])
    return [
        Stride(*path[-1], 1, *modes, hops=False, lame=True, gates=path[:-1], term=term)
        for path in legs.paths(term, parts, headings)
    ]


def _strides(match: re.Match[str]) -> list[Stride]:
    term, (modifiers, atom, x, y, repeat) = match[0], match.groups("")
    if "a" in modifiers:
        return _bent_strides(term, modifiers, atom)
    if unknown := re.search(f"[^imcpgnfblrvsh{'e' * ('c' in modifiers)}]", modifiers):
        raise DefinitionError(f"in {term}, {unknown[0]} ({_ABSENT.get(unknown[0], 'no modifier')}) is not supported")
    if (atom and atom not in _LEAPS and atom not in _COMPOUNDS) or x == y == "0":
        raise DefinitionError(f"in {term}, {atom or '(0,0)'} is no atom")
    leaps = [_LEAPS[each] for each in _COMPOUNDS.get(atom, atom)] if atom else [(int(max(x, y)), int(min(x, y)))]
    rides, hops, lame = _rides(match), bool({"p", "g"} & set(modifiers)), "n" in modifiers
    if hops and "i" in modifiers:
        raise DefinitionError(f"in {term}, a first move cannot hop")
    if hops and leaps[0][0] > 1:
        raise DefinitionError(f"in {term}, a piece can hop only along ranks, files and diagonals")
    if lame and (rides or atom not in _LAME):
        raise DefinitionError(f"in {term}, only one leap of N, A, D or Z can be lame")
    if repeat.isdigit():
        reach = int(repeat) or UNLIMITED
    else:
        reach = 1 if "g" in modifiers or not (rides or hops) else UNLIMITED
    near, vectors = hops and 1 < reach < UNLIMITED, _vectors(term, leaps, _directions(modifiers))
    return [Stride(*vector, reach, *_modes(modifiers), hops, near, lame) for vector in vectors]


def _ways(stride: Stride, count: int) -> set[str]:
    """What must hold for a stride to go so many times, in names that are equal just when the conditions are."""
    if stride.hops:
        return set() if count == 1 else {"grasshop"} if count == 2 or stride.reach == 1 else {"grasshop", "hop"}
    if not stride.way(count):
        return {"leap"}
    return {"lame" if stride.lame and stride.dx * stride.dy * (abs(stride.dx) - abs(stride.dy)) else "clear"}


def _sort(dx: int, dy: int) -> tuple[int, int]:
    """Equal for the vectors whose riders share a table in Fairy-Stockfish."""
    return (max(abs(dx), abs(dy)), min(abs(dx), abs(dy))) if abs(dx) + abs(dy) > 1 else (abs(dx), abs(dy))


def _is_read_alike(terms: list[re.Match[str]], mode: str) -> bool:
    """Fairy-Stockfish lets a later term replace an earlier one's range. It also tests each square of a piece's pattern
    with every kind of ride, hop and lame leap that the piece has on that sort of line, whatever its direction."""
    latest: dict[tuple[int, int, bool, bool], Stride] = {}
    meant: dict[Vector, set[str]] = {}
    for rides, stride in ((_rides(term), way) for term in terms for way in _strides(term) if getattr(way, mode)):
        latest[stride.dx, stride.dy, stride.hops, rides and not stride.hops] = stride
        for count in range(1, stride.furthest + 1):
            meant.setdefault((stride.dx * count, stride.dy * count), set()).update(_ways(stride, count))
    played = {
        (way.dx * count, way.dy * count): set[str]() for way in latest.values() for count in range(1, way.furthest + 1)
    }
    for (*_, rides), stride in latest.items():
        if not (rides or stride.hops or stride.lame):
            played[stride.dx, stride.dy].add("leap")
            continue
        for (dx, dy), ways in played.items():
            count = max(abs(dx), abs(dy)) // max(abs(stride.dx), abs(stride.dy))
            is_multiple = count and not (dx % count or dy % count or (stride.lame and count > 1))
            if is_multiple and _sort(dx // count, dy // count) == _sort(stride.dx, stride.dy):
                ways |= _ways(stride, count)
    return all(
        ways == played.get(vector, set()) or "leap" in ways & played.get(vector, set())
        for vector, ways in meant.items()
    )


def parse(betza: str, first: bool = False) -> tuple[Stride, ...]:
    """The strides that Betza notation describes, or else those of its `first` moves. Raises DefinitionError."""
    if len(betza) > MAX_LENGTH:
        raise DefinitionError(f"Betza notation can be at most {MAX_LENGTH} characters long")
    terms: list[re.Match[str]] = []
    at = 0
    while at < len(betza):
        term = _TERM.match(betza, at)
        if term is None:
            raise DefinitionError(f"cannot read the Betza notation {quoted(betza)} from {quoted(betza[at:])}")
        terms += [term] * (("i" in term[1]) == first)
        at = term.end()
    strides = tuple(dict.fromkeys(stride for term in terms for stride in _strides(term)))
    is_theirs = not any(way.gates or (way.is_leap and way.reach > 1 and abs(way.dx * way.dy) != 2) for way in strides)
    if is_theirs and len(terms) > 1 and not (_is_read_alike(terms, "moves") and _is_read_alike(terms, "takes")):
        raise DefinitionError(f"Fairy-Stockfish would mix up the terms of {quoted(betza)} that share a line or a leap")
    return strides
