"""The family's hooks, and what the rest of Tenfold may assume."""

from tenfold.movegen.families.rifle.rules import generate, is_legal, make
from tenfold.movegen.families.royal import Royal


class Rifle(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    exchanges = False  # the man that takes is not there to be taken back


FAMILY = Rifle
