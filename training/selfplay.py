"""Games of the engine against itself, each played from start to end in one compiled call."""

import random
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.layers import Layers
from tenfold.eval.model import Model
from tenfold.eval.values import Rows
from tenfold.movegen import catalog
from tenfold.movegen.family import STUCK
from tenfold.movegen.game import Game
from tenfold.movegen.jit import Struct, i16, inline, kernel, loader, struct, u32
from tenfold.movegen.steps import MANNER_SHIFT
from tenfold.search.limits import MAX_DEPTH
from tenfold.search.node import settled_score, verdict_score
from tenfold.search.records import DECISIVE, MAX_EARLIER, NO_SCORE, Worker
from tenfold.search.root import deepen, list_roots
from tenfold.search.table import GENERATIONS
from tenfold.search.team import Team

MAX_LENGTH = 600  # steps, after which a game is drawn
IDENTITY = (1 << MANNER_SHIFT) - 1  # a step's origin, target and piece, which tell it from all others
UNSCORED = -32768  # a step of the opening, which was chosen at random

_FEWEST_RANDOM, _MOST_RANDOM = 4, 11
_OVERRUN = 8  # an iteration is cut off at this many times the nodes
_WON_SCORE, _WON_STEPS = 1800, 6
_LEVEL_SCORE, _LEVEL_STEPS, _LEVEL_FROM = 12, 20, 100
_HASH_MB = 2


@struct
class Tape(Struct):
    nodes: int
    opening: int
    dice: Annotated[list[int], u32 * _MOST_RANDOM]
    length: int
    steps: Annotated[list[int], u32 * MAX_LENGTH]
    scores: Annotated[list[int], i16 * MAX_LENGTH]


class Record(NamedTuple):
    """One game. Scores are White's, in centipawns, before each step; the result is 1, 0 or -1 for White."""

    steps: NDArray[np.uint32]
    scores: NDArray[np.int16]
    result: int


@dataclass(frozen=True)
class Batch:
    """Games to play. It holds all that they depend on, so any machine plays the same ones."""

    variant: str
    number: int
    games: int
    nodes: int
    seed: str
    tuned: Rows
    layers: Layers | None


@inline
def _think(w: Worker, nodes: int) -> None:
    w.nodes = 0
    w.node_limit = nodes * _OVERRUN
    w.generation = (w.generation + 1) % GENERATIONS
    for depth in range(1, MAX_DEPTH):
        deepen(w, depth, 1)
        if w.nodes >= nodes:
            break
    w.stop = False


@inline
def _advance(w: Worker, step: int) -> None:
    pos = w.pos
    pos.rules.make(pos, step)
    pos.ply = pos.now.logged = 0
    kept = min(w.earlier + 1, max(pos.now.clock, w.lookback), MAX_EARLIER)
    for index in range(kept):
        w.keys[index] = w.keys[w.earlier + 1 - kept + index]
    w.earlier = kept
    w.keys[w.earlier] = pos.now.key


@inline
def _result(score: int) -> int:
    return (score > 0) - (score < 0)


@kernel
def play_game(w: Worker, tape: Tape) -> int:
    """Play on from the worker's root, and return White's result."""
    winning = 0  # steps for which White has been winning; negative for Black
    level = 0
    tape.length = 0
    while tape.length < MAX_LENGTH:
        sign = 1 - 2 * w.pos.now.side
        list_roots(w)
        score = settled_score(w) if w.root_count or w.pos.now.over else verdict_score(w, STUCK)
        if score != NO_SCORE:
            return _result(sign * score)
        if tape.length < tape.opening:
            step = w.roots[tape.dice[tape.length] % w.root_count].step
            score = UNSCORED
        else:
            _think(w, tape.nodes)
            step = w.roots[w.ranking[0]].step
            score = sign * w.roots[w.ranking[0]].score
            winning = (winning * (winning * score > 0) + _result(score)) * (abs(score) >= _WON_SCORE)
            level = level + 1 if abs(score) <= _LEVEL_SCORE and tape.length >= _LEVEL_FROM else 0
        tape.steps[tape.length] = step & IDENTITY
        tape.scores[tape.length] = score
        tape.length += 1
        if abs(winning) >= _WON_STEPS or (score != UNSCORED and abs(score) > DECISIVE):
            return _result(score)
        if level >= _LEVEL_STEPS:
            break
        _advance(w, step)
    return 0


def play_batch(batch: Batch) -> list[Record]:
    variant = catalog.find(batch.variant)
    team = Team(Model(variant, batch.tuned, batch.layers), 1, _HASH_MB)
    dice, tape, start, records = random.Random(batch.seed), Tape(nodes=batch.nodes), Game(variant), []
    for _ in range(batch.games):
        tape.opening = dice.randint(_FEWEST_RANDOM, _MOST_RANDOM)
        tape.dice[:] = [dice.getrandbits(32) for _ in tape.dice]
        team.set_root(start)
        result = loader.native(play_game)(team.leader, tape)
        steps, scores = np.array(tape.steps[: tape.length], np.uint32), np.array(tape.scores[: tape.length], np.int16)
        records.append(Record(steps, scores, result))
    return records
