"""What the families that give one piece a special power share."""

from tenfold.eval.classical.values import Pair, Values
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant


def add_worth(variant: Variant, values: Values, bonus: Pair) -> None:
    """Value the power itself, which a piece's moves do not show."""
    for kind in filter(tables_of(variant).family.has_power, variant.kinds):
        middle, end = values.kinds[kind.letter].material
        values.kinds[kind.letter].material = (middle + bonus[0], end + bonus[1])
