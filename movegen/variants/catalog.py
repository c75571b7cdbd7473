"""The games by name: the built-in ones, and those that a user has loaded into this process."""

import difflib
import gc
import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from tenfold.movegen.variants import files, keys
from tenfold.movegen.variants.files import Reading
from tenfold.movegen.variants.reserved import RESERVED
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import TenfoldError, UnknownVariantError, quoted

_REMARKS_TOLD = 3

_loaded: dict[str, Reading] = {}


def built_in_names() -> list[str]:
    """But for any whose name a user's game has taken."""
    own = _own_spellings()
    return [name for name in dict.fromkeys(files.spellings().values()) if name not in own]


def own_games() -> list[Variant]:
    return [reading.variant for reading in list(_loaded.values()) if reading.variant and reading.variant.source]


def _own_spellings() -> dict[str, str]:
    return {spelling: variant.name for variant in own_games() for spelling in (*variant.aliases, variant.name)}


def names() -> list[str]:
    return built_in_names() + [variant.name for variant in own_games()]


def playable() -> list[str]:
    """With the games of Fairy-Stockfish's that can be played by name, though the manual does not list them."""
    return list(dict.fromkeys([*built_in_names(), *files.borrowed_names(), *names()]))


def find(name: str) -> Variant:
    """The game with this name or alias, in any letter case.

    Raises UnknownVariantError, or DefinitionError for one that was in a loaded file but is refused.
    """
    spelling = name.strip().lower()
    own = spelling if spelling in _loaded else _own_spellings().get(spelling, "")
    if spelling not in RESERVED and (reading := _loaded.get(own)):
        return reading.game()
    if ours := files.spellings().get(spelling):
        return files.built_in(ours)
    if spelling in files.borrowed_names():
        return files.borrowed(spelling)
    if lack := keys.FOREIGN_GAMES.get(spelling):
        raise UnknownVariantError(f"unknown variant {quoted(name)}: its {lack} is not supported")
    close = difflib.get_close_matches(spelling[:40], [*files.spellings(), *files.borrowed_names(), *_loaded], n=1)
    raise UnknownVariantError(f"unknown variant {quoted(name)}" + (f"; did you mean {close[0]}?" if close else ""))


def examine(path: str | os.PathLike[str]) -> list[Reading]:
    """What `load` would make of a file. Raises a TenfoldError if it cannot be read at all."""
    return files.read_file(Path(os.path.expanduser(path)), _loaded)  # noqa: PTH111 (pathlib's can raise)


def load(path: str | os.PathLike[str]) -> list[Reading]:
    """Add the games of a file, each in place of any loaded one of its name."""
    readings = examine(path)
    if _enter(readings):
        gc.collect()  # A game and its tables refer to each other, and the collector does not know how large they are.
    return readings


def _enter(readings: list[Reading]) -> bool:
    """Returns whether a game that has tables was replaced."""
    replaced = False
    for reading in readings:
        known = _loaded.get(reading.name)
        if known and known.variant and reading.variant and known.variant.source == reading.variant.source:
            reading.variant = known.variant  # so it keeps its tables, and any weights that were read for it
        elif known and known.variant and known.variant.kept:
            replaced = True
        _loaded[reading.name] = reading
    return replaced


def remarks(readings: list[Reading]) -> list[str]:
    """What one who loads a file must be told: each refusal and each key without effect, or where to find them."""
    origin = readings[0].origin
    said = [f"{origin}: {each.name} is refused: {each.fault}" for each in readings if each.fault]
    refused = len(said)
    said += [f"{origin}: {note}" for each in readings for note in each.notes]
    if len(said) <= _REMARKS_TOLD:
        return said
    counts = f"{refused} of {len(readings)} games are refused, and {len(said) - refused} keys have no effect"
    return [f"{origin}: {counts}; 'tenfold check' on the file says which"]


def definitions(wanted: Iterable[str] | None = None) -> dict[str, str]:
    """By name, the text that `adopt` needs for each of the user's own games among these, or among all."""
    games = own_games() if wanted is None else map(find, wanted)
    return {variant.name: variant.source for variant in games if variant.source}


def digest(name: str) -> str:
    """It changes when the keys of a user's game do."""
    return _digest(find(name).source)


def _digest(source: str) -> str:
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:8]


def adopt(sources: Mapping[str, str]) -> None:
    """Load `definitions` that come from another process, or were stored. Raises a TenfoldError if one is damaged."""
    for name, source in sources.items():
        if not ((known := _loaded.get(name)) and known.inherited and known.inherited.source == source):
            _loaded[name] = files.read(source, "a stored definition", {})[-1]


def adopt_beside(name: str, source: str) -> str:
    """Like `adopt`, but where `name` now means other rules it takes a new name, and returns that."""
    reading = files.read(source, "a stored definition", {})[-1]
    if (known := _loaded.get(name)) or name in files.spellings():
        if known and known.variant and reading.variant and files.has_same_rules(known.variant, reading.variant):
            return name
        earlier, name = name, f"{name[:30]}-{_digest(source)}"
        source += f"[{name}:{earlier}]\nsummary = An earlier form of {earlier}.\n"
    adopt({name: source})
    return name


def files_in(folder: str, suffix: str, error: type[TenfoldError]) -> dict[str, Path]:
    """By game, the files of a user's folder that are named for one, in any letter case. There must be some."""
    try:
        paths = {path.name.lower(): path for path in Path(folder).expanduser().iterdir()}
    except (OSError, ValueError, RuntimeError) as cause:
        raise error(f"cannot read the folder {quoted(folder)}: {getattr(cause, 'strerror', cause)}") from cause
    if found := {name: paths[name + suffix] for name in playable() if name + suffix in paths}:
        return found
    raise error(f"the folder {quoted(folder)} has no file that is named for a game, such as capablanca{suffix}")
