"""The compiled tree walk of perft."""

from collections.abc import Callable
from typing import Annotated

from tenfold.movegen.board.position import allowed, unmake
from tenfold.movegen.board.steps import ALL_STEPS, StepList
from tenfold.movegen.board.structs import Position
from tenfold.movegen.jit import LINK, Struct, kernel, struct

MAX_DEPTH = 64
_MAX_ENTRIES = 1 << 32
_DEPTH_SALT = 0x1E3779B97F4A7C1


@struct
class Entry(Struct):
    check: int  # the key xor the count, so that an entry torn by two threads fails to match
    count: int


@struct
class Memo(Struct):
    """Counts of subtrees. It is laid over a buffer that holds only `Walker.entries` of them."""

    entries: Annotated[list[Entry], Entry * _MAX_ENTRIES]


@struct
class Walker(Struct):
    pos: Annotated[Position, LINK]
    memo: Annotated[Memo, LINK]
    walk: Callable[[Walker, int], int]
    count_steps: Callable[[Position, StepList], int]  # the family's
    entries: int
    stop: int
    lists: Annotated[list[StepList], StepList * (MAX_DEPTH + 1)]


@kernel
def walk(walker: Walker, depth: int) -> int:
    """The number of legal sequences of `depth` steps, which is at least 1."""
    pos = walker.pos
    out = walker.lists[depth]
    if depth == 1:
        return walker.count_steps(pos, out)
    if walker.stop:
        return 0
    key = pos.now.key ^ depth * _DEPTH_SALT
    slot = (key >> 16 & 0x7FFFFFFF) * walker.entries >> 31
    if walker.entries:
        count = walker.memo.entries[slot].count
        if walker.memo.entries[slot].check ^ count == key:
            return count
    count = 0
    for index in range(pos.rules.generate(pos, out, ALL_STEPS)):
        step = out.steps[index]
        if allowed(pos, step):
            pos.rules.make(pos, step)
            count += walker.walk(walker, depth - 1) if depth > 2 else walker.count_steps(pos, walker.lists[1])
            unmake(pos)
    if walker.entries:
        walker.memo.entries[slot].check = key ^ count
        walker.memo.entries[slot].count = count
    return count
