"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace

from tenfold.movegen.board.bitboard import include
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import PROMOTE_IF_ABLE, Position, Rules
from tenfold.movegen.families.meyer.rules import (
    HAND_BITS,
    HOME_RANKS,
    USUAL_BITS,
    find_check,
    generate,
    is_legal,
    judge,
    make,
)
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


def _widths(variant: Variant) -> list[int]:
    """For each kind. With many kinds, each has only the bits that the start needs."""
    if len(variant.kinds) * USUAL_BITS <= HAND_BITS and max(_held(variant)) < 1 << USUAL_BITS:
        return [USUAL_BITS] * len(variant.kinds)
    return [count.bit_length() for count in _held(variant)]


def _held(variant: Variant) -> list[int]:
    """The most of each kind that a side has in hand at the start."""
    hand = variant.start_fen.partition("[")[2].partition("]")[0]
    return [max(hand.count(kind.letter), hand.count(kind.letter.lower())) for kind in variant.kinds]


def home_ranks(variant: Variant) -> int:
    return min(HOME_RANKS, variant.ranks // 2)


def _home(variant: Variant, colour: int) -> list[int]:
    return variant.rank_squares(colour, *range(home_ranks(variant)))


class Meyer(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    has_hand = has_drops = True
    castles = False
    pawns_anywhere = True

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """An array with nothing in hand is taken into the hands, and is the set that promotion refills."""
        if sum(kind.royal for kind in variant.kinds) != 1:
            raise KeyFault("family", "meyer needs just one kind of royal piece")
        if "[" not in variant.start_fen:
            men = sorted(placement.of_fen(variant, variant.start_fen).values(), key=lambda piece: (piece & 1, -piece))
            variant = variant.with_field(0, f"{placement.write(variant, {})}[{''.join(map(variant.symbol, men))}]")
            full = {kind.letter: max(1, count) for kind, count in zip(variant.kinds, _held(variant), strict=True)}
            variant = replace(variant, promotion_limits=variant.promotion_limits or full)
        hand = variant.start_fen.partition("[")[2].partition("]")[0]
        if max(sum(map(str.isupper, hand)), sum(map(str.islower, hand))) > len(_home(variant, WHITE)):
            raise KeyFault("startFen", "gives a side more men to place than its nearest ranks can hold")
        if sum(_widths(variant)) > HAND_BITS:
            raise KeyFault("startFen", "has too many kinds of men, in too great numbers, for a hand to hold")
        return variant

    def configure(self, rules: Rules) -> None:
        for colour in (WHITE, BLACK):
            include(rules.home[colour], _home(self.variant, colour))
            shift = HAND_BITS * colour
            for piece, width in zip(self.variant.pieces(colour), _widths(self.variant), strict=True):
                rules.movers[piece].hand_shift, rules.movers[piece].hand_mask = shift, (1 << width) - 1
                shift += width
            for square in self.variant.promotion_regions[colour]:
                rules.zone[colour][square] = PROMOTE_IF_ABLE

    def fault(self, pos: Position) -> str | None:
        for colour in (WHITE, BLACK):
            if not pos.now.king[colour] and any(pos.count[piece] for piece in self.variant.pieces(colour)):
                return "a side has men on the board before its king"
        return super().fault(pos)


FAMILY = Meyer
