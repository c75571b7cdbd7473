"""Tables of known perft counts, in EPD: a line is a FEN, then `;D1 20 ;D2 400` and so on."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tenfold.support.disk import decode
from tenfold.support.errors import TenfoldError

_TABLES = Path(__file__).parent / "tables"

# The operations begin at the first semicolon or, as standard EPD has it, with a count straight after the fourth field.
# That count needs its capital, since `d3 0` is also how a FEN may end.
_LINE = re.compile(r"(?P<fen>(?:[^;\s]+\s+){4,}?(?=D\d+\s)|[^;]*)(?P<operations>.*)")
_COUNT = re.compile(r"D(?P<depth>\d{1,3})[\s:=]+(?P<nodes>\d{1,30}|\d{1,3}(?:,\d{3}){1,9})", re.IGNORECASE)
_REMARK = re.compile(r"(?:id|c\d)\s.*", re.IGNORECASE)
_QUOTED_OR_COMMENT = re.compile(r'"[^"]*"|#.*')


class TableError(TenfoldError):
    """A table cannot be read. The message names the file and the line."""


@dataclass(frozen=True)
class Entry:
    """One line of a table: a position, and its count at each depth."""

    place: str
    fen: str
    counts: dict[int, int]


@dataclass(frozen=True)
class Result:
    """One count of an entry, beside the count that was found."""

    depth: int
    expected: int
    found: int


def shipped_table(variant: str) -> Path:
    """The table that comes with Tenfold for the game of that canonical name."""
    return _TABLES / f"{variant}.epd"


def read_table(path: Path) -> list[Entry]:
    """Read a table in UTF-8 or UTF-16, passing over blank lines, `#` comments and EPD's `id` and `c0` to `c9`.

    The FENs are not checked here. Raises TableError for any other fault, and for a table with no position.
    """
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise TableError(f"cannot read {path}: {error.strerror}") from None
    entries = []
    for number, line in enumerate(re.split(r"\r*\n|\r", text), start=1):
        if content := _QUOTED_OR_COMMENT.sub(_keep_only_quotes, line).strip("\ufeff\x1a").strip():
            entries.append(_parse(content, f"{path}, line {number}"))
    if not entries:
        raise TableError(f"{path} holds no position")
    return entries


def check(entry: Entry, count: Callable[[int], int], max_depth: int | None = None) -> Iterator[Result]:
    """Compare the entry's counts, shallowest first, with what `count(depth)` gives for its position."""
    for depth, expected in sorted(entry.counts.items()):
        if max_depth is None or depth <= max_depth:
            yield Result(depth, expected, count(depth))


def _keep_only_quotes(match: re.Match[str]) -> str:
    """Drop a comment, and empty a quoted string, in which `;` and `#` mean nothing."""
    return "" if match[0].startswith("#") else '""'


def _parse(line: str, place: str) -> Entry:
    parts = _LINE.match(line)
    assert parts
    counts: dict[int, int] = {}
    for operation in filter(None, map(str.strip, parts["operations"].split(";"))):
        if count := _COUNT.fullmatch(operation):
            depth, nodes = int(count["depth"]), int(count["nodes"].replace(",", ""))
            if counts.setdefault(depth, nodes) != nodes:
                raise TableError(f"{place}: two different counts for depth {depth}")
        elif not _REMARK.fullmatch(operation):
            raise TableError(f"{place}: expected a count such as 'D2 400', not {operation[:40]!r}")
    if not counts:
        raise TableError(f"{place}: no counts: a line is a FEN, then ';D1 20 ;D2 400' and so on")
    return Entry(place, " ".join(parts["fen"].split()), counts)
