"""A game in XBoard's terms: the game of its own that it is played as, and one letter for each kind of piece."""

import re
from enum import StrEnum
from functools import cache

from tenfold import WHITE, Board
from tenfold.movegen.orthodox import Orthodox
from tenfold.movegen.variant import Variant
from tenfold.pgn.dialect import spare_letters, xboard_letters
from tenfold.protocol.cecp_notation import Notation, men_in, placement_of

_SYMBOL = re.compile(r"\+?[A-Za-z]~?")


class Parent(StrEnum):
    """The game of XBoard's on which ours is built. Each of the last three allows one thing that a step may need."""

    REFEREED = "fairy"
    PASSES = "lion"
    SWAPS = "seirawan"
    DROPS = "bughouse"


class Wire(Notation):
    """XBoard's notation for one game."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.parent = self._parent()
        spare = spare_letters(variant)
        self._outward = xboard_letters(variant, spare)
        self._inward = {theirs: ours for ours, theirs in reversed(self._outward.items())}
        self.no_piece = next(spare)  # A man that is promoted to this letter vanishes.
        # In a swap, the suffix names the enemy that is left behind by a nickname in the mover's letter case.
        self.nicknames = {letter: next(spare) for letter in self._inward if self.parent is Parent.SWAPS}

    @property
    def is_refereed(self) -> bool:
        """Whether XBoard can be taught the rules. If not, its legality testing must be off."""
        return self.parent is Parent.REFEREED

    def _parent(self) -> Parent:
        if type(self.family) is Orthodox:
            return Parent.REFEREED
        if any(move.drop for move in Board(self.variant.name).legal_moves):
            return Parent.DROPS
        return Parent.SWAPS if self.family.power_key and _has_swaps(self.variant) else Parent.PASSES

    def write_symbol(self, symbol: str) -> str:
        return _translated(symbol, self._outward)

    def read_symbol(self, symbol: str) -> str:
        return _translated(symbol, self._inward)

    def write_men(self, men: dict[str, str]) -> dict[str, str]:
        return {square: self.write_symbol(symbol) for square, symbol in men.items()}

    def write_fen(self, fen: str) -> str:
        placement, *fields = fen.split()
        return " ".join([_SYMBOL.sub(lambda symbol: self.write_symbol(symbol[0]), placement), *fields[:5]])

    def read_fen(self, text: str) -> str:
        fields = super().read_fen(text).split()
        if fields:
            fields[0] = _SYMBOL.sub(lambda symbol: self.read_symbol(symbol[0]), fields[0])
            if self.loses_marks and "~" not in fields[0]:
                fields[0] = self._with_marks(fields[0])
        if len(fields) > 2 and not self.is_refereed:  # XBoard may add the files of men that have not moved.
            fields[2] = re.sub("[^KQkq]", "", fields[2]) or "-"
        return " ".join(fields)

    @property
    def loses_marks(self) -> bool:
        return len(self._inward) < len(self._outward)

    def _with_marks(self, placement: str) -> str:
        """Give each man the mark that its side's men on that file have at the start."""
        start = men_in(self.variant.start_fen.split()[0])
        marked = {(square[0], symbol.isupper()) for square, symbol in start.items() if symbol.endswith("~")}
        men = men_in(placement)
        if placement_of(self.variant, men) != placement:
            return placement
        marks = {square: "~" * ((square[0], symbol.isupper()) in marked) for square, symbol in men.items()}
        return placement_of(self.variant, {square: men[square] + mark for square, mark in marks.items()})


@cache
def wire_of(variant: Variant) -> Wire:
    return Wire(variant)


def colour_of(symbol: str) -> bool:
    return symbol.isupper() == WHITE


def _translated(symbol: str, letters: dict[str, str]) -> str:
    letter = letters.get(symbol.upper(), symbol.upper())
    return letter if symbol.isupper() else letter.lower()


def _has_swaps(variant: Variant) -> bool:
    """Tell whether a man can change places with an enemy, by trying the array with no pawns between the armies."""
    pawns = {kind.letter for kind in variant.kinds if kind.pawn}
    men = {square: man for square, man in Board(variant.name).piece_map().items() if man.upper() not in pawns}
    board = Board(variant.name, f"{placement_of(variant, men)} w")
    for move in board.legal_moves:
        if move.to_square in men:
            board.push(move)
            if len(board.piece_map()) == len(men):
                return True
            board.pop()
    return False
