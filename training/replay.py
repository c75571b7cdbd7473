"""Replays a stored game in compiled code, and measures how the evaluation of its positions responds to each weight.

Nothing here knows a term. A weight is nudged and the real evaluation called again, so the tuner cannot model a
different one.
"""

from typing import Annotated

from tenfold.eval.classical.pawns import forget_pawns
from tenfold.eval.nnue.threats import list_threats
from tenfold.eval.state import Evaluator, pair
from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.squares import SQUARES
from tenfold.movegen.board.steps import ALL_STEPS, NO_STEP, NOISY, StepList
from tenfold.movegen.jit import LINK, Struct, i16, i32, inline, kernel, struct, u8, u16, u32
from tenfold.training.selfplay import IDENTITY, MAX_LENGTH

MAX_PROBES = 1024
MAX_NUDGES = 16 * MAX_PROBES
SLOPE_NUDGE = 64
KEPT_THREATS = 20  # against each side; few positions have more


@struct
class Words(Struct):
    """Laid over Weights."""

    words: Annotated[list[int], i32 * (1 << 20)]


@struct
class Sample(Struct):
    board: Annotated[list[int], u8 * SQUARES]
    extra: int
    at: Annotated[int, i16]  # the index of the step that was played here
    side: Annotated[int, i16]
    score: Annotated[int, i16]  # White's
    slopes: Annotated[list[int], i16 * 2]  # its change with SLOPE_NUDGE more for the middle game, and for the ending
    threats: Annotated[list[list[int]], u16 * KEPT_THREATS * 2]  # the mover's inputs and the opponent's; then zeros
    padding: Annotated[list[int], i16 * 3]  # spelled out, since numpy warns of any that is not


@struct
class Replay(Struct):
    """A game to replay, and the samples taken. Probe `p` is the nudges from `ends[p]` to `ends[p + 1]`."""

    weights: Annotated[Words, LINK]
    probes: int
    ends: Annotated[list[int], i32 * (MAX_PROBES + 1)]
    places: Annotated[list[int], i32 * MAX_NUDGES]
    amounts: Annotated[list[int], i32 * MAX_NUDGES]

    length: int
    steps: Annotated[list[int], u32 * MAX_LENGTH]
    wanted: Annotated[list[int], u8 * MAX_LENGTH]
    candidates: StepList

    samples: Annotated[list[Sample], Sample * MAX_LENGTH]
    responses: Annotated[list[list[int]], i16 * MAX_PROBES * MAX_LENGTH]  # by sample and probe: the score's change


@inline
def _whites_score(ev: Evaluator) -> int:
    return ev.evaluate(ev) * (1 - 2 * ev.pos.now.side)


@inline
def _nudge(job: Replay, probe: int, sign: int) -> None:
    for index in range(job.ends[probe], job.ends[probe + 1]):
        job.weights.words[job.places[index]] += sign * job.amounts[index]


@kernel
def _take_sample(ev: Evaluator, job: Replay, index: int) -> None:
    pos = ev.pos
    sample = job.samples[index]
    for square in range(SQUARES):
        sample.board[square] = pos.board[square]
    sample.extra = pos.now.extra
    sample.side = pos.now.side
    sample.score = _whites_score(ev)
    for other in range(2):
        colour = pos.now.side ^ other
        list_threats(ev, colour, ev.threats)
        for at in range(KEPT_THREATS):
            sample.threats[other][at] = ev.threats.inputs[at] ^ colour if at < ev.threats.count else 0
    for stage in range(2):
        nudge = pair(SLOPE_NUDGE * (1 - stage), SLOPE_NUDGE * stage)
        pos.now.value += nudge
        sample.slopes[stage] = _whites_score(ev) - sample.score
        pos.now.value -= nudge
    for probe in range(job.probes):
        _nudge(job, probe, 1)
        forget_pawns(ev)
        job.responses[index][probe] = _whites_score(ev) - sample.score
        _nudge(job, probe, -1)
    forget_pawns(ev)


@kernel
def replay(ev: Evaluator, job: Replay) -> int:
    """Sample the wanted positions that are quiet, and return how many; -1 if a step cannot be played."""
    pos = ev.pos
    count = 0
    for at in range(job.length):
        step = NO_STEP
        for index in range(pos.rules.generate(pos, job.candidates, ALL_STEPS)):
            if job.candidates.steps[index] & IDENTITY == job.steps[at]:
                step = job.candidates.steps[index]
        if step == NO_STEP or not allowed(pos, step):
            return -1
        if pos.now.midturn and step & NOISY and count and job.samples[count - 1].at == at - 1:
            count -= 1  # the turn only began quietly
        if job.wanted[at] and not (step & NOISY or pos.now.checker or pos.now.forced or pos.now.midturn):
            job.samples[count].at = at
            _take_sample(ev, job, count)
            count += 1
        pos.rules.make(pos, step)
        pos.ply = pos.now.logged = 0
    return count
