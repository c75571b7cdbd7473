"""The rules in words, for whatever shows them to people: those of `common.toml`, and of each family's `words.toml`.

A point is a string, or a table with its `text` and perhaps a condition: the `games` to which it is confined, or a fact
`when` which it holds, or `unless` which. `{name}` in a text is a fact too. See `Explainer.facts`. A point that begins
with "Ruling: " or "Reconstruction: " bears that mark.

`titles` gives each game's usual name. Pieces are described by name, under `games.GAME.pieces`, or else under `pieces`
in this family or another. Arrays, castling and promotion choices are drawn from the games' definitions.
"""

import functools
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tenfold.manual import pattern, words
from tenfold.movegen.families.explain import Facts, capital, explainer_of, listed
from tenfold.movegen.families.registry import FAMILIES, family_named, gathered, toml_of
from tenfold.movegen.variants import arrays, catalog, files
from tenfold.movegen.variants.variant import Kind, Variant

MARKS = ("Ruling", "Reconstruction")


@dataclass(frozen=True)
class Point:
    """A rule. `mark` is one of MARKS if the rule is not the inventor's."""

    text: str
    mark: str = ""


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


def _words(family: str) -> dict[str, Any]:
    return toml_of(family, "words.toml")


def _point(text: str) -> Point:
    mark, _, rest = text.partition(": ")
    return Point(rest, mark) if mark in MARKS else Point(text)


def _holds(entry: dict[str, Any], name: str, facts: Facts) -> bool:
    if "games" in entry:
        return name in entry["games"] and bool(facts["built_in"])
    return bool(facts[entry["when"]]) if "when" in entry else not ("unless" in entry and facts[entry["unless"]])


def _points(part: str, games: Sequence[Variant]) -> list[Point]:
    """Of "play" or "winning", those that hold in any of some games of a family, each naming any that it is true of."""

    def naming(text: str, names: list[str]) -> Point:
        return _point(text if len(names) == len(games) else f"{text} (In {listed(names)}.)")

    facts, points = {game.name: explainer_of(game).facts(game) for game in games}, []
    for entry in ({"text": each} if isinstance(each, str) else each for each in _words(games[0].family)[part]):
        wordings = defaultdict(list)
        for name in facts:
            if _holds(entry, name, facts[name]):
                wordings[entry["text"].format_map(facts[name])].append(f"`{name}`")
        points += [_point(text) if "games" in entry else naming(text, names) for text, names in wordings.items()]
    wordings = defaultdict(list)
    for game in games:
        for text in explainer_of(game).rules_in_words(game, goals=part == "winning"):
            wordings[text].append(f"`{game.name}`")
    return points + [naming(text, names) for text, names in wordings.items()]


@functools.cache
def common_rules() -> tuple[tuple[Point, ...], str, tuple[Point, ...]]:
    """What holds in every game; then a note on the gaps that the inventors left, and how they are filled."""
    common = tomllib.loads(Path(__file__).with_name("common.toml").read_text(encoding="utf-8"))
    return tuple(map(_point, common["play"])), common["gaps_note"], tuple(map(_point, common["gaps"]))


def chapter(family: str) -> Chapter:
    entry, games = _words(family), tuple(map(files.built_in, files.games_of(family)))
    return Chapter(
        family=family,
        title=entry["title"],
        inventor=entry["inventor"],
        idea=entry["idea"],
        play=tuple(_points("play", games)),
        winning=tuple(_points("winning", games)),
        state=entry.get("state", "None."),
        games=games,
    )


def chapters() -> list[Chapter]:
    return [chapter(family) for family in FAMILIES]


def shelves() -> list[tuple[str, str, tuple[Variant, ...]]]:
    """Every game under a title and a line, with a user's own first."""
    own = [("Your own games", "From the variant files that are loaded.", tuple(catalog.own_games()))]
    return [shelf for shelf in own if shelf[2]] + [(each.title, each.idea, each.games) for each in chapters()]


def play(variant: Variant) -> list[Point]:
    """The rules in which one game differs from chess."""
    return [*_points("play", [variant]), Point(particulars(variant))]


def winning(variant: Variant) -> list[Point]:
    return _points("winning", [variant])


def _entries(variant: Variant) -> list[dict[str, Any]]:
    """The tables that speak of a game, the most particular first."""
    own = _words(variant.family)
    return [own.get("games", {}).get(variant.name, {}), own, {"pieces": gathered("words.toml", "pieces")}]


def title(variant: Variant) -> str:
    """As people call it."""
    known: dict[str, str] = {} if variant.source else _words(variant.family).get("titles", {})
    return known.get(variant.name) or capital(variant.name)


def inventor(variant: Variant) -> str:
    if variant.source:
        return "Your own game" if variant in catalog.own_games() else "Not recorded"
    name: str = next(entry["inventor"] for entry in _entries(variant) if "inventor" in entry)
    return name


def _moves(variant: Variant, kind: Kind) -> str:
    """In a user's own game a name proves nothing, so the words are worked out."""
    if not variant.source:
        text: str = next(each["pieces"][kind.name] for each in _entries(variant) if kind.name in each.get("pieces", {}))
        return text
    has_power = kind.letter in variant.settings.get(family_named(variant.family).power_key, "").upper()
    return words.of_moves(pattern.as_played(variant, kind)) + f" It has the power of the {variant.family}." * has_power


def moves_of_form(variant: Variant, kind: Kind) -> str:
    """For any kind, even a marked one. Where a man moves otherwise once he is promoted, the words are worked out."""
    plain = variant.kind(variant.piece(kind.promoted_to or kind.bare_letter))
    if any(
        other.bare_letter == plain.letter and other.moves != plain.moves and not other.promoted_to
        for other in variant.kinds
    ):
        return words.of_moves(pattern.as_played(variant, kind))
    return _moves(variant, plain)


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
    castling += f" The back rank is shuffled, into any of {arrays.count(variant):,} arrays." if variant.shuffled else ""
    return " ".join([castling + choices, *(words.of_rules(variant) if variant.source else [])])
