"""Games of the engine against itself, each played from start to end in one compiled call."""

import random
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.classical.values import Rows
from tenfold.eval.model import Model
from tenfold.eval.nnue.network import Layers
from tenfold.movegen.board.squares import SQUARES
from tenfold.movegen.board.steps import DROP, MANNER, MANNER_SHIFT, NOISY
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.game import Game
from tenfold.movegen.jit import Struct, i16, i64, inline, kernel, loader, struct, u8, u32
from tenfold.movegen.variants import catalog
from tenfold.search.limits import MAX_DEPTH
from tenfold.search.node import settled_score, verdict_score
from tenfold.search.root import deepen, list_roots
from tenfold.search.threads import ThreadPool
from tenfold.search.tt import GENERATIONS
from tenfold.search.worker import DECISIVE, MAX_EARLIER, NO_SCORE, Worker

MAX_LENGTH = 600  # steps, after which a game is drawn
IDENTITY = (1 << MANNER_SHIFT) - 1  # a step's origin, target and piece, which tell it from all others
UNSCORED = -32768  # a step of the opening, which was chosen at random

_MIN_RANDOM, _MAX_RANDOM = 4, 11
_OPENING_MARGIN = 30  # centipawns
_OPENING_NODES = 4000  # enough to rank a few moves, which a smaller search needs more nodes for
_OVERRUN = 8  # an iteration is cut off at this many times the nodes
WON_SCORE, _WON_STEPS = 1800, 6
_LEVEL_SCORE, _LEVEL_STEPS, _LEVEL_FROM = 12, 20, 100
_HASH_MB = 2


@struct
class GameLog(Struct):
    """How a game is to be played, and then how it went."""

    nodes: Annotated[list[int], i64 * 2]  # per colour
    opening: int  # steps that are chosen by `random`
    random: Annotated[list[int], u32 * _MAX_RANDOM]
    choices: int  # they are picked among so many best steps, if they are nearly as good; with 0, among all
    won_score: int  # at which a game is adjudicated; with 0 it is played to its end
    apart: int  # Black has a worker of its own, so neither side learns from the other's searches

    length: int
    steps: Annotated[list[int], u32 * MAX_LENGTH]
    scores: Annotated[list[int], i16 * MAX_LENGTH]
    breadth: Annotated[list[int], i16 * MAX_LENGTH]  # the number of legal steps
    quiet: Annotated[list[int], u8 * MAX_LENGTH]  # no threat had to be met, and no man came or went by the step
    boards: Annotated[list[list[int]], u8 * SQUARES * MAX_LENGTH]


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
def _search(w: Worker, nodes: int, lines: int) -> None:
    w.nodes = 0
    w.node_limit = nodes * _OVERRUN
    w.generation = (w.generation + 1) % GENERATIONS
    for depth in range(1, MAX_DEPTH):
        deepen(w, depth, lines)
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


@inline
def _opening_step(w: Worker, log: GameLog) -> int:
    count = w.root_count
    if log.choices == 0:
        return w.roots[log.random[log.length] % count].step
    usual = (log.nodes[0] + log.nodes[1]) // 2
    _search(w, max(usual, min(4 * usual, _OPENING_NODES)), log.choices)
    good = 1
    while (
        good < min(count, log.choices)
        and w.roots[w.ranking[good]].score >= w.roots[w.ranking[0]].score - _OPENING_MARGIN
    ):
        good += 1
    return w.roots[w.ranking[log.random[log.length] % good]].step


@inline
def _log_step(w: Worker, log: GameLog, step: int, score: int) -> None:
    now = w.pos.now
    at = log.length
    log.steps[at] = step
    log.scores[at] = score
    log.breadth[at] = w.root_count
    log.quiet[at] = not (step & NOISY or step & MANNER == DROP or now.checker or now.forced or now.midturn)
    for square in range(SQUARES):
        log.boards[at][square] = w.pos.board[square]
    log.length += 1


@kernel
def play_game(white: Worker, black: Worker, log: GameLog) -> int:
    """Play on from the workers' root, and return White's result."""
    winning = 0  # steps for which White has been winning; negative for Black
    level = 0
    log.length = 0
    while log.length < MAX_LENGTH:
        w = black if white.pos.now.side else white
        sign = 1 - 2 * w.pos.now.side
        list_roots(w)
        score = settled_score(w) if w.root_count or w.pos.now.over else verdict_score(w, STUCK)
        if score != NO_SCORE:
            return _result(sign * score)
        if log.length < log.opening:
            step = _opening_step(w, log)
            score = UNSCORED
        else:
            _search(w, log.nodes[w.pos.now.side], 1)
            step = w.roots[w.ranking[0]].step
            score = sign * w.roots[w.ranking[0]].score
            winning = (winning * (winning * score > 0) + _result(score)) * (abs(score) >= log.won_score)
            level = level + 1 if abs(score) <= _LEVEL_SCORE and log.length >= _LEVEL_FROM else 0
        _log_step(w, log, step, score)
        if log.won_score and (abs(winning) >= _WON_STEPS or (score != UNSCORED and abs(score) > DECISIVE)):
            return _result(score)
        if log.won_score and level >= _LEVEL_STEPS:
            break
        _advance(white, step)
        if log.apart:
            _advance(black, step)
    return 0


def new_pool(model: Model) -> ThreadPool:
    pool = ThreadPool(model, 1, _HASH_MB)
    pool.main.proves = False  # it would cost as much as the rest of so small a search
    return pool


def play(white: ThreadPool, black: ThreadPool, start: Game, log: GameLog, rng: random.Random) -> int:
    """Fill the log with a game, and return White's result. The two pools may be one."""
    log.random[:], log.apart = [rng.getrandbits(32) for _ in log.random], white is not black
    for pool in dict.fromkeys((white, black)):
        pool.set_root(start)
    return loader.native(play_game)(white.main, black.main, log)


def play_batch(batch: Batch) -> list[Record]:
    variant = catalog.find(batch.variant)
    pool = new_pool(Model(variant, batch.tuned, batch.layers))
    rng, log, start, records = random.Random(batch.seed), GameLog(won_score=WON_SCORE), Game(variant), []
    log.nodes[:] = [batch.nodes, batch.nodes]
    for _ in range(batch.games):
        log.opening = rng.randint(_MIN_RANDOM, _MAX_RANDOM)
        result = play(pool, pool, start, log, rng)
        steps, scores = np.array(log.steps[: log.length], np.uint32), np.array(log.scores[: log.length], np.int16)
        records.append(Record(steps & np.uint32(IDENTITY), scores, result))
    return records
