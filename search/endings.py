"""Scores from the endgame tables."""

from tenfold.movegen.board.verdicts import CLOCK_RAN_OUT, DRAW, REPEATED
from tenfold.movegen.jit import kernel
from tenfold.search.history import frame_at
from tenfold.search.worker import DECISIVE, MATE, NO_SCORE, TABLE_WIN, Worker
from tenfold.tablebase.probe import UNKNOWN, find, to_mate, to_reset
from tenfold.tablebase.records import DRAWN, UNUSED, plies_of, sign_of


@kernel
def consult(w: Worker) -> int:
    """The position's exact score under the fifty-move rule, or NO_SCORE.

    A win that needs the clock reset scores less than a mate, and more the sooner that comes.
    """
    pos = w.pos
    if not find(w.probe, pos) or to_mate(w.probe) == UNUSED:
        return NO_SCORE
    w.probe.hits += 1
    value, clock = to_mate(w.probe), pos.now.clock
    if value != DRAWN and plies_of(value) + clock <= pos.rules.clock_limit:
        turns = frame_at(w, 0).turns + (plies_of(value) + w.paired_steps >> w.paired_steps)
        return sign_of(value) * (MATE - turns if MATE - turns > DECISIVE else DECISIVE - turns)
    value = DRAWN if value == DRAWN else to_reset(w.probe)
    if value == UNKNOWN:
        return NO_SCORE
    if value != DRAWN and plies_of(value) + clock <= pos.rules.clock_limit:
        return sign_of(value) * (TABLE_WIN - (plies_of(value) + clock if clock else 0))
    is_drawn = pos.rules.judge(pos, CLOCK_RAN_OUT) == DRAW and pos.rules.judge(pos, REPEATED) == DRAW
    return 0 if is_drawn else NO_SCORE
