"""The rules in words, read from rules.toml, for whatever shows them to people."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenfold.manual import pattern, words
from tenfold.movegen.families.registry import FAMILIES, family_named
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Kind, Variant

MARKS = ("Ruling", "Reconstruction")


@dataclass(frozen=True)
class Point:
    """A rule. `mark` is one of MARKS if the rule is not the inventor's, and `games` is empty if it holds in all."""

    text: str
    mark: str
    games: tuple[str, ...]

    def holds_in(self, game: str) -> bool:
        return not self.games or game in self.games


@dataclass(frozen=True)
class Piece:
    letter: str
    name: str
    moves: str
    betza: str
    royal: bool


@dataclass(frozen=True)
class Chapter:
    """One family. `state` describes its FEN's seventh field."""

    family: str
    title: str
    inventor: str
    idea: str
    play: tuple[Point, ...]
    winning: tuple[Point, ...]
    state: str
    games: tuple[Variant, ...]


@functools.cache
def _source() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("rules.toml").read_text(encoding="utf-8"))


def _point(entry: str | dict[str, Any]) -> Point:
    text, games = (entry, ()) if isinstance(entry, str) else (entry["text"], tuple(entry["games"]))
    mark, _, rest = text.partition(": ")
    return Point(rest, mark, games) if mark in MARKS else Point(text, "", games)


def common_rules() -> tuple[tuple[Point, ...], str, tuple[Point, ...]]:
    """What holds in every game; then a note on the gaps that the inventors left, and how they are filled."""
    common = _source()["common"]
    return tuple(map(_point, common["play"])), common["gaps_note"], tuple(map(_point, common["gaps"]))


def chapter(family: str) -> Chapter:
    entry = _source()["families"][family]
    return Chapter(
        family=family,
        title=entry["title"],
        inventor=entry["inventor"],
        idea=entry["idea"],
        play=tuple(map(_point, entry["play"])),
        winning=tuple(map(_point, entry["winning"])),
        state=entry.get("state", "None."),
        games=tuple(variant for variant in map(catalog.find, catalog.built_in_names()) if variant.family == family),
    )


def chapters() -> list[Chapter]:
    return [chapter(family) for family in FAMILIES]


def shelves() -> list[tuple[str, str, tuple[Variant, ...]]]:
    """Every game under a title and a line, with a user's own first."""
    own = [("Your own games", "From the variant files that are loaded.", tuple(catalog.own_games()))]
    return [shelf for shelf in own if shelf[2]] + [(each.title, each.idea, each.games) for each in chapters()]


def play(variant: Variant) -> list[Point]:
    """The rules in which one game differs from chess."""
    own = [point for point in chapter(variant.family).play if point.holds_in(variant.name)]
    return [*own, Point(particulars(variant), "", ())]


def winning(variant: Variant) -> list[Point]:
    """A user's own game is won as the first of its family is that has a royal piece, if it has one, or else none."""

    def has_king(game: Variant) -> bool:
        return any(kind.royal for kind in game.kinds)

    family = chapter(variant.family)
    alike = [game for game in family.games if has_king(game) == has_king(variant)] if variant.source else [variant]
    if not alike:
        return [Point("Leave the enemy without a step, on the terms that the game sets for stalemate.", "", ())]
    return [point for point in family.winning if point.holds_in(alike[0].name)]


def _entries(variant: Variant) -> list[dict[str, Any]]:
    """The tables that speak of a game, the most particular first."""
    source = _source()
    return [source["games"].get(variant.name, {}), source["families"][variant.family], source]


def inventor(variant: Variant) -> str:
    name: str = next(entry["inventor"] for entry in _entries(variant) if "inventor" in entry)
    return "Your own game" if variant.source else name


def _moves(variant: Variant, kind: Kind) -> str:
    """In a user's own game a name proves nothing, so the words are worked out."""
    if not variant.source:
        text: str = next(each["pieces"][kind.name] for each in _entries(variant) if kind.name in each.get("pieces", {}))
        return text
    has_power = kind.letter in variant.settings.get(family_named(variant.family).power_key, "").upper()
    return words.of_moves(pattern.as_played(variant, kind)) + f" It has the power of the {variant.family}." * has_power


def pieces(variant: Variant) -> list[Piece]:
    """A game's kinds of piece, without their marked forms such as `+Q` and `Q~`."""
    return [
        Piece(kind.letter, kind.name, _moves(variant, kind), kind.betza, kind.royal)
        for kind in variant.kinds
        if kind.letter == kind.bare_letter
    ]


def particulars(variant: Variant) -> str:
    """Castling and the choice of promotions, from the game's definition."""
    white, black = (", ".join(letters.upper()) for letters in variant.promotions)
    choices = f" Pawns promote to {white}{f' (Black: {black})' if black != white else ''}." if white else ""
    castling = "With castling." if variant.castlings else "No castling."
    return " ".join([castling + choices, *(words.of_rules(variant) if variant.source else [])])
