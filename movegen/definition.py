"""Turns the keys of one section of a variant file into a Variant.

The dialect is Fairy-Stockfish's `variants.ini`. The keys of our own are listed at the head of our `variants.ini`.
"""

import re
from collections.abc import Mapping

from tenfold.movegen import betza
from tenfold.movegen.errors import DefinitionError, quoted
from tenfold.movegen.family import family_named
from tenfold.movegen.records import MAX_KINDS
from tenfold.movegen.squares import BLACK, MAX_SIDE, WHITE, file_of, square_at
from tenfold.movegen.variant import Castling, Kind, Variant

NAMED_PIECES = {
    "pawn": "fmWfceF",
    "knight": "N",
    "bishop": "B",
    "rook": "R",
    "queen": "Q",
    "fers": "F",
    "alfil": "A",
    "archbishop": "BN",
    "chancellor": "RN",
    "amazon": "QN",
    "cannon": "mRcpR",
    "immobile": "",
    "commoner": "K",
    "king": "K",
}
_CUSTOM_PIECES = [f"customPiece{number}" for number in range(1, 26)]
_COLOURS = ("White", "Black")


class _Keys:
    """A section's values, which remembers the keys that were asked for so that none is ignored in silence."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = values
        self.unread = set(values)

    def text(self, key: str, default: str = "") -> str:
        self.unread.discard(key)
        return self.values.get(key, default)

    def sided(self, key: str, colour: int, default: str) -> str:
        return self.text(key + _COLOURS[colour], self.text(key, default))

    def flag(self, key: str, default: bool) -> bool:
        value = self.text(key, str(default)).lower()
        if value not in ("true", "false"):
            raise DefinitionError(f"{key} must be true or false, not {quoted(value)}")
        return value == "true"

    def pairs(self, key: str) -> dict[str, str]:
        """A list such as `q:1 r:2`, by capital letter."""
        return {letter.upper(): value for letter, _, value in (word.partition(":") for word in self.text(key).split())}


def _number(key: str, text: str, low: int, high: int) -> int:
    """A number, or a file's letter, counted from 1."""
    number = ord(text) - ord("a") + 1 if re.fullmatch("[a-z]", text) else int(text) if text.isdecimal() else -1
    if not low <= number <= high:
        raise DefinitionError(f"{key} must be from {low} to {high}, not {quoted(text)}")
    return number


def _region(text: str, files: int, ranks: int) -> frozenset[int]:
    squares: set[int] = set()
    for word in text.removeprefix("-").split():
        chosen_files = range(files) if word[0] == "*" else [_number("a file", word[0], 1, files) - 1]
        chosen_ranks = range(ranks) if word[1:] == "*" else [_number("a rank", word[1:], 1, ranks) - 1]
        squares.update(square_at(file, rank) for file in chosen_files for rank in chosen_ranks)
    return frozenset(squares)


def _kinds(keys: _Keys) -> tuple[Kind, ...]:
    names = keys.pairs("pieceNames")
    consorts = keys.text("royalTypes").upper()
    kinds: dict[str, Kind] = {}
    for key in [*NAMED_PIECES, *_CUSTOM_PIECES]:
        letter, _, notation = keys.text(key, "-").partition(":")
        if letter == "-":
            continue
        letter = letter.upper()
        if not re.fullmatch("[A-Z]", letter) or letter in kinds:
            raise DefinitionError(f"{key} needs a letter of its own, not {quoted(letter)}")
        notation = notation or NAMED_PIECES.get(key, "")
        name = names.get(letter, key).replace("_", " ")
        moves = betza.parse(notation.replace("ce", "c") if key == "pawn" else notation)
        kinds[letter] = Kind(
            letter, name, notation, moves, royal=key == "king" or letter in consorts, pawn=key == "pawn"
        )
    if len(kinds) > MAX_KINDS:
        raise DefinitionError(f"a game can have at most {MAX_KINDS} kinds of piece")
    return tuple(kinds.values())


def _castlings(keys: _Keys, kinds: tuple[Kind, ...], files: int, ranks: int) -> tuple[Castling, ...]:
    """The king castles from where it starts, with a rook at either end of its rank."""
    home = _number("castlingRank", keys.text("castlingRank", "1"), 1, ranks) - 1
    wings = [("K", "castlingKingsideFile", "g", files - 1, 1), ("Q", "castlingQueensideFile", "c", 0, -1)]
    goals = {(colour, key): keys.sided(key, colour, goal) for colour in (WHITE, BLACK) for _, key, goal, _, _ in wings}
    if not keys.flag("castling", True):
        return ()
    king = next(kind.letter for kind in kinds if kind.royal)
    rows = keys.text("startFen").split()[0].split("/")[::-1]
    found = []
    for colour, rank in ((WHITE, home), (BLACK, ranks - 1 - home)):
        row = re.sub(r"\d+", lambda run: "." * int(run[0]), rows[rank])
        start = square_at(row.index(king.lower() if colour else king), rank)
        for letter, key, _, corner, toward in wings:
            low, high = sorted((file_of(start) + 2 * toward, corner - toward))
            goal = square_at(_number(key, goals[colour, key], low + 1, high + 1) - 1, rank)
            right = letter.lower() if colour else letter
            found.append(Castling(right, start, goal, square_at(corner, rank), goal - toward))
    return tuple(found)


def define(name: str, values: Mapping[str, str]) -> Variant:
    """The game that these keys, inherited ones included, describe. Raises DefinitionError."""
    keys = _Keys(values)
    files = _number("maxFile", keys.text("maxFile", "8"), 1, MAX_SIDE)
    ranks = _number("maxRank", keys.text("maxRank", "8"), 1, MAX_SIDE)
    kinds = _kinds(keys)
    family = family_named(keys.text("family", "orthodox"))

    def regions(key: str, white: str, black: str) -> tuple[frozenset[int], ...]:
        return tuple(_region(keys.sided(key, colour, text), files, ranks) for colour, text in enumerate((white, black)))

    double_steps = regions("doubleStepRegion", "*2", "*7")
    triple_steps = regions("tripleStepRegion", "-", "-")
    if not keys.flag("doubleStep", True):
        double_steps = triple_steps = (frozenset(), frozenset())
    variant = Variant(
        name=name,
        aliases=tuple(keys.text("aliases").split()),
        summary=keys.text("summary"),
        family=keys.text("family", "orthodox"),
        files=files,
        ranks=ranks,
        start_fen=keys.text("startFen"),
        kinds=kinds,
        castlings=_castlings(keys, kinds, files, ranks),
        double_steps=double_steps,
        triple_steps=triple_steps,
        en_passant=keys.text("enPassantTypes", "p") != "-",
        promotions=tuple(keys.sided("promotionPieceTypes", colour, "nbrq").upper().strip("-") for colour in (0, 1)),
        promotion_regions=regions("promotionRegion", "*8", "*1"),
        must_promote=keys.flag("mandatoryPawnPromotion", True),
        promotion_limits={
            letter: _number("promotionLimit", limit, 1, 100) for letter, limit in keys.pairs("promotionLimit").items()
        },
        orthodox_dead_positions=keys.flag("orthodoxDeadPositions", False),
        clock_limit=2 * _number("nMoveRule", keys.text("nMoveRule", "50"), 1, 50),
        settings={
            key: keys.text(key, default) for key, default in (family.keys | {family.power_key: ""}).items() if key
        },
    )
    if keys.unread:
        raise DefinitionError(f"{name}: the key {quoted(min(keys.unread))} is not supported")
    return family.adapt(variant)
