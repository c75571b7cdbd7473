"""The built-in games, by name."""

import configparser
import difflib
import functools
from pathlib import Path

from tenfold.movegen.definition import define
from tenfold.movegen.errors import TenfoldError, UnknownVariantError, quoted
from tenfold.movegen.variant import Variant

_NOT_INHERITED = ("aliases", "summary")


@functools.cache
def _sections() -> dict[str, dict[str, str]]:
    """Each section's keys, with those that it inherits."""
    parser = configparser.ConfigParser(interpolation=None, delimiters=("=",))
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read(Path(__file__).with_name("variants.ini"), encoding="utf-8")
    sections: dict[str, dict[str, str]] = {}
    for header in parser.sections():
        name, _, parent = header.partition(":")
        inherited = sections[parent] if parent else {}
        sections[name] = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED}
        sections[name].update(parser[header])
    return sections


@functools.cache
def _variant(name: str) -> Variant:
    return define(name, _sections()[name])


def names() -> list[str]:
    """The games' own names. A section without a summary is only there to be inherited from."""
    return [name for name, keys in _sections().items() if "summary" in keys]


@functools.cache
def _spellings() -> dict[str, str]:
    return {alias: name for name in names() for alias in [name, *_sections()[name].get("aliases", "").split()]}


def find(name: str) -> Variant:
    """The game with this name or alias, in any letter case. Raises UnknownVariantError."""
    spelling = name.strip().lower()
    if spelling in _spellings():
        return _variant(_spellings()[spelling])
    close = difflib.get_close_matches(spelling[:40], _spellings(), n=1)
    raise UnknownVariantError(f"unknown variant {quoted(name)}" + (f"; did you mean {close[0]}?" if close else ""))


def files_in(folder: str, suffix: str, error: type[TenfoldError]) -> dict[str, Path]:
    """By game, the files of a user's folder that are named for one, in any letter case. There must be some."""
    try:
        paths = {path.name.lower(): path for path in Path(folder).expanduser().iterdir()}
    except (OSError, ValueError, RuntimeError) as cause:
        raise error(f"cannot read the folder {quoted(folder)}: {getattr(cause, 'strerror', cause)}") from cause
    if found := {name: paths[name + suffix] for name in names() if name + suffix in paths}:
        return found
    raise error(f"the folder {quoted(folder)} has no file that is named for a game, such as capablanca{suffix}")
