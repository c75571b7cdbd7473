"""A game's definition, in plain Python values."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace

from tenfold.movegen.betza import Stride
from tenfold.movegen.squares import NOWHERE, file_of, rank_of, square_at

_NO_SQUARES: tuple[frozenset[int], ...] = (frozenset(), frozenset())


@dataclass(frozen=True)
class Kind:
    """A kind of piece. `letter` is White's, as a FEN writes it, with any `+` or `~`."""

    letter: str
    name: str
    betza: str
    moves: tuple[Stride, ...]
    royal: bool = False
    pawn: bool = False

    @property
    def bare_letter(self) -> str:
        """As a move writes it."""
        return self.letter.strip("+~")

    @property
    def identity(self) -> str:
        """The same for any piece that moves alike, whatever its game calls it."""
        return "royal " * self.royal + ("pawn" if self.pawn else self.betza)


@dataclass(frozen=True)
class Castling:
    letter: str
    king_from: int
    king_to: int
    rook_from: int
    rook_to: int


@dataclass(frozen=True, eq=False)
class Variant:
    """Pairs are indexed by colour, and regions are sets of squares."""

    name: str
    aliases: tuple[str, ...]
    summary: str
    family: str
    files: int
    ranks: int
    start_fen: str
    kinds: tuple[Kind, ...]
    castlings: tuple[Castling, ...]
    double_steps: tuple[frozenset[int], ...]
    triple_steps: tuple[frozenset[int], ...]
    en_passant: bool
    promotions: tuple[str, ...]
    promotion_regions: tuple[frozenset[int], ...]
    must_promote: bool
    promotion_limits: Mapping[str, int]
    orthodox_dead_positions: bool
    clock_limit: int
    settings: Mapping[str, str]  # the values of its family's own keys

    @functools.cached_property
    def squares(self) -> list[int]:
        return [square_at(file, rank) for rank in range(self.ranks) for file in range(self.files)]

    def without_castling(self) -> "Variant":
        fields = self.start_fen.split()
        return replace(self, castlings=(), start_fen=" ".join([*fields[:2], "-", *fields[3:]]))

    def with_short_pawns(self) -> "Variant":
        return replace(self, double_steps=_NO_SQUARES, triple_steps=_NO_SQUARES, en_passant=False)

    def without_promotion(self) -> "Variant":
        return replace(self, promotions=("", ""), promotion_regions=_NO_SQUARES)

    def offset(self, square: int, dx: int, dy: int) -> int:
        """The square so many files and ranks from another, or NOWHERE if that is off the board."""
        file, rank = file_of(square) + dx, rank_of(square) + dy
        return square_at(file, rank) if 0 <= file < self.files and 0 <= rank < self.ranks else NOWHERE

    def facing(self, colour: int, square: int) -> int:
        """The square that is to White what `square` is to `colour`."""
        return square_at(file_of(square), self.ranks - 1 - rank_of(square)) if colour else square

    def pawn_run(self, colour: int, square: int) -> int:
        """How far a pawn may advance from a square."""
        return 3 if square in self.triple_steps[colour] else 2 if square in self.double_steps[colour] else 1

    def pieces(self, colour: int) -> range:
        return range(2 + colour, 2 * len(self.kinds) + 2, 2)

    def all_pieces(self) -> range:
        return range(2, 2 * len(self.kinds) + 2)

    def rank_squares(self, colour: int, *ranks: int) -> list[int]:
        """The squares of some ranks, counted from 0 on a side's own edge."""
        return [self.facing(colour, square_at(file, rank)) for rank in ranks for file in range(self.files)]

    def kind(self, piece: int) -> Kind:
        return self.kinds[piece // 2 - 1]

    def symbol(self, piece: int) -> str:
        """A piece as a FEN writes it."""
        letter = self.kind(piece).letter
        return letter.lower() if piece & 1 else letter

    def piece(self, symbol: str) -> int:
        """The piece that a FEN writes as `symbol`, or 0."""
        for index, kind in enumerate(self.kinds, 1):
            if symbol in (kind.letter, kind.letter.lower()):
                return 2 * index + (symbol != kind.letter)
        return 0
