"""The interface behind which each family of games keeps its rules."""

import importlib
from typing import TYPE_CHECKING

from tenfold.movegen.errors import DefinitionError, quoted
from tenfold.movegen.jit import Kernel
from tenfold.movegen.records import Position

if TYPE_CHECKING:
    from tenfold.movegen.variant import Variant

FAMILIES = ("orthodox",)
"""Each is a module beside this one, with a subclass of Family called FAMILY."""

# The occasions on which `judge` is asked.
STUCK = 0  # the side to move has no legal step
REPEATED = 1  # the position stands for the third time
CLOCK_RAN_OUT = 2
PAWNLESS = 3  # no pawn is left, so the position may be dead
OVER = 4  # `State.over` is set

# Its answers, for the side to move.
LOSS, DRAW, WIN, ONGOING = -1, 0, 1, 2


class Family:
    """Five kernels, which become the hooks of a game's Rules, and what Python must know besides.

    generate(pos, out, wanted) -> n   writes the wanted steps; those that may be illegal are marked DOUBTFUL
    is_legal(pos, step) -> bool       decides a DOUBTFUL step
    make(pos, step)                   plays a legal step and sets `State.checker`; `position.unmake` takes it back
    find_check(pos) -> square         a man that checks the side to move, or NOWHERE
    judge(pos, occasion) -> verdict   LOSS, DRAW, WIN or ONGOING
    """

    generate: Kernel
    is_legal: Kernel
    make: Kernel
    find_check: Kernel
    judge: Kernel

    # What the search may assume.
    passing_is_worst = True  # some step is nearly always better than none, so null-move pruning is sound
    exchanges = True  # men take by landing on one another, so exchange evaluation means something

    def __init__(self, variant: "Variant") -> None:
        self.variant = variant

    def fault(self, pos: Position) -> str | None:
        """Why a position that was read from a FEN cannot arise, if it cannot."""
        return None

    def reason(self, pos: Position, occasion: int) -> str:
        """A few words on why the game has ended."""
        if occasion == STUCK:
            return "checkmate" if pos.now.checker else "stalemate"
        return {REPEATED: "repetition", CLOCK_RAN_OUT: "fifty moves", PAWNLESS: "insufficient material"}[occasion]


def family_of(variant: "Variant") -> Family:
    if variant.family not in FAMILIES:
        raise DefinitionError(f"unknown family {quoted(variant.family)}")
    family: Family = importlib.import_module(f"tenfold.movegen.{variant.family}").FAMILY(variant)
    return family
