"""A game's definition, in plain Python values."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from tenfold.movegen.betza import Stride
from tenfold.movegen.squares import NOWHERE, file_of, rank_of, square_at


@dataclass(frozen=True)
class Kind:
    """A kind of piece. `letter` is White's, as a FEN writes it."""

    letter: str
    name: str
    betza: str
    moves: tuple[Stride, ...]
    royal: bool = False
    pawn: bool = False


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

    @functools.cached_property
    def squares(self) -> list[int]:
        return [square_at(file, rank) for rank in range(self.ranks) for file in range(self.files)]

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
