"""Promotion of men other than true pawns: to a piece of the player's choice, or to their own promoted form."""

from tenfold.movegen.board.position import tally
from tenfold.movegen.board.steps import (
    CASTLE,
    EN_PASSANT,
    MANNER,
    MAX_STEPS,
    NO_STEP,
    NOISY,
    PROMOTE,
    StepList,
    origin_of,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.generate.moves import arriving_as
from tenfold.movegen.jit import inline, kernel

_ROOM = MAX_STEPS - 1024  # the rest is kept for drops


@inline
def _may_have_more(pos: Position, piece: int) -> bool:
    return tally(pos, pos.rules.movers[piece].alike) < pos.rules.movers[piece].promotion_limit


@inline
def _add(out: StepList, n: int, step: int, piece: int, noisy: bool) -> int:
    out.steps[n] = arriving_as(step, piece) & ~(MANNER | NOISY) | PROMOTE | (NOISY if noisy else 0)
    return min(n + 1, _ROOM)


@kernel
def add_promotions(pos: Position, out: StepList, n: int) -> int:
    """Give each step its promotions. One that must promote becomes NO_STEP. Of a choice, only the first is noisy."""
    rules = pos.rules
    rule = rules.combined.promotion
    pawns = rules.combined.pawns
    zone = rules.zone[pos.now.side]
    for index in range(n):
        step = out.steps[index]
        piece = pos.board[origin_of(step)]
        form = rule.forms[piece]
        may_change = victim_of(step) != 0 or not rule.on_capture
        if rules.movers[piece].group >= PAWNS:  # its form is among `Rules.promotions`
            out.steps[index] = NO_STEP if piece_of(step) == form and not may_change else step
            continue
        if step & MANNER == CASTLE or step & MANNER == EN_PASSANT:
            continue
        if form and may_change and (zone[origin_of(step)] or zone[target_of(step)]) and _may_have_more(pos, form):
            n = _add(out, n, step, form, True)
            out.steps[index] = NO_STEP if rule.mandatory else step
        if pawns.promoters >> piece & 1 and zone[target_of(step)]:
            first = n
            for choice in range(rules.pieces // 2):
                new = pawns.choices[piece & 1][choice]
                if new and _may_have_more(pos, new):
                    n = _add(out, n, step, new, n == first)
            out.steps[index] = NO_STEP if pawns.mandatory else out.steps[index]
    return n
