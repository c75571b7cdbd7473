"""A game's evaluation as plain data, from White's side. `derive` makes it, and each family adjusts it."""

from dataclasses import dataclass, field

from tenfold.movegen.variants.variant import Variant

Pair = tuple[float, float]
"""Centipawns in the middle game and in the ending."""

Rows = dict[str, list[Pair]]
"""All weights by name: `passed` for a field of Weights, `N.mobility` for one of a piece, `N.threats.R` for a threat."""

PIECE_PAIRS = (
    "menace",
    "safe_check",
    "pawn_threat",
    "loose",
    "outpost",
    "open_file",
    "twins",
    "from_own_king",
    "from_enemy_king",
    "per_pawn",
    "per_rival",
)


@dataclass
class KindValues:
    """See `state.PieceWeights`."""

    material: Pair
    squares: dict[int, Pair]
    mobility: list[Pair] = field(default_factory=list)  # by the number of its moves
    threats: dict[str, Pair] = field(default_factory=dict)  # by the enemy's letter
    pairs: dict[str, Pair] = field(default_factory=dict)
    diagonal: bool = False


@dataclass
class Values:
    """See `state.Weights`."""

    kinds: dict[str, KindValues]  # by letter
    pairs: dict[str, Pair]
    lists: dict[str, list[Pair]]
    smooth: bool = True  # one step seldom changes the score by much more than the piece-square tables say
    chase: int = -1  # the network is left out once a side has no more men than this

    def set_terms(self, terms: dict[int, Pair]) -> None:
        """Give a family's own terms their weights, by index."""
        self.lists["terms"] = [terms.get(index, (0, 0)) for index in range(max(terms) + 1)]

    def rows(self, variant: Variant) -> Rows:
        rows = {name: [pair] for name, pair in self.pairs.items()} | self.lists
        for kind in variant.kinds:
            values = self.kinds[kind.letter]
            own = {"material": [values.material], "squares": [values.squares[square] for square in variant.squares]}
            own |= {name: [pair] for name, pair in values.pairs.items()}
            if values.mobility:
                own |= {name: [values.pairs.get(name, (0, 0))] for name in PIECE_PAIRS}
                own |= {f"threats.{victim}": [pair] for victim, pair in values.threats.items()}
                own["mobility"] = values.mobility
            rows |= {f"{kind.letter}.{name}": row for name, row in own.items()}
        return {name: [(round(middle), round(end)) for middle, end in row] for name, row in rows.items()}
