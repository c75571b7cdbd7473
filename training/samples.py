"""Positions to learn from, each with the score that its game went on to show."""

import ctypes
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.evaluator import new_evaluator, pack_weights, refresh
from tenfold.eval.model import Model
from tenfold.movegen.board.tables import restore, snapshot, tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.jit import loader
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import TenfoldError
from tenfold.training.replay import SLOPE_NUDGE, Replay, Words, replay
from tenfold.training.selfplay import MAX_LENGTH, UNSCORED, Record

Floats = NDArray[np.floating[Any]]
Probe = dict[int, int]
"""What to add to some words of Weights."""

HELD_OUT = 10  # one game in this many is never fitted to
TD_LAMBDA = 0.92  # a target is this share of the next target, and the rest is the position's own search score
_MAX_SCORE = 1500  # beyond this a game is over in all but name
_SCALES = np.geomspace(120, 480, 41)
_CHUNK = 4096


class Samples(NamedTuple):
    """One row for each position. Scores and targets are White's."""

    boards: NDArray[np.uint8]  # the piece on each of the game's squares
    hands: NDArray[np.uint8]  # how many of each piece
    threats: NDArray[np.uint16]  # see `replay.Sample`
    sides: NDArray[np.int16]
    scores: NDArray[np.int16]  # by the evaluation
    slopes: Floats  # of the score, for a weight of the middle game and of the ending
    responses: NDArray[np.int16]  # the score's change under each probe
    targets: Floats  # expected points


def expectation(scores: NDArray[Any], scale: float) -> Floats:
    """The expected points of a score, where `scale` centipawns multiply the odds by e."""
    points: Floats = 0.5 + 0.5 * np.tanh(scores / (2 * scale))
    return points


def cross_entropy(scores: NDArray[Any], targets: Floats, scale: float) -> Floats:
    losses: Floats = np.logaddexp(0, scores / scale) - targets * scores / scale
    return losses


def fit_scale(records: Sequence[Record]) -> float:
    """The scale at which search scores best predict results. Keeping to it keeps a centipawn the same size."""
    sample = records[:: len(records) // 2000 + 1]
    scores = np.concatenate([record.scores[::4] for record in sample]).astype(float)
    points = np.concatenate([np.full(len(record.scores[::4]), (record.result + 1) / 2) for record in sample])
    kept = np.abs(scores) <= _MAX_SCORE
    return float(min(_SCALES, key=lambda scale: cross_entropy(scores[kept], points[kept], scale).sum()))


@functools.cache
def _discounts(td_lambda: float) -> Floats:
    steps = np.arange(MAX_LENGTH + 1)
    shares: Floats = np.triu(td_lambda ** np.maximum(0, steps - steps[:, None]))
    return shares


def targets_of(record: Record, scale: float, td_lambda: float = TD_LAMBDA) -> Floats:
    """TD(lambda) returns: far less noisy than the result, and more accurate than one shallow search."""
    length = len(record.scores)
    ahead = np.append((1 - td_lambda) * expectation(record.scores, scale), (record.result + 1) / 2)
    targets: Floats = _discounts(td_lambda)[:length, : length + 1] @ ahead
    return targets


def fitted_among(records: Iterable[Record]) -> Iterator[Record]:
    """Those that are not held out."""
    return (game for at, game in enumerate(records, 1) if at % HELD_OUT)


def hands_in(extras: NDArray[np.int64], variant: Variant) -> NDArray[np.uint8]:
    """For each `State.extra`, how many of each piece are in hand."""
    movers = tables_of(variant).rules.movers[: variant.all_pieces().stop]
    shifts, masks = np.transpose([(mover.hand_shift, mover.hand_mask) for mover in movers])
    return np.asarray(extras[:, None] >> shifts & masks, np.uint8)


def joined(chunks: Iterable[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*chunks, strict=True)))


def _new_replay(probes: Sequence[Probe]) -> Replay:
    job = overlay(Replay)
    job.probes = len(probes)
    for index, probe in enumerate(probes):
        start = job.ends[index]
        job.ends[index + 1] = end = start + len(probe)
        job.places[start:end], job.amounts[start:end] = list(probe), list(probe.values())
    return job


def sample(
    model: Model,
    records: Iterable[Record],
    scale: float,
    probes: Sequence[Probe] = (),
    stride: int = 1,
    td_lambda: float = TD_LAMBDA,
) -> Iterator[Samples]:
    """The quiet positions among every `stride`th, a few thousand at a time. Raises TenfoldError for a damaged game."""
    variant, ev, job = model.variant, new_evaluator(model), _new_replay(probes)
    ev.weights = weights = pack_weights(variant, model.rows)  # a copy of its own, to be nudged
    job.weights = Words.from_address(ctypes.addressof(weights))
    for record in (ev, ev.pos.rules):
        loader.bind(record)
    restore(ev.pos, snapshot(Game(variant).pos))
    refresh(ev.pos, variant)
    start = snapshot(ev.pos)
    steps, wanted, taken, responses = map(np.ctypeslib.as_array, (job.steps, job.wanted, job.samples, job.responses))

    pending: list[Samples] = []
    for number, game in enumerate(records):
        job.length = length = len(game.steps)
        if length > MAX_LENGTH or length != len(game.scores):
            raise TenfoldError(f"a stored game of {variant.name} is damaged")
        steps[:length] = game.steps
        in_doubt = (game.scores != UNSCORED) & (np.abs(game.scores) <= _MAX_SCORE)
        wanted[:length] = in_doubt & ((np.arange(length) + number) % stride == 0)
        restore(ev.pos, start)
        if (count := loader.native(replay)(ev, job)) < 0:
            raise TenfoldError(f"a stored game of {variant.name} has an illegal step")
        own = taken[:count].copy()
        slopes = np.clip(own["slopes"] / np.float32(SLOPE_NUDGE), 0, 4)
        targets = targets_of(game, scale, td_lambda)[own["at"]].astype(np.float32)
        answers = responses[:count, : len(probes)].copy()
        men = own["board"][:, variant.squares], hands_in(own["extra"], variant), own["threats"]
        pending.append(Samples(*men, own["side"], own["score"], slopes, answers, targets))
        if sum(len(part.targets) for part in pending) >= _CHUNK:
            yield joined(pending)
            pending = []
    if pending:
        yield joined(pending)


def mean_loss(
    model: Model, records: Sequence[Record], scale: float, stride: int = 1, td_lambda: float = TD_LAMBDA
) -> float:
    """The mean squared error of the real evaluation's expected points; nan without a position."""
    chunks = sample(model, records, scale, stride=stride, td_lambda=td_lambda)
    errors = np.concatenate([[], *(expectation(chunk.scores, scale) - chunk.targets for chunk in chunks)])
    return float(np.mean(errors**2)) if len(errors) else float("nan")
