"""Trains one network, with JAX and optax, to correct the other terms of some games of one board.

With few games, a free row for each piece and square would overfit. So a row is the one that it starts from, plus
mostly a sum of smooth patterns over the board, one for each trait of the piece: pieces that move alike share what is
learned. The parts are added up on export, and the engine sees plain rows.
"""

import itertools
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from tqdm import tqdm

from tenfold.eval.model import Model
from tenfold.eval.nnue.inference import OUTPUT_SHIFT
from tenfold.eval.nnue.network import Layers
from tenfold.eval.nnue.simd import MAX_ACTIVATION, MAX_WEIGHT, NEURONS
from tenfold.eval.state import HAND_ROWS
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant
from tenfold.training.positions import Positions
from tenfold.training.relatives import kinds_by_input, traits_of
from tenfold.training.samples import Floats, sample
from tenfold.training.selfplay import Record

Parameters = dict[str, Any]

_BATCH = 4096
_FRESH_RATE, _STARTED_RATE = 4e-3, 2e-3  # at the first step, without and with a network to start from
_GENTLE_RATE = 1e-3  # from a start that stands alone, which has seen far more games than any fit here
_FEW_NODES = 300
_TD_LAMBDA, _FEW_NODES_TD_LAMBDA = 0.5, 0.75
_DECAY = {"own": 6.0, "patterns": 0.5, "bias": 0.0, "outputs": 0.01}
_OWN_SHARE = 0.5  # a square's own weights learn this much more slowly than the patterns
_BUMPS = 6  # patterns are made of this many smooth bumps each way
_OUTPUT_STEP = 64  # stored output weights to one of the trainer's
_CENTIPAWNS = MAX_ACTIVATION**2 * _OUTPUT_STEP / (1 << OUTPUT_SHIFT)


def _bumps(length: int) -> Floats:
    apart = np.subtract.outer(np.linspace(0, _BUMPS - 1, length), np.arange(_BUMPS))
    heights: Floats = np.exp(-(apart**2))
    heights /= heights.sum(axis=1, keepdims=True)
    return heights


class Layout:
    """All rows in one matrix: by kind, own or enemy, and square, and then any for the hands.

    A network can be made wider than its `start`.
    """

    def __init__(
        self, variants: Sequence[Variant], start: Layers | None = None, width: int = 0, alone: bool = False
    ) -> None:
        kinds = kinds_by_input(variants)
        traits = [traits_of(kind) | {name: 1.0} for name, kind in kinds.items()]
        names = sorted({name for each in traits for name in each})
        self.kinds, self.board = list(kinds), (variants[0].ranks, variants[0].files)
        self._shares = np.array([[each.get(name, 0) for name in names] for each in traits], np.float32)
        self._start = start if start and len(start.bias) <= (width or len(start.bias)) else None
        self.alone = alone or bool(self._start and self._start.alone)
        self.peak_rate = (_GENTLE_RATE if self._start.alone else _STARTED_RATE) if self._start else _FRESH_RATE
        self._known = len(self._start.bias) if self._start else 0  # neurons
        self.width, self.size = width or self._known or NEURONS, 2 * len(kinds) * self.board[0] * self.board[1]
        self.has_hands = any(tables_of(variant).family.has_hand for variant in variants)
        self._base = np.zeros((self.size + 2 * len(kinds) * HAND_ROWS * self.has_hands, self.width), np.float32)
        if self._start:
            self._base[: self.size, : self._known] = self._start.rows.reshape(self.size, -1) / MAX_ACTIVATION
        if self._start and self._start.hands is not None and self.has_hands:
            self._base[self.size :, : self._known] = self._start.hands.reshape(-1, self._known) / MAX_ACTIVATION

    def first_parameters(self, rng: np.random.Generator) -> Parameters:
        parameters = {
            "own": np.zeros(self._base.shape),
            "patterns": rng.normal(0, 0.08, (self._shares.shape[1], 2, _BUMPS**2, self.width)),
            "bias": np.full(self.width, 0.3),
            "outputs": rng.normal(0, 0.02, (2, 2, self.width)),
        }
        if self._start:
            parameters["patterns"][..., : self._known] = 0
            parameters["bias"][: self._known] = self._start.bias / MAX_ACTIVATION
            parameters["outputs"][..., : self._known] = self._start.outputs / _OUTPUT_STEP
        return {name: jnp.asarray(array, jnp.float32) for name, array in parameters.items()}

    def rows(self, parameters: Parameters) -> jax.Array:
        patterns = jnp.asarray(np.kron(*map(_bumps, self.board))) @ jnp.tensordot(
            self._shares, parameters["patterns"], 1
        )
        rows: jax.Array = (
            (self._base + _OWN_SHARE * parameters["own"]).at[: self.size].add(patterns.reshape(self.size, -1))
        )
        return rows

    def men(self, batch: NDArray[Any]) -> csr_array:
        """The rows in each accumulator: first all the movers', and then all their opponents'."""
        ranks, files = self.board
        boards = batch["men"].reshape(len(batch), -1)
        places = np.flatnonzero(boards)
        owners, squares = np.divmod(places.astype(np.int32), np.int32(ranks * files))
        slots, grid = boards.ravel()[places].astype(np.int32) - 2, np.arange(ranks * files).reshape(ranks, files)
        views = np.array([[grid, grid[:, ::-1]], [grid[::-1], grid[::-1, ::-1]]], np.int32).reshape(2, -1)
        indices = [
            (slots ^ enemy) * grid.size + views[enemy][batch["mirrored"][:, enemy][owners] * grid.size + squares]
            for enemy in (0, 1)
        ]
        ends = np.cumsum([0, *np.tile(np.count_nonzero(boards, axis=1), 2).tolist()], dtype=np.int32)
        ones = np.ones(2 * len(places), np.float32)
        men = csr_array((ones, np.concatenate(indices), ends), (2 * len(batch), self.size))
        return hstack([men, csr_array(np.asarray(hand_inputs(batch["hands"])))], "csr") if self.has_hands else men

    def silent(self) -> Layers | None:
        """A network that says nothing, and so leaves the score that this one is to correct."""
        rows = np.zeros((len(self.kinds), 2, *self.board, NEURONS), np.int16)
        bias, outputs = np.zeros(NEURONS, np.int16), np.zeros((2, 2, NEURONS), np.int16)
        return Layers(tuple(self.kinds), rows, bias, outputs, alone=True) if self.alone else None

    def export(self, parameters: Parameters) -> Layers:
        def stored(array: Any, step: int) -> NDArray[np.int16]:
            return np.array(np.rint(np.asarray(array) * step), np.int16)

        rows, hands = np.split(stored(self.rows(parameters), MAX_ACTIVATION), [self.size])
        rows, hands = rows.reshape(-1, 2, *self.board, self.width), hands.reshape(-1, 2, HAND_ROWS, self.width)
        outputs = stored(parameters["outputs"], _OUTPUT_STEP).clip(-MAX_WEIGHT, MAX_WEIGHT)
        bias = stored(parameters["bias"], MAX_ACTIVATION)
        return Layers(tuple(self.kinds), rows, bias, outputs, self.alone, hands if self.has_hands else None)


def hand_inputs(counts: Any) -> jax.Array:
    """From counts by position, kind and side: how often each hand row is added, for movers and then opponents."""
    both = jnp.concatenate([counts, counts[:, :, ::-1]]).astype(jnp.float32)[..., None] - jnp.arange(HAND_ROWS)
    inputs: jax.Array = jnp.clip(both, 0, jnp.array([1] * (HAND_ROWS - 1) + [jnp.inf]))
    return inputs.reshape(len(both), -1)


def outputs_of(parameters: Parameters, accumulators: jax.Array) -> jax.Array:
    """Each position's pair, in centipawns for the mover."""
    movers, opponents = jnp.split(jnp.clip(accumulators + parameters["bias"], 0, 1) ** 2, 2)
    pairs: jax.Array = movers @ parameters["outputs"][:, 0].T + opponents @ parameters["outputs"][:, 1].T
    return _CENTIPAWNS * pairs


def loss(parameters: Parameters, accumulators: jax.Array, logits: Floats, slopes: Floats, targets: Floats) -> jax.Array:
    corrected = logits + (outputs_of(parameters, accumulators) * slopes).sum(axis=1)
    return jnp.mean((jax.nn.sigmoid(corrected) - targets) ** 2)


def descend(parameters: Parameters, updates: Parameters, rate: Any, decay: Mapping[str, float]) -> Parameters:
    parameters = {name: value - rate * (updates[name] + decay[name] * value) for name, value in parameters.items()}
    return parameters | {"outputs": parameters["outputs"].clip(-MAX_WEIGHT / _OUTPUT_STEP, MAX_WEIGHT / _OUTPUT_STEP)}


def _stepper(layout: Layout, optimiser: Any, rate: Callable[[Any], Any]) -> Callable[..., Any]:
    """The accumulators are left to scipy: its sparse product is several times as fast as XLA's scatter."""

    def update(parameters: Parameters, state: Any, slopes: Parameters, row_slopes: Any, count: int) -> Any:
        [through_rows] = jax.vjp(layout.rows, parameters)[1](row_slopes)
        updates, state = optimiser.update(jax.tree.map(jnp.add, slopes, through_rows), state)
        parameters = descend(parameters, updates, rate(count), _DECAY)
        return parameters, state, layout.rows(parameters)

    differentiate, apply = jax.jit(jax.grad(loss, (0, 1))), jax.jit(update)

    def step(parameters: Parameters, state: Any, rows: Any, batch: NDArray[Any], count: int) -> Any:
        men, scores = layout.men(batch), (np.ascontiguousarray(batch[name]) for name in ("logit", "slopes", "target"))
        slopes, accumulator_slopes = differentiate(parameters, men @ np.asarray(rows), *scores)
        return apply(parameters, state, slopes, men.T @ np.asarray(accumulator_slopes), count)

    return step


def fit(layout: Layout, positions: Positions, epochs: int, seed: int) -> Layers:
    rng, size = np.random.default_rng(seed), min(_BATCH, positions.count)
    steps = epochs * (positions.count // size)
    optimiser = optax.scale_by_adam()
    step = _stepper(layout, optimiser, optax.linear_schedule(layout.peak_rate, 0, steps))
    parameters = layout.first_parameters(rng)
    state, rows = optimiser.init(parameters), layout.rows(parameters)
    batches = itertools.chain.from_iterable(positions.epoch(size, rng) for _ in range(epochs))
    for count, batch in enumerate(tqdm(batches, "network", steps, leave=False, disable=None)):
        parameters, state, rows = step(parameters, state, rows, batch, count)
    return layout.export(parameters)


def td_lambda_for(nodes: int) -> float:
    """Lower than for the tables, since so many weights would overfit the results. A small search says less itself."""
    return _FEW_NODES_TD_LAMBDA if nodes <= _FEW_NODES else _TD_LAMBDA


def train(
    layout: Layout,
    games: Mapping[Model, Iterable[Record]],
    scale: float,
    epochs: int,
    seed: int,
    folder: Path,
    td_lambda: float = _TD_LAMBDA,
) -> Layers | None:
    """None if no game has a quiet position. Those are kept in `folder` meanwhile."""
    with tempfile.TemporaryFile(dir=folder) as file:
        positions = Positions(file, *layout.board, layout.kinds, layout.has_hands)
        for model, records in games.items():
            for samples in sample(replace(model, layers=layout.silent()), records, scale, td_lambda=td_lambda):
                positions.add(model.variant, samples, scale)
        return fit(layout, positions, epochs, seed) if positions.count else None
