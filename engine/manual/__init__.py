"""The rules in words, read from rules.toml, for whatever shows them to people."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenfold.movegen import catalog
from tenfold.movegen.family import FAMILIES
from tenfold.movegen.variant import Variant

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
        games=tuple(variant for variant in map(catalog.find, catalog.names()) if variant.family == family),
    )


def chapters() -> list[Chapter]:
    return [chapter(family) for family in FAMILIES]


def _entries(variant: Variant) -> list[dict[str, Any]]:
    """The tables that speak of a game, the most particular first."""
    source = _source()
    return [source["games"].get(variant.name, {}), source["families"][variant.family], source]


def inventor(variant: Variant) -> str:
    name: str = next(entry["inventor"] for entry in _entries(variant) if "inventor" in entry)
    return name


def pieces(variant: Variant) -> list[Piece]:
    """A game's kinds of piece, without their marked forms such as `+Q` and `Q~`."""
    tables = [entry.get("pieces", {}) for entry in _entries(variant)]
    return [
        Piece(
            kind.letter,
            kind.name,
            next(each[kind.name] for each in tables if kind.name in each),
            kind.betza,
            kind.royal,
        )
        for kind in variant.kinds
        if kind.letter == kind.bare_letter
    ]


def particulars(variant: Variant) -> str:
    """Castling and the choice of promotions, from the game's definition."""
    white, black = (", ".join(letters.upper()) for letters in variant.promotions)
    choices = f" Pawns promote to {white}{f' (Black: {black})' if black != white else ''}." if white else ""
    return ("With castling." if variant.castlings else "No castling.") + choices
