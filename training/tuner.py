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
from tenfold.training.parameters import Parameter, covariance, deltas_between, parameters_of, shifted
from tenfold.training.samples import TD_LAMBDA, Floats, expectation, mean_loss, sample
from tenfold.training.selfplay import Record

_MAX_POSITIONS = 500_000  # of a game's latest self-play that are looked at
_EVIDENCE = 1.0  # what one position counts for against the prior, in games with a known result
_DAMPED_STEP = 0.5


@dataclass(frozen=True)
class Fitting:
    """How games are made into samples, as in `samples.sample`, and what is learned from them."""

    stride: int = 3  # neighbouring positions say much the same
    td_lambda: float = TD_LAMBDA
    held: list[str] = field(default_factory=list)  # rows that keep their starting values


def style_of(variant: Variant) -> str:
    """Equal for games that are played much alike. Others learn nothing from one another."""
    tables = tables_of(variant)
    takes_plainly = tables.family.exchanges and not tables.rules.petrifies
    is_like_chess = derived_values(variant).smooth and takes_plainly and not variant.rules
    return "chess" if is_like_chess else variant.style


def kin_of(variant: Variant) -> Hashable:
    return style_of(variant), variant.files, variant.ranks


def _siblings_of(variant: Variant) -> Hashable:
    board = Game(variant).pos.board
    pawns = [square for square in variant.squares if board[square] and variant.kind(board[square]).pawn]
    return kin_of(variant), variant.family, min(map(rank_of, pawns), default=0), any(k.royal for k in variant.kinds)


_GROUPS: tuple[tuple[Callable[[Variant], Hashable], float], ...] = (
    (kin_of, 1.0),
    (_siblings_of, 0.6),
    (lambda variant: variant.name, 0.3),
)
"""Games that are fitted together, from the widest group, with the share of the prior's spread that each may use."""


@dataclass
class Problem:
    """One game's loss, as a quadratic in the deltas from `start`: least where `hessian @ deltas == rhs`."""

    start: Model
    current: Model
    records: Sequence[Record]
    scale: float
    fitting: Fitting
    parameters: list[Parameter]
    hessian: Floats
    rhs: Floats
    deltas: Floats


def borrowed(variant: Variant, relative: Model, held: Sequence[str] = ()) -> Model:
    """A game's derived weights, each shifted as far as the relative's of the same meaning, but in the `held` rows."""
    rows, their_rows = derived(variant).rows, derived(relative.variant).rows
    parameters, their_parameters = parameters_of(variant, rows), parameters_of(relative.variant, their_rows)
    their_deltas = deltas_between(their_rows, relative.rows, their_parameters).reshape(2, -1).T
    by_meaning = {parameter.meaning: delta for parameter, delta in zip(their_parameters, their_deltas, strict=True)}
    deltas = np.array([by_meaning.get(parameter.meaning, (0, 0)) for parameter in parameters])
    return Model(variant, shifted(rows, parameters, deltas.T.ravel()) | {name: rows[name] for name in held})


def linearise(start: Model, current: Model, records: Sequence[Record], scale: float, fitting: Fitting) -> Problem:
    """The quadratic that matches the loss near `current`, which has no network."""
    variant = current.variant
    recent = np.cumsum([len(record.steps) for record in reversed(records)]) <= _MAX_POSITIONS
    records = records[len(records) - int(recent.sum()) :]
    parameters = [
        parameter._replace(spread=0) if parameter.row in fitting.held else parameter
        for parameter in parameters_of(variant, derived(variant).rows)
    ]
    gradient = Gradient(variant, parameters)
    hessian, rhs = np.zeros((2 * len(parameters),) * 2, np.float32), np.zeros(2 * len(parameters))
    for samples in sample(current, records, scale, gradient.probes, fitting.stride, fitting.td_lambda):
        columns, expected = gradient.of(samples), expectation(samples.scores, scale)
        rhs += (samples.targets - expected).astype(np.float32) @ columns * (_EVIDENCE / scale)
        columns *= (np.sqrt(_EVIDENCE * expected * (1 - expected)) / scale).astype(np.float32)[:, None]
        hessian += columns.T @ columns
    rhs += hessian @ deltas_between(start.rows, current.rows, parameters)
    return Problem(start, current, records, scale, fitting, parameters, hessian, rhs, np.zeros(len(rhs)))


def _fit_together(problems: Sequence[Problem], spread: float) -> None:
    """Add the same delta to all parameters of one meaning."""
    shared = {parameter.meaning: parameter for problem in problems for parameter in problem.parameters}
    index = {meaning: at for at, meaning in enumerate(shared)}
    hessian, rhs = np.zeros((2 * len(shared),) * 2), np.zeros(2 * len(shared))
    columns = [
        np.array(
            [stage * len(shared) + index[parameter.meaning] for stage in (0, 1) for parameter in problem.parameters]
        )
        for problem in problems
    ]
    for problem, own in zip(problems, columns, strict=True):
        np.add.at(hessian, np.ix_(own, own), problem.hessian.astype(float))
        np.add.at(rhs, own, problem.rhs - problem.hessian @ problem.deltas)
    prior = covariance(list(shared.values())) * spread**2
    deltas = np.linalg.solve(np.eye(len(rhs)) + prior @ hessian, prior @ rhs)
    for problem, own in zip(problems, columns, strict=True):
        problem.deltas += deltas[own]


def solve(problems: Sequence[Problem]) -> None:
    """Set the `deltas` of each."""
    for group_of, spread in _GROUPS:
        groups = defaultdict(list)
        for problem in problems:
            groups[group_of(problem.current.variant)].append(problem)
        for group in groups.values():
            _fit_together(group, spread)


def take_step(problem: Problem) -> Model:
    """The weights after the whole step, or a shorter one if the real loss says that the quadratic overshot."""
    start, variant = problem.start.rows, problem.current.variant
    before = deltas_between(start, problem.current.rows, problem.parameters)
    models = []
    for length in (1, _DAMPED_STEP):
        rows = shifted(start, problem.parameters, before + length * (problem.deltas - before))
        rows |= {name: start[name] for name in problem.fitting.held}
        models.append(
            Model(variant, {name: np.clip(row, -MAX_WEIGHT, MAX_WEIGHT).tolist() for name, row in rows.items()})
        )
    stride, td_lambda = problem.fitting.stride, problem.fitting.td_lambda
    return min(models, key=lambda model: mean_loss(model, problem.records, problem.scale, stride, td_lambda))
