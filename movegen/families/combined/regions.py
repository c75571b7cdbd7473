"""Pieces that are confined to a region, or that may not go where they could never move again."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.bitboard import holds, include, write
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.steps import CASTLE, MANNER
from tenfold.movegen.board.structs import EMPTY, Rules
from tenfold.movegen.families.combined.kernels.regions import stays_within
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import Attempt, Reason, capital, regions_in_words, with_article
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Kind, Variant


def _dead_ends(variant: Variant, kind: Kind, colour: int) -> set[int]:
    sign, closed = -1 if colour else 1, {0, *variant.holes}
    ways = [(sign * way.dx, sign * way.dy) for way in kind.moves if way.moves]
    return {at for at in variant.squares if all(variant.offset(at, *way) in closed for way in ways)} - variant.holes


def _needs_more_than_promotion(variant: Variant, kind: Kind, colour: int) -> bool:
    """Chess's own generator keeps a pawn from the last rank, if it could promote there."""
    promoting = variant.promotion_regions[colour] & set(variant.rank_squares(colour ^ 1, 0) * kind.pawn)
    return bool(_dead_ends(variant, kind, colour) - promoting)


@dataclass(frozen=True)
class Regions(Rule):
    confined: tuple[tuple[str, tuple[frozenset[int], ...]], ...]  # a letter, and where it may go for each colour
    bars_dead_ends: bool

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        confined, board = [], frozenset(variant.squares)
        for name, piece in sorted(inherited.pieces.items()):
            regions = [inherited.region(keys.region_key(colour, name), "-") for colour in keys.COLOURS]
            confined += [(piece.letter, tuple(region or board for region in regions))] * any(regions)
        bars = variant.must_promote_at_end and any(
            _needs_more_than_promotion(variant, kind, colour) for kind in variant.kinds for colour in (WHITE, BLACK)
        )
        return cls(tuple(confined), bars) if confined or bars else None

    def configure(self, variant: Variant, rules: Rules) -> None:
        rules.combined.confinement.on = True
        rules.hoppers |= bool(self.confined) << EMPTY  # a line to the king may not be an attack on him
        for piece in variant.all_pieces():
            kind, colour = variant.kind(piece), piece & 1
            region = dict(self.confined).get(kind.type, [frozenset(variant.squares)] * 2)[colour] - variant.holes
            write(rules.regions[piece], 0)
            include(rules.regions[piece], region)
            dead_ends = _dead_ends(variant, kind, colour) if self.bars_dead_ends else set()
            include(rules.combined.confinement.landings[piece], region - dead_ends)

    def words(self, variant: Variant) -> list[str]:
        said = [
            f"The {names(variant, letter)} moves and attacks only on {regions_in_words(variant, regions)}."
            for letter, regions in self.confined
        ]
        return said + ["No man may be left where it could never move again."] * self.bars_dead_ends

    def why_illegal(self, attempt: Attempt, step: int) -> Reason | None:
        pos, man = attempt.game.pos, capital(with_article(attempt.kind.name))
        if step & MANNER == CASTLE or stays_within(pos, step):
            return None
        is_inside = holds(pos.rules.regions[attempt.piece], attempt.target)
        return Reason(f"{man} could never move from there." if is_inside else f"{man} may not leave its region.")


RULE = Regions
