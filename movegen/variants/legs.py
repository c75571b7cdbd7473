"""Moves of several legs, in XBoard's extension of Betza notation: bent riders, and lame leaps with several paths.

`a` ends a leg, and `ya` also turns a step into a slide, or a slide into a step. A later leg's directions are relative
to the leg before. So the gryphon's `yafsF` is a diagonal step, and then a slide at half a right angle to it.
"""

import re
from collections.abc import Iterator

from tenfold.movegen.board.squares import COMPASS, MAX_SIDE
from tenfold.support.errors import DefinitionError

Vector = tuple[int, int]
Path = tuple[Vector, ...]  # the places that a piece passes, and last the one that it reaches

ATOMS = "WFKRBQ"
_SLIDERS = "RBQ"
_MOST_PATHS = 500  # far more than a piece may have

_INNER_LEG = re.compile("([fblrvs]*)m?(y?)")
_LAST_LEG = re.compile("([fblrvs]*)m?c?()")
_HEADING = re.compile(r"(.)\1|[fb][lrs]|[lr][fbv]|.")
_EIGHTHS = {"f": {0}, "r": {2}, "b": {4}, "l": {6}, "v": {0, 4}, "s": {2, 6}}  # of a full turn, to the right


def _turns(directions: str) -> set[int]:
    """Two letters together, as in `fr`, mean the diagonals between them."""
    turns = set()
    for heading in (found[0] for found in _HEADING.finditer(directions)):
        first, last = ({(turn + by) % 8 for turn in _EIGHTHS[heading[at]] for by in (-1, 1)} for at in (0, -1))
        turns |= _EIGHTHS[heading[0]] if heading[0] == heading[-1] else first & last
    return turns


def headings(directions: str) -> list[Vector]:
    """Where the first leg of a `K` or `Q` goes."""
    return [COMPASS[turn] for turn in sorted(_turns(directions)) or range(8)]


def _extended(path: Path, heading: Vector, slides: bool) -> Iterator[Path]:
    for _ in range(MAX_SIDE if slides else 1):
        x, y = path[-1] if path else (0, 0)
        path = (*path, (x + heading[0], y + heading[1]))
        if max(map(abs, path[-1])) < MAX_SIDE:
            yield path


def split(term: str, modifiers: str, atom: str) -> list[tuple[str, bool]]:
    """Each leg's directions, and whether it slides. Raises DefinitionError."""
    if not atom or atom not in ATOMS or not term.endswith(modifiers + atom):
        raise DefinitionError(f"in {term}, a move of several legs must end in just one of {', '.join(ATOMS)}")
    legs, slides, texts = [], atom in _SLIDERS, modifiers.split("a")
    for count, text in enumerate(texts, 1):
        if not (parts := (_LAST_LEG if count == len(texts) else _INNER_LEG).fullmatch(text)):
            allowed = "m or c" if count == len(texts) else "m or y: it cannot take or hop"
            raise DefinitionError(f"in {term}, leg {count} can have only its directions, and then {allowed}")
        legs.append((parts[1], slides))
        slides ^= bool(parts[2])
    return legs


def paths(term: str, legs: list[tuple[str, bool]], first_headings: list[Vector]) -> list[Path]:
    """Every way through the legs. None may turn back, so that all of it is on the board if its ends are."""
    usual = set(range(8)) - {4} if term[-1] in "KQ" else {6, 0, 2}
    found = [(path, COMPASS.index(way)) for way in first_headings for path in _extended((), way, legs[0][1])]
    for directions, slides in legs[1:]:
        found = [
            (longer, (facing + turn) % 8)
            for path, facing in found
            for turn in sorted(_turns(directions) or usual)
            for longer in _extended(path, COMPASS[(facing + turn) % 8], slides)
        ]
        if len(found) > _MOST_PATHS or any(len(path) > MAX_SIDE + 1 for path, _ in found):
            raise DefinitionError(f"{term} has too many paths, or too long a one")
    for path, _ in found:
        if any(
            list(line) not in (sorted(line), sorted(line, reverse=True)) for line in zip((0, 0), *path, strict=True)
        ):
            raise DefinitionError(f"in {term}, a leg turns back toward the file or rank from which the piece came")
    return [path for path, _ in found]
