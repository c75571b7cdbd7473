"""A game's definition, in plain Python values."""

import functools
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tenfold.movegen.board.squares import NOWHERE, file_of, rank_of, square_at
from tenfold.movegen.variants.betza import Stride

if TYPE_CHECKING:
    from tenfold.movegen.families.combined.rule import Rule


NEVER = 1 << 30
"""A count for a draw that is never reached."""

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
    first_moves: tuple[Stride, ...] = ()  # besides, from where a pawn has its double step
    promoted_to: str = ""  # for the form that a promoted man has, the letter of the kind that it moves and counts as

    @property
    def type(self) -> str:
        """The letter under which limits, regions and goals count it."""
        return self.promoted_to or self.letter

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
    king: str  # as a FEN writes it
    rook: str
    written_to: int  # the rook's square, where `king_to` would read as a move of the king's own, or is not toward it


@dataclass(frozen=True, eq=False)
class Variant:
    """Pairs are indexed by colour, and regions are sets of squares."""

    name: str
    aliases: tuple[str, ...]
    summary: str
    family: str
    files: int
    ranks: int
    holes: frozenset[int]  # the squares that are missing
    start_fen: str
    kinds: tuple[Kind, ...]
    castlings: tuple[Castling, ...]
    shuffled: bool  # it has many arrays, and castling is written as the king taking his rook
    scharnagl_arrays: bool  # see `arrays.meets_scharnagls_conditions`
    double_steps: tuple[frozenset[int], ...]
    triple_steps: tuple[frozenset[int], ...]
    en_passant: bool
    en_passant_regions: tuple[frozenset[int], ...]  # where a side may take so
    promotions: tuple[str, ...]
    promotion_regions: tuple[frozenset[int], ...]
    must_promote: bool
    must_promote_at_end: bool
    promotion_limits: Mapping[str, int]
    orthodox_dead_positions: bool
    stalemate: int  # the verdict of `family`, for the side that has no step
    clock_limit: int
    repetitions: int
    settings: Mapping[str, str]  # the values of its family's own keys
    rules: tuple[Rule, ...]  # those that it combines, in the family `combined`
    source: str  # the sections of a user's file that define it; empty for a built-in game

    @functools.cached_property
    def squares(self) -> list[int]:
        """With any that are missing."""
        return [square_at(file, rank) for rank in range(self.ranks) for file in range(self.files)]

    @functools.cached_property
    def kept(self) -> dict[object, Any]:
        """The results of the functions that are cached `per_variant`."""
        return {}

    @property
    def style(self) -> str:
        """Equal for games that differ in little but their boards and pieces."""
        return "-".join(rule.name for rule in self.rules) or self.family

    def rule[Chosen](self, sort: type[Chosen]) -> Chosen | None:
        return next((rule for rule in self.rules if isinstance(rule, sort)), None)

    def with_field(self, index: int, text: str) -> Variant:
        """With another field in the FEN of its start."""
        fields = self.start_fen.split()
        return replace(self, start_fen=" ".join([*fields[:index], text, *fields[index + 1 :]]))

    def with_short_pawns(self) -> Variant:
        return replace(self, double_steps=_NO_SQUARES, triple_steps=_NO_SQUARES, en_passant=False)

    def without_promotion(self) -> Variant:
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

    def piece_set(self, colour: int, types: Container[str]) -> int:
        """A bit for each of a side's pieces whose `Kind.type` is among these."""
        return sum(1 << piece for piece in self.pieces(colour) if self.kind(piece).type in types)

    def promotion_choices(self, colour: int) -> list[int]:
        """What a pawn may become. Where promoted men bear a mark, these are the marked forms."""
        letters = self.promotions[colour]
        marked = {kind.promoted_to: kind for kind in self.kinds if kind.letter == f"{kind.promoted_to}~"}
        plain = [kind for kind in self.kinds if kind.bare_letter in letters and not kind.promoted_to]
        return [self.piece(marked.get(kind.letter, kind).letter) + colour for kind in plain]

    def crowned(self) -> Kind | None:
        """What a pawn becomes where it has no choice: the queen, or else the piece with most moves."""
        pieces = [kind for kind in self.kinds if not (kind.pawn or kind.royal) and kind.letter == kind.bare_letter]
        return max(pieces, key=lambda kind: (kind.name == "queen", sum(way.reach for way in kind.moves)), default=None)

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


def per_variant[Kept](function: Callable[[Variant], Kept]) -> Callable[[Variant], Kept]:
    """Like `functools.cache`, but a result is freed with its game."""

    @functools.wraps(function)
    def cached(variant: Variant) -> Kept:
        kept = variant.kept
        result: Kept = kept[function] if function in kept else kept.setdefault(function, function(variant))
        return result

    return cached
