"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.families.royal import Royal


class Orthodox(Royal):
    only_adds_pieces = combines = True
    orthodox_mates = True


FAMILY = Orthodox
