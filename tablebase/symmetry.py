"""The ways to turn or mirror a board that change nothing in an ending."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tenfold.movegen.board.squares import BLACK, WHITE, file_of, rank_of, square_at
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.betza import Stride
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.tablebase.material import Material, kinds_to_come


class Symmetry(NamedTuple):
    mirrors_files: bool
    mirrors_ranks: bool
    transposes: bool = False

    def vector(self, dx: int, dy: int) -> tuple[int, int]:
        dx, dy = -dx if self.mirrors_files else dx, -dy if self.mirrors_ranks else dy
        return (dy, dx) if self.transposes else (dx, dy)

    def square(self, variant: Variant, square: int) -> int:
        file = variant.files - 1 - file_of(square) if self.mirrors_files else file_of(square)
        rank = variant.ranks - 1 - rank_of(square) if self.mirrors_ranks else rank_of(square)
        return square_at(rank, file) if self.transposes else square_at(file, rank)

    def region(self, variant: Variant, squares: Iterable[int]) -> frozenset[int]:
        return frozenset(self.square(variant, square) for square in squares)

    def stride(self, stride: Stride) -> Stride:
        dx, dy = self.vector(stride.dx, stride.dy)
        return replace(stride, dx=dx, dy=dy, gates=tuple(self.vector(*gate) for gate in stride.gates), term="")

    def keeps(self, kind: Kind) -> bool:
        return all(
            set(map(self.stride, strides)) == set(map(_SAME.stride, strides))
            for strides in (kind.moves, kind.first_moves)
        )


_SAME = Symmetry(False, False)
_ALL = list(itertools.starmap(Symmetry, itertools.product((False, True), repeat=3)))


def pawn_regions(variant: Variant) -> list[tuple[frozenset[int], ...]]:
    return [variant.promotion_regions, variant.double_steps, variant.triple_steps, variant.en_passant_regions]


def symmetries(variant: Variant, material: Material) -> list[Symmetry]:
    """The first is the identity."""
    kinds = kinds_to_come(variant, material)
    regions = [frozenset(variant.squares) - variant.holes, *tables_of(variant).family.landmarks()]
    if any(kind.pawn for kind in kinds):
        regions += [frozenset(variant.rank_squares(WHITE, 0)), *itertools.chain(*pawn_regions(variant))]
    return [
        symmetry
        for symmetry in _ALL
        if all(map(symmetry.keeps, kinds)) and all(symmetry.region(variant, region) == region for region in regions)
    ]


def colour_flip(variant: Variant) -> Symmetry | None:
    """How the board turns when the sides exchange their colours, if that leaves the game as it is."""
    family = tables_of(variant).family
    alike = set(variant.promotions[WHITE]) == set(variant.promotions[BLACK])
    alike &= family.is_kingless(WHITE) == family.is_kingless(BLACK)
    if not alike or variant.rules or any(state.extra for state in family.ending_states()):
        return None
    flips = [Symmetry(True, True)]  # Black's moves are White's, turned half round
    flips += [Symmetry(False, True)] * all(map(Symmetry(True, False).keeps, variant.kinds))
    pairs = [(variant.holes, variant.holes), *pawn_regions(variant)]
    return next((flip for flip in flips if all(flip.region(variant, white) == black for white, black in pairs)), None)
