"""Variant files: Tenfold's own, and what comes of each game in a user's."""

import difflib
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from tenfold.movegen.families.registry import FAMILIES, text_of
from tenfold.movegen.game import Game
from tenfold.movegen.variants import keys, sections
from tenfold.movegen.variants.definition import define
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.reserved import RESERVED
from tenfold.movegen.variants.sections import Section
from tenfold.movegen.variants.variant import Variant
from tenfold.support import disk
from tenfold.support.errors import DefinitionError, InvalidFenError, KeyFault, LimitError, quoted

MAX_BYTES = 1 << 20
MAX_GAMES = 500
MAX_KEYS = 200  # of one game

_HINTED = 10  # misspelt games of a file. Looking for the word that was meant is slow, and junk has no end of them.
_NOT_RULES = ("name", "aliases", "summary", "source", "kinds")


def _by_name(text: str) -> dict[str, Section]:
    return {section.name: section for section in sections.parse(text)[0]}


@functools.cache
def _family_sections(family: str) -> dict[str, Section]:
    """Users' files inherit from these, so none may change its rules or its name."""
    return _by_name(text_of(family, "games.ini"))


@functools.cache
def _own_sections() -> dict[str, Section]:
    return {name: section for family in FAMILIES for name, section in _family_sections(family).items()}


@functools.cache
def _foreign_sections() -> dict[str, Section]:
    return _by_name(Path(__file__).with_name("parents.ini").read_text(encoding="utf-8"))


def _value(section: Section, key: str) -> str:
    return next((entry.value for entry in section.entries if entry.key == key), "")


def games_of(family: str) -> list[str]:
    """A family's built-in games. A section without a summary is only there to be inherited from."""
    return [name for name, section in _family_sections(family).items() if _value(section, "summary")]


@functools.cache
def spellings() -> dict[str, str]:
    """The built-in game of each name and alias."""
    games = [_own_sections()[name] for family in FAMILIES for name in games_of(family)]
    return {alias: game.name for game in games for alias in [game.name, *_value(game, "aliases").split()]}


@functools.cache
def _own_inheritance(name: str) -> Inheritance:
    section = _own_sections().get(name) or _foreign_sections()[name]
    return (_own_inheritance(section.parent) if section.parent else Inheritance()).child(section, is_users=False)


@functools.cache
def built_in(name: str) -> Variant:
    return define(name, _own_inheritance(name))


def borrowed_names() -> list[str]:
    """Fairy-Stockfish's own games whose rules Tenfold has, besides those that are built in here."""
    return list(_foreign_sections())


@functools.cache
def borrowed(name: str) -> Variant:
    """It is made as a user's game is, so its words, pictures and weights are worked out from its keys."""
    return read(f"[{name}:{name}]\nsummary = A game that Fairy-Stockfish has built in.\n", name, {})[0].game()


def lineage(name: str) -> Iterator[str]:
    """A built-in game, and then its ancestors."""
    while name:
        yield name
        name = _own_sections()[name].parent


def has_same_rules(one: Variant, other: Variant) -> bool:
    def rules(variant: Variant) -> list[object]:
        pieces = {
            (kind.letter, frozenset(kind.moves), kind.first_moves, kind.royal, kind.pawn) for kind in variant.kinds
        }
        ordered = replace(variant, promotions=tuple("".join(sorted(letters)) for letters in variant.promotions))
        return [pieces, *(getattr(ordered, part.name) for part in fields(Variant) if part.name not in _NOT_RULES)]

    return rules(one) == rules(other)


@dataclass
class Reading:
    """A section of a user's file. It has a `variant` or a `fault`, and `inherited` keys if it can be a parent."""

    name: str
    line: int
    origin: str
    variant: Variant | None = None
    fault: str = ""
    inherited: Inheritance | None = None
    notes: list[str] = field(default_factory=list)
    verified: bool = False

    def verify(self) -> None:
        """Refuse the game unless play can begin. This is slow, so it waits until the game is wanted."""
        verify([self])

    def game(self) -> Variant:
        """Raises DefinitionError."""
        self.verify()
        if self.variant is None:
            raise DefinitionError(f"{self.name} in {self.origin} is refused: {self.fault}")
        return self.variant


def verify(readings: list[Reading]) -> None:
    """Games with the same rules need only one trial to pass."""
    playable = set()
    for reading in readings:
        if reading.variant and reading.inherited and not reading.verified:
            rules = hash(repr(replace(reading.variant, name="", aliases=(), summary="", source="")))
            if rules not in playable and (why := _why_unplayable(reading.variant)):
                reading.variant, reading.fault = (
                    None,
                    str(reading.inherited.error(KeyFault("startFen", why), reading.line)),
                )
            else:
                playable.add(rules)
            reading.verified = True


def _why_unplayable(variant: Variant) -> str:
    trial = replace(variant)  # Its tables are large, and most games of a file are never played.
    try:
        return "leaves the first player no legal step" * Game(trial).is_stuck()
    except InvalidFenError as error:
        return f"cannot be played in the family {variant.family}: {error}"
    finally:
        trial.kept.clear()


def _parent(section: Section, earlier: Mapping[str, Reading], hints: bool) -> Inheritance:
    name, where = section.parent, f"line {section.line}: it inherits from"
    if not name:
        return Inheritance()
    if name in earlier:
        if (inherited := earlier[name].inherited) is None:
            raise DefinitionError(f"{where} {name}, which is refused: {earlier[name].fault}")
        return inherited
    if name == "centaur" and not any(entry.key.lower() == "family" for entry in section.entries):
        advice = "add the key family = centaur for Parton's, or inherit from centaur-chess for the other"
        raise DefinitionError(f"{where} centaur, which is another game in Fairy-Stockfish: {advice}")
    known = [*spellings(), *_own_sections(), *_foreign_sections()]
    if name in known:
        return _own_inheritance(spellings().get(name, name))
    if name in keys.FOREIGN_GAMES:
        raise DefinitionError(f"{where} {name}, whose {keys.FOREIGN_GAMES[name]} is not supported")
    close = difflib.get_close_matches(name[:40], [*known, *earlier], n=1) if hints else []
    hint = f" (did you mean {close[0]}?)" if close else ""
    raise DefinitionError(f"{where} {quoted(name)}, which is neither built in nor defined above it{hint}")


def _read_section(section: Section, origin: str, earlier: Mapping[str, Reading], hints: bool) -> Reading:
    reading = Reading(section.name, section.line, origin)
    try:
        if len(section.entries) > MAX_KEYS:
            raise DefinitionError(f"line {section.line}: a game can have at most {MAX_KEYS} keys")
        reading.inherited = _parent(section, earlier, hints).child(section, is_users=True)
        reading.notes = list(reading.inherited.notes)
        variant = define(section.name, reading.inherited, section.line, hints=hints)
        if section.name in RESERVED:
            ours = spellings()[section.name]
            # A file that was written for Fairy-Stockfish cannot say which positions are dead.
            alike = replace(variant, orthodox_dead_positions=built_in(ours).orthodox_dead_positions)
            if not has_same_rules(alike, built_in(ours)):
                raise DefinitionError(f"line {section.line}: a built-in game has this name and other rules: rename it")
            variant = built_in(ours)
        elif taken := [alias for alias in variant.aliases if alias in RESERVED]:
            raise reading.inherited.error(KeyFault("aliases", f"names {taken[0]}, which is built in"), section.line)
        reading.variant = variant
    except DefinitionError as error:
        reading.fault = str(error)
    return reading


def read(text: str, origin: str, loaded: Mapping[str, Reading]) -> list[Reading]:
    """One for each section, which may also inherit from a game that is `loaded`. Raises a TenfoldError for none."""
    if (count := sections.count(text)) > MAX_GAMES:
        raise LimitError(f"{origin} has {count} games, and a file can have at most {MAX_GAMES}")
    found, strays = sections.parse(text)
    if not found:
        raise DefinitionError(f"{origin} defines no game: a game begins with a line such as [mine:chess]")
    known = {name: reading for name, reading in loaded.items() if reading.origin != origin}
    readings, lines, misspelt = [], dict[str, int](), 0
    for section in found:
        if (first := lines.setdefault(section.name, section.line)) != section.line:
            fault = f"line {section.line}: the name is already taken, on line {first}"
            readings.append(Reading(f"{section.name} (again)", section.line, origin, fault=fault))
        else:
            known[section.name] = _read_section(section, origin, known, misspelt < _HINTED)
            misspelt += any(words in known[section.name].fault for words in ("is not a key", "neither built in"))
            readings.append(known[section.name])
    readings[0].notes[:0] = [
        f"line {line}: {quoted(key)} has no effect before any [game]" for key, _, line in strays[:20]
    ]
    return readings


def read_file(path: Path, loaded: Mapping[str, Reading]) -> list[Reading]:
    return read(disk.read_text(path, "the variant file", MAX_BYTES, DefinitionError), str(path), loaded)
