"""A game's evaluation as plain data, from White's side. `derive` makes it, and `evaluator` packs it for the kernels."""

from dataclasses import dataclass, field

Pair = tuple[float, float]
"""Centipawns in the middle game and in the ending."""


@dataclass
class KindValues:
    """See `records.PieceWeights`."""

    material: Pair
    squares: dict[int, Pair]
    mobility: list[Pair] = field(default_factory=list)  # by the number of its moves
    threats: dict[str, Pair] = field(default_factory=dict)  # by the enemy's letter
    menace: int = 0
    pawn_threat: Pair = (0, 0)
    open_file: Pair = (0, 0)
    twins: Pair = (0, 0)
    diagonal: bool = False


@dataclass
class Values:
    """See `records.Weights`."""

    kinds: dict[str, KindValues]  # by letter
    pairs: dict[str, Pair]
    lists: dict[str, list[Pair]]
    smooth: bool = True

    def set_terms(self, terms: dict[int, Pair]) -> None:
        """Give a family's own terms their weights, by index."""
        self.lists["terms"] = [terms.get(index, (0, 0)) for index in range(max(terms) + 1)]
