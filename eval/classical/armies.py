"""What a piece's moves say of its power to mate a bare king."""

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.tables import has_plain_king, tables_of
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.variants.variant import Kind, Variant


def has_plain_mates(variant: Variant) -> bool:
    """Whether a bare king is mated as in chess, on a whole board, and a stalemate saves it."""
    family = tables_of(variant).family
    has_kings = not (family.is_kingless(WHITE) or family.is_kingless(BLACK))
    is_plain = has_kings and has_plain_king(variant)
    return family.only_adds_pieces and is_plain and variant.stalemate == DRAW and not variant.holes


def covers_two_neighbours(kind: Kind) -> bool:
    """To mate with only its king's help, a piece must attack the corner and a square beside it."""
    takes = [stride for stride in kind.moves if stride.takes]
    reached = {(way.dx * count, way.dy * count) for way in takes for count in range(1, way.furthest + 1)}
    return any((dx + 1, dy) in reached or (dx, dy + 1) in reached for dx, dy in reached)


def is_plain_leaper(kind: Kind) -> bool:
    """With one leap, as a knight or a camel has. Two such cannot force mate."""
    shapes = {frozenset((abs(stride.dx), abs(stride.dy))) for stride in kind.moves}
    return len(shapes) == 1 and all(stride.is_leap and stride.reach == 1 for stride in kind.moves)
