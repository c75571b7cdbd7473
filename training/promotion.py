"""The match that a round's weights must win to replace the last: an SPRT at fixed nodes, from paired openings."""

import itertools
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tenfold.arena.statistics import Sprt, pentanomial
from tenfold.eval.classical.values import Rows
from tenfold.eval.model import Model
from tenfold.eval.nnue.network import Layers
from tenfold.movegen.game import Game
from tenfold.movegen.variants import catalog
from tenfold.support.workers import Pool
from tenfold.training.selfplay import WON_SCORE, GameLog, new_pool, play

TEST = Sprt(0, 25)
_PAIRS, _MOST_BATCHES = 10, 50
_OPENING = 4  # random steps

Pair = tuple[float, float]
"""The new weights' points with White and with Black."""


@dataclass(frozen=True)
class Batch:
    variant: str
    number: int
    nodes: int
    seed: str
    sides: tuple[tuple[Rows, Layers | None], ...]  # the new weights and the old


def play_pairs(batch: Batch) -> list[Pair]:
    variant = catalog.find(batch.variant)
    new, old = (new_pool(Model(variant, *side)) for side in batch.sides)
    log, start = GameLog(won_score=WON_SCORE, opening=_OPENING), Game(variant)
    log.nodes[:] = [batch.nodes, batch.nodes]
    pairs = []
    for seed in (f"{batch.seed} {batch.number} {at}" for at in range(_PAIRS)):
        white, black = (play(*sides, start, log, random.Random(seed)) for sides in ((new, old), (old, new)))
        pairs.append(((1 + white) / 2, (1 - black) / 2))
    return pairs


def match(new: Mapping[str, Model], old: Mapping[str, Model], nodes: int, seed: str, pool: Pool) -> list[Pair]:
    """Over the games of `new` in turn. Batches count in their own order, so any number of workers gives one result."""
    batches = (
        Batch(name, number, nodes, seed, tuple((side[name].tuned, side[name].layers) for side in (new, old)))
        for number, name in zip(range(_MOST_BATCHES), itertools.cycle(new))
    )
    pairs: list[Pair] = []
    waiting: dict[int, list[Pair]] = {}

    def is_open() -> bool:
        return TEST.verdict(pentanomial(pairs)) is None

    for batch, played in pool.run(play_pairs, itertools.takewhile(lambda _: is_open(), batches)):
        waiting[batch.number] = played
        while is_open() and len(pairs) // _PAIRS in waiting:
            pairs += waiting.pop(len(pairs) // _PAIRS)
    return pairs


def is_won(pairs: Sequence[Pair]) -> bool:
    """If the games ran out first, the hypothesis that they favour holds."""
    return TEST.ratio(pentanomial(pairs)) > 0
