"""Fits material, piece-square tables and the other terms: one Gauss-Newton step on the cross-entropy of the targets.

Few games are played of each variant, so relatives are fitted together first, and each then departs from what they
share only as far as its own games warrant.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from tenfold.eval.files import MAX_WEIGHT
from tenfold.eval.model import Model, derived, derived_values
from tenfold.movegen.board.squares import rank_of
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant
from tenfold.training.gradient import Gradient
from tenfold.training.parameters import Knob, covariance, knobs_of, turned, turns_between
from tenfold.training.samples import FORESIGHT, Floats, expectation, mean_loss, sample
from tenfold.training.selfplay import Record

_MOST_STEPS = 500_000  # of a game's latest self-play that are looked at
_EVIDENCE = 1.0  # what one position counts for against the prior, in games with a known result
_CAUTIOUS_STEP = 0.5


@dataclass(frozen=True)
class Fitting:
    """How games are made into samples, as in `samples.sample`, and what is learned from them."""

    stride: int = 3  # neighbouring positions say much the same
    foresight: float = FORESIGHT
    held: list[str] = field(default_factory=list)  # rows that keep their starting values


def manner_of(variant: Variant) -> str:
    """Equal for games that are played much alike. Others learn nothing from one another."""
    return "chess" if derived_values(variant).smooth and tables_of(variant).family.exchanges else variant.family


def kin_of(variant: Variant) -> Hashable:
    return manner_of(variant), variant.files, variant.ranks


def _siblings_of(variant: Variant) -> Hashable:
    board = Game(variant).pos.board
    pawns = [square for square in variant.squares if board[square] and variant.kind(board[square]).pawn]
    return kin_of(variant), variant.family, min(map(rank_of, pawns), default=0), any(k.royal for k in variant.kinds)


_CIRCLES: tuple[tuple[Callable[[Variant], Hashable], float], ...] = (
    (kin_of, 1.0),
    (_siblings_of, 0.6),
    (lambda variant: variant.name, 0.3),
)
"""From the widest, with the share of the prior's spread that each is allowed."""


@dataclass
class Problem:
    """One game's loss, as a quadratic in the turns from `start`: least where `curvature @ turns == pull`."""

    start: Model
    current: Model
    records: Sequence[Record]
    scale: float
    fitting: Fitting
    knobs: list[Knob]
    curvature: Floats
    pull: Floats
    turns: Floats


def borrowed(variant: Variant, relative: Model, held: Sequence[str] = ()) -> Model:
    """A game's derived weights, each turned as far as the relative's of the same meaning, but in the `held` rows."""
    rows, their_rows = derived(variant).rows, derived(relative.variant).rows
    knobs, their_knobs = knobs_of(variant, rows), knobs_of(relative.variant, their_rows)
    their_turns = turns_between(their_rows, relative.rows, their_knobs).reshape(2, -1).T
    by_meaning = {knob.meaning: turn for knob, turn in zip(their_knobs, their_turns, strict=True)}
    turns = np.array([by_meaning.get(knob.meaning, (0, 0)) for knob in knobs])
    return Model(variant, turned(rows, knobs, turns.T.ravel()) | {name: rows[name] for name in held})


def pose(start: Model, current: Model, records: Sequence[Record], scale: float, fitting: Fitting) -> Problem:
    """The quadratic that matches the loss near `current`, which has no network."""
    variant = current.variant
    recent = np.cumsum([len(record.steps) for record in reversed(records)]) <= _MOST_STEPS
    records = records[len(records) - recent.sum() :]
    knobs = [
        knob._replace(spread=0) if knob.row in fitting.held else knob
        for knob in knobs_of(variant, derived(variant).rows)
    ]
    gradient = Gradient(variant, knobs)
    curvature, pull = np.zeros((2 * len(knobs),) * 2, np.float32), np.zeros(2 * len(knobs))
    for samples in sample(current, records, scale, gradient.probes, fitting.stride, fitting.foresight):
        columns, promised = gradient.of(samples), expectation(samples.scores, scale)
        pull += (samples.targets - promised).astype(np.float32) @ columns * (_EVIDENCE / scale)
        columns *= (np.sqrt(_EVIDENCE * promised * (1 - promised)) / scale).astype(np.float32)[:, None]
        curvature += columns.T @ columns
    pull += curvature @ turns_between(start.rows, current.rows, knobs)
    return Problem(start, current, records, scale, fitting, knobs, curvature, pull, np.zeros(len(pull)))


def _fit_together(problems: Sequence[Problem], spread: float) -> None:
    """Add the same turn to all knobs of one meaning."""
    shared = {knob.meaning: knob for problem in problems for knob in problem.knobs}
    index = {meaning: at for at, meaning in enumerate(shared)}
    curvature, pull = np.zeros((2 * len(shared),) * 2), np.zeros(2 * len(shared))
    columns = [
        np.array([stage * len(shared) + index[knob.meaning] for stage in (0, 1) for knob in problem.knobs])
        for problem in problems
    ]
    for problem, own in zip(problems, columns, strict=True):
        np.add.at(curvature, np.ix_(own, own), problem.curvature.astype(float))
        np.add.at(pull, own, problem.pull - problem.curvature @ problem.turns)
    prior = covariance(list(shared.values())) * spread**2
    turns = np.linalg.solve(np.eye(len(pull)) + prior @ curvature, prior @ pull)
    for problem, own in zip(problems, columns, strict=True):
        problem.turns += turns[own]


def solve(problems: Sequence[Problem]) -> None:
    """Set the `turns` of each."""
    for circle_of, spread in _CIRCLES:
        circles = defaultdict(list)
        for problem in problems:
            circles[circle_of(problem.current.variant)].append(problem)
        for circle in circles.values():
            _fit_together(circle, spread)


def conclude(problem: Problem) -> Model:
    """The weights after the whole step, or a shorter one if the real loss says that the quadratic overshot."""
    start, variant = problem.start.rows, problem.current.variant
    before = turns_between(start, problem.current.rows, problem.knobs)
    models = []
    for length in (1, _CAUTIOUS_STEP):
        rows = turned(start, problem.knobs, before + length * (problem.turns - before))
        rows |= {name: start[name] for name in problem.fitting.held}
        models.append(
            Model(variant, {name: np.clip(row, -MAX_WEIGHT, MAX_WEIGHT).tolist() for name, row in rows.items()})
        )
    stride, foresight = problem.fitting.stride, problem.fitting.foresight
    return min(models, key=lambda model: mean_loss(model, problem.records, problem.scale, stride, foresight))
