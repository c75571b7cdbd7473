"""What the games without check share: every generated step is legal, and the king is one more man."""

from collections.abc import Iterable
from dataclasses import replace

from tenfold.movegen.board.position import headcount
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.structs import MUST_PROMOTE, Position
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.families.base import Family
from tenfold.movegen.generate.checkless import admit, find_check, is_legal, judge
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import KeyFault


def require_crown(variant: Variant) -> None:
    if any(kind.pawn for kind in variant.kinds) and not variant.crowned():
        raise KeyFault("family", f"{variant.family} needs a piece for pawns to become: add queen = q")


def forward_only(kind: Kind) -> Kind:
    return replace(kind, moves=tuple(stride for stride in kind.moves if stride.dy > 0))


def without_royalty(variant: Variant) -> Variant:
    kinds = tuple(replace(kind, royal=False) for kind in variant.kinds)
    return replace(variant, kinds=kinds, en_passant=False, orthodox_dead_positions=False)


def bare_fault(pos: Position) -> str | None:
    """Where a side with no piece has lost, it cannot be the one that has just moved."""
    return None if headcount(pos, pos.now.side ^ 1) else "the side that is not to move has no pieces"


def unpromoted_fault(pos: Position, piece: int, zone: Iterable[int]) -> str | None:
    """A piece that changes on landing in `zone` cannot be found there."""
    for square in sorted(zone):
        if pos.board[square] == piece:
            return f"the man on {name_of(square)} would have been promoted"
    return None


def pawn_fault(pos: Position, variant: Variant) -> str | None:
    for piece in variant.all_pieces():
        zone = [at for at in variant.promotion_regions[piece & 1] if pos.rules.zone[piece & 1][at] == MUST_PROMOTE]
        if variant.kind(piece).pawn and (fault := unpromoted_fault(pos, piece, zone)):
            return fault
    return None


class Checkless(Family):
    is_legal = staticmethod(is_legal)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    admit = staticmethod(admit)
    exchanges = False

    def reason(self, pos: Position, occasion: int) -> str:
        if occasion == STUCK and headcount(pos, pos.now.side):
            return "no legal move"
        return super().reason(pos, occasion)
