"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.counting import count_orthodox


class Orthodox(Royal):
    count_steps = staticmethod(count_orthodox)
    only_adds_pieces = combines = True
    orthodox_mates = True


FAMILY = Orthodox
