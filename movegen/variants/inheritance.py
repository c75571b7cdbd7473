"""Inheritance: the keys that hold once a section has been laid over its parent's.

As in Fairy-Stockfish, a letter means the piece that has it when the key is read, and a piece that is removed or
declared again is no longer one that pawns promote to.
"""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tenfold.movegen.board.squares import MAX_SIDE, square_at
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.sections import Section
from tenfold.support.errors import DefinitionError, KeyFault, quoted

MAX_DEPTH = 50  # of inheritance

_NOT_INHERITED = ("aliases", "summary", "promotionRank", "doubleStepRank", "doubleStepRankMin")
_VERDICTS = {"win": WIN, "loss": LOSS, "draw": DRAW}
ANY = "*"  # in a set of pieces
_WIDEST = 12  # files that Fairy-Stockfish can name


class Setting(NamedTuple):
    value: str
    written: str  # the key that gave it, which may be a broader or an older one
    line: int  # 0 in Tenfold's own files
    depth: int  # of its section, below the first ancestor


class Piece(NamedTuple):
    letter: str
    betza: str
    name: str = ""


def number(key: str, text: str, low: int, high: int) -> int:
    """A number, or for a key of files a letter, counted from 1. Raises KeyFault."""
    is_file = "File" in key and re.fullmatch("[a-zA-Z]", text)
    value = ord(text.lower()) - ord("a") + 1 if is_file else int(text) if re.fullmatch("[0-9]{1,9}", text) else -1
    if not low <= value <= high:
        letters = f" ({chr(96 + low)} to {chr(96 + high)})" * ("File" in key)
        raise KeyFault(key, f"must be from {low} to {high}{letters}, not {quoted(text)}")
    return value


@dataclass
class Inheritance:
    """Pieces are known by their keys, such as `rook`. Keys of `keys.SIDED` are held only with their colours."""

    settings: dict[str, Setting] = field(default_factory=dict)
    pieces: dict[str, Piece] = field(default_factory=dict)
    sets: dict[str, frozenset[str]] = field(default_factory=dict)
    limits: dict[str, int] = field(default_factory=dict)
    promoted: dict[str, str] = field(default_factory=dict)  # what each piece becomes
    depth: int = 0
    source: str = ""  # the user's sections that it is made of
    notes: list[str] = field(default_factory=list)  # on the last of them

    def text(self, key: str, default: str = "") -> str:
        return self.settings[key].value if key in self.settings else default

    def flag(self, key: str, default: bool) -> bool:
        value = self.text(key, str(default))
        if value.lower() not in ("true", "false"):
            raise KeyFault(key, f"must be true or false, not {quoted(value)}")
        return value.lower() == "true"

    def count(self, key: str, default: int, low: int, high: int) -> int:
        return number(key, self.text(key, str(default)), low, high)

    def verdict(self, key: str, default: str) -> int:
        if (value := self.text(key, default).lower()) not in _VERDICTS:
            raise KeyFault(key, f"must be win, loss or draw, not {quoted(value)}")
        return _VERDICTS[value]

    def letters(self, key: str, *default: str) -> frozenset[str]:
        """Of a set of pieces, those that the game still has."""
        names = self.sets.get(key, frozenset(default))
        return frozenset(piece.letter for name, piece in self.pieces.items() if names & {name, ANY})

    def file(self, key: str, default: int) -> int:
        """From 0. It may lie off the board."""
        return self.count(key, default, 1, _WIDEST) - 1

    def region(self, key: str, default: str) -> frozenset[int]:
        """The squares that it names on the board."""
        places: set[tuple[int, int]] = set()
        for word in self.text(key, default).lower().split():
            if word == "-":
                break
            if not (parts := re.fullmatch(r"([a-l*])(10|[1-9]|\*)", word)):
                raise KeyFault(
                    key, f"takes squares such as e4, ranks such as *2 and files such as e*, not {quoted(word)}"
                )
            files = range(_WIDEST) if parts[1] == "*" else [ord(parts[1]) - ord("a")]
            ranks = range(MAX_SIDE) if parts[2] == "*" else [int(parts[2]) - 1]
            places.update((file, rank) for file in files for rank in ranks)
        width, height = (self.count(size, 8, 1, MAX_SIDE) for size in ("maxFile", "maxRank"))
        return frozenset(square_at(file, rank) for file, rank in places if file < width and rank < height)

    def regions(self, key: str, white: str, black: str) -> tuple[frozenset[int], ...]:
        return self.region(f"{key}White", white), self.region(f"{key}Black", black)

    def piece_called(self, key: str, letter: str) -> str:
        for name, piece in self.pieces.items():
            if piece.letter == letter.upper():
                return name
        raise KeyFault(key, f"names {quoted(letter)}, which is no piece of this game")

    def is_stated_since(self, key: str, other: str) -> bool:
        """Whether a user's file gives `key` in the section that gives `other`, or in a later one."""
        since = self.settings[other].depth if other in self.settings else 0
        return key in self.settings and self.settings[key].line > 0 and self.settings[key].depth >= since

    def error(self, fault: KeyFault, header: int) -> DefinitionError:
        """The fault with its line: that of the game's `header`, if the key is not written in the user's file."""
        setting = self.settings.get(fault.key)
        if setting and setting.line:
            return DefinitionError(f"line {setting.line}: {setting.written} {fault.reason}")
        return DefinitionError(f"line {header}: {fault.key} (which this game inherits, or leaves out) {fault.reason}")

    def child(self, section: Section, *, is_users: bool) -> Inheritance:
        """Raises DefinitionError."""
        if section.fault or self.depth >= MAX_DEPTH:
            raise DefinitionError(
                section.fault or f"line {section.line}: a game can have at most {MAX_DEPTH} ancestors"
            )
        kept = {key: setting for key, setting in self.settings.items() if key not in _NOT_INHERITED}
        source = self.source + section.text() * is_users
        child = replace(self, settings=kept, depth=self.depth + 1, source=source, notes=[])
        child.pieces, child.sets, child.limits = dict(self.pieces), dict(self.sets), dict(self.limits)
        child.promoted = dict(self.promoted)
        try:
            child.take(section, is_users)
        except KeyFault as fault:
            raise child.error(fault, section.line) from None
        return child

    def take(self, section: Section, is_users: bool) -> None:
        own: dict[str, Setting] = {}
        for written, value, line in section.entries:
            key = keys.spelt(written) or written
            if not value and keys.spelt(key):
                self.notes.append(f"line {line}: {key} has no value, and so no effect")
                continue
            if key in own:
                self.notes.append(f"line {own[key].line}: {key} has no effect, since line {line} gives it again")
            if key in keys.WITHOUT_EFFECT:
                self.notes.append(f"line {line}: {key} has no effect: {keys.WITHOUT_EFFECT[key]}")
            own[key] = Setting(value, key, line * is_users, self.depth)
        self.settings |= own
        own = self._sided(own)
        self.settings |= own
        self._take_pieces(own)
        self._take_piece_lists(own)
        # Fairy-Stockfish forgets the regions of a game without double steps, so its heirs must give them again.
        regions = [f"doubleStepRegion{colour}" for colour in keys.COLOURS]
        if not self.flag("doubleStep", True):
            self._note_overruled([own[key] for key in regions if key in own], "doubleStep is false")
            self.settings |= dict.fromkeys(regions, Setting("-", "doubleStep", 0, self.depth))
        elif all(self.text(key) == "-" for key in regions):
            self._note_overruled([own["doubleStep"]] if "doubleStep" in own else [], "no doubleStepRegion is left")
            self.settings["doubleStep"] = Setting("false", "doubleStep", 0, self.depth)

    def _note_overruled(self, settings: list[Setting], why: str) -> None:
        self.notes += dict.fromkeys(f"line {each.line}: {each.written} has no effect, since {why}" for each in settings)

    def _sided(self, own: dict[str, Setting]) -> dict[str, Setting]:
        """Spell out the keys that stand for others. The most particular holds."""
        broad: dict[str, Setting] = {}
        if "promotionRank" in own:
            broad |= self._ranks("promotionRegion", own["promotionRank"], self.count("promotionRank", 8, 1, MAX_SIDE))
        if stated := own.get("doubleStepRank") or own.get("doubleStepRankMin"):
            if "doubleStepRank" in own and "doubleStepRankMin" in own:
                raise KeyFault("doubleStepRankMin", "is not read beside doubleStepRank: use doubleStepRegionWhite")
            ranks = (self.count(key, 2, 1, MAX_SIDE) for key in ("doubleStepRankMin", "doubleStepRank"))
            broad |= self._ranks("doubleStepRegion", stated, *ranks)
        wider = {"castlingRookPiece": ("castlingRookPieces",), "pawnTypes": keys.PAWN_ROLES}
        for key, narrower in (wider | {key: (key,) for key in keys.SIDED}).items():
            if key in own:
                broad |= {each + colour: own[key] for each in narrower for colour in keys.COLOURS}
        return broad | {keys.OLDER[key]: own[key] for key in own if key in keys.OLDER} | own

    def _ranks(self, key: str, stated: Setting, low: int, high: int = MAX_SIDE) -> dict[str, Setting]:
        last = self.count("maxRank", 8, 1, MAX_SIDE)
        white = range(low, min(high, last) + 1)
        regions = white, [last + 1 - rank for rank in white]
        texts = (" ".join(f"*{rank}" for rank in ranks) or "-" for ranks in regions)
        return {key + colour: stated._replace(value=text) for colour, text in zip(keys.COLOURS, texts, strict=True)}

    def _remove(self, name: str) -> None:
        self.pieces.pop(name, None)
        for colour in keys.COLOURS:
            key = f"promotionPieceTypes{colour}"
            self.sets[key] = self.sets.get(key, frozenset()) - {name}

    def _take_pieces(self, own: dict[str, Setting]) -> None:
        taken: dict[str, str] = {}
        for name in filter(own.__contains__, keys.PIECES):
            value = own[name].value
            if value == "-":
                self._remove(name)
                continue
            if not (parts := re.fullmatch(r"([a-zA-Z])\s*(?::\s*(.*))?", value)):
                raise KeyFault(name, f"needs a letter, or - to remove the piece, not {quoted(value)}")
            letter, notation = parts[1].upper(), parts[2]
            if name in keys.CUSTOM_PIECES and notation is None:
                raise KeyFault(name, f"needs its moves in Betza notation, as in {parts[1]}:BN")
            if notation is not None and name not in (*keys.CUSTOM_PIECES, "king"):
                raise KeyFault(name, "has fixed moves: use customPiece1 for a piece of your own")
            if letter in taken:
                raise KeyFault(name, f"has the same letter as {taken[letter]}")
            taken[letter] = name
            for holder in [other for other, piece in self.pieces.items() if piece.letter == letter]:
                self._remove(holder)
            self.pieces[name] = Piece(letter, keys.NAMED_PIECES[name] if notation is None else notation)

    def _take_piece_lists(self, own: dict[str, Setting]) -> None:
        for key in filter(own.__contains__, keys.PIECE_SETS):
            letters, takes_any = (
                "".join(own[key].value.split()).removesuffix("-"),
                key.startswith(("flag", "extinction")),
            )
            self.sets[key] = frozenset(
                ANY if takes_any and letter == ANY else self.piece_called(key, letter) for letter in letters
            )
        key = "promotedPieceType"
        for letter, new in self._pairs(own, key, "s:g") if self.text(key) != "-" else ():
            self.promoted[self.piece_called(key, letter)] = "" if new == "-" else self.piece_called(key, new)
        for letter, limit in self._pairs(own, "promotionLimit", "q:1"):
            self.limits[self.piece_called("promotionLimit", letter)] = number("promotionLimit", limit, 0, 100)
        for letter, title in self._pairs(own, "pieceNames", "z:zebra"):
            if len(title) > 30 or not title.isprintable():
                raise KeyFault("pieceNames", f"takes names of up to 30 printable characters, not {quoted(title)}")
            name = self.piece_called("pieceNames", letter)
            self.pieces[name] = self.pieces[name]._replace(name=title.replace("_", " "))

    def _pairs(self, own: dict[str, Setting], key: str, example: str) -> list[tuple[str, str]]:
        words = re.sub(r"\s?:\s?", ":", " ".join(own[key].value.split())).split() if key in own else []
        for word in words:
            if not re.fullmatch(".:.+", word):
                raise KeyFault(key, f"takes pairs such as {example}, not {quoted(word)}")
        return [(word[0], word[2:]) for word in words]
