"""A game in XBoard's terms: the game of its own that it is played as, and one letter for each kind of piece."""

import re
from enum import StrEnum

from tenfold import WHITE, TenfoldError
from tenfold.movegen.board.squares import file_of, rank_of
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.families.base import Family
from tenfold.movegen.notation import epd
from tenfold.movegen.variants import files
from tenfold.movegen.variants.variant import Variant, per_variant
from tenfold.pgn.dialect import spare_letters, xboard_letters
from tenfold.protocol.cecp.notation import Notation, men_in, placement_of
from tenfold.protocol.cecp.xboard.betza import can_write

_KNOWN = {"chess", "capablanca", "gothic", "janus", "grand", "fischerandom", "caparandom", "crazyhouse", "great"}
_KNOWN_BORROWED = {"berolina", "shatranj", "spartan", "knightmate", "3check", "losers", "giveaway", "suicide"}
_UNJUDGED = "great"  # XBoard shows it, but takes its pieces for others when it tests a move.
_SYMBOL = re.compile(r"\+?[A-Za-z]~?")


class Parent(StrEnum):
    """The game of XBoard's on which ours is built. Each but the first allows one thing that a step may need."""

    REFEREED = "fairy"
    PASSES = "lion"
    SWAPS = "seirawan"
    DROPS = "bughouse"
    RECYCLES = "crazyhouse"


class Wire(Notation):
    """XBoard's notation for one game."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.parent = self._parent()
        promoted = sum(kind.letter.startswith("+") for kind in variant.kinds)
        if len(list(spare_letters(variant))) < (len(variant.kinds) + 2 if self.parent is Parent.SWAPS else promoted):
            raise TenfoldError(f"XBoard has too few letters to show the swaps or promotions of {variant.name}")
        spare = spare_letters(variant)
        self._outward = xboard_letters(variant, spare)
        self._inward = {theirs: ours for ours, theirs in reversed(self._outward.items())}
        self.no_piece = next(spare, "")  # A man that is promoted to this letter vanishes.
        # In a swap, the suffix names the enemy that is left behind by a nickname in the mover's letter case.
        self.nicknames = {letter: next(spare) for letter in self._inward if self.parent is Parent.SWAPS}

    @property
    def is_refereed(self) -> bool:
        """Whether XBoard can be taught the rules. If not, its legality testing must be off."""
        return self.parent is Parent.REFEREED

    @property
    def is_known(self) -> bool:
        """Whether XBoard has this game built in, by our rules."""
        name = self.variant.name
        return (
            self.variant is files.borrowed(name)
            if name in _KNOWN_BORROWED
            else name in _KNOWN and not self.variant.source
        )

    def _parent(self) -> Parent:
        variant = self.variant
        can_be_taught = _is_like_chess(variant, self.family) if variant.source else not variant.promotion_limits
        if (self.is_known and variant.name != _UNJUDGED) or (
            can_be_taught and (self.family.only_adds_pieces or _has_plain_drops(variant))
        ):
            return Parent.REFEREED
        if self.family.has_drops:
            return Parent.RECYCLES if self.family.recycles else Parent.DROPS
        return Parent.SWAPS if self.family.has_swaps else Parent.PASSES

    def write_symbol(self, symbol: str) -> str:
        return _translated(symbol, self._outward)

    def read_symbol(self, symbol: str) -> str:
        return _translated(symbol, self._inward)

    def write_men(self, men: dict[str, str]) -> dict[str, str]:
        return {square: self.write_symbol(symbol) for square, symbol in men.items()}

    def write_fen(self, fen: str) -> str:
        placement, *fields = epd.fen_fields(fen)
        return " ".join([_SYMBOL.sub(lambda symbol: self.write_symbol(symbol[0]), placement), *fields[:5]])

    def read_fen(self, text: str) -> str:
        fields = super().read_fen(text).split()
        if fields:
            fields[0] = _SYMBOL.sub(lambda symbol: self.read_symbol(symbol[0]), fields[0])
            if self.loses_marks and "~" not in fields[0]:
                fields[0] = self._with_marks(fields[0])
        if len(fields) > 2 and self.parent is Parent.SWAPS:  # There XBoard adds the files of men that have not moved.
            fields[2] = re.sub("[^KQkq]", "", fields[2]) or "-"
        return " ".join(fields)

    @property
    def loses_marks(self) -> bool:
        return any("~" in kind.letter and not kind.promoted_to for kind in self.variant.kinds)

    def _with_marks(self, placement: str) -> str:
        """Give each man the mark that its side's men on that file have at the start."""
        start = men_in(self.variant.start_fen.split()[0])
        marked = {(square[0], symbol.isupper()) for square, symbol in start.items() if symbol.endswith("~")}
        men = men_in(placement)
        if placement_of(self.variant, men) != placement:
            return placement
        marks = {square: "~" * ((square[0], symbol.isupper()) in marked) for square, symbol in men.items()}
        return placement_of(self.variant, {square: men[square] + mark for square, mark in marks.items()})


@per_variant
def wire_of(variant: Variant) -> Wire:
    return Wire(variant)


def colour_of(symbol: str) -> bool:
    return symbol.isupper() == WHITE


def _translated(symbol: str, letters: dict[str, str]) -> str:
    letter = letters.get(symbol.upper(), symbol.upper())
    return letter if symbol.isupper() else letter.lower()


def _has_plain_drops(variant: Variant) -> bool:
    """Tell whether a game's one rule is that of crazyhouse, which XBoard knows on any board."""
    if variant.style != "drops":
        return False
    [own], [usual] = variant.rules, files.built_in("crazyhouse").rules
    return vars(own) == vars(usual) | {"regions": (frozenset(variant.squares),) * 2}


def _is_like_chess(variant: Variant, family: Family) -> bool:
    """Tell whether a user's game asks nothing of XBoard but pieces that can be described to it."""
    for colour in range(2):
        pawns = {at for at, piece in family.array.items() if piece & 1 == colour and variant.kind(piece).pawn}
        runway = variant.double_steps[colour]
        homes = {rank_of(variant.facing(colour, square)) for square in runway | pawns}
        has_usual_pawns = (
            variant.promotion_regions[colour] == set(variant.rank_squares(colour ^ 1, 0))
            and "Q" in variant.promotions[colour]
            and (not runway or (homes == {1} and pawns <= runway and variant.triple_steps[colour] in (set(), runway)))
            and variant.en_passant_regions[colour] == set(variant.squares)
        )
        if family.is_kingless(colour) or not has_usual_pawns:
            return False
    return (
        all(can_write(stride) for kind in variant.kinds for stride in kind.moves)
        and all(kind.betza == "K" for kind in variant.kinds if kind.royal)
        and all(way.written_to == way.king_to != way.rook_from for way in variant.castlings)
        and all(file_of(way.rook_from) in (0, variant.files - 1) for way in variant.castlings)
        and (variant.must_promote, variant.stalemate, variant.clock_limit) == (True, DRAW, 100)
        and variant.repetitions == 3
    )
