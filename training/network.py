"""Trains one network, with JAX and optax, to correct the other terms of some games of one board.

With few games, a free row for each piece and square would overfit. So a row is the one that it starts from, plus
mostly a sum of smooth patterns over the board, one for each trait of the piece: pieces that move alike share what is
learned. A threat's row is shared by traits too. The parts are added up on export, and the engine sees plain rows.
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
from tqdm import tqdm

from tenfold.eval.model import Model
from tenfold.eval.nnue.inference import OUTPUT_SHIFT
from tenfold.eval.nnue.network import Layers
from tenfold.eval.nnue.simd import MAX_ACTIVATION, MAX_WEIGHT, NEURONS
from tenfold.eval.state import HAND_ROWS, THREAT_ROWS
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant
from tenfold.training import backprop
from tenfold.training.positions import Positions
from tenfold.training.relatives import kinds_by_input, traits_of
from tenfold.training.samples import Floats, sample
from tenfold.training.selfplay import Record

Parameters = dict[str, Any]

_BATCH, _LARGE_BATCH, _MANY_POSITIONS = 4096, 8192, 16_000_000
_FRESH_RATE, _STARTED_RATE = 4e-3, 2e-3  # at the first step, without and with a network to start from
_GENTLE_RATE = 1e-3  # from a start that stands alone, which has seen far more games than any fit here
_FEW_NODES = 300
_TD_LAMBDA, _FEW_NODES_TD_LAMBDA = 0.5, 0.75
_DECAY = {"own": 12.0, "patterns": 1.0, "threats": 1.0, "bias": 0.0, "outputs": 0.01}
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
    """All rows in one matrix: by kind, own or enemy, and square; then any for the hands; and then any for threats.

    A network can be made wider than its `start`. `rate` is that of the first step, in place of the usual.
    """

    def __init__(
        self,
        variants: Sequence[Variant],
        start: Layers | None = None,
        width: int = 0,
        alone: bool = False,
        rate: float = 0,
    ) -> None:
        kinds = kinds_by_input(variants)
        traits = [traits_of(kind) | {name: 1.0} for name, kind in kinds.items()]
        names = sorted({name for each in traits for name in each})
        self.kinds, self.board = list(kinds), (variants[0].ranks, variants[0].files)
        self._shares = np.array([[each.get(name, 0) for name in names] for each in traits], np.float32)
        self._start = start if start and len(start.bias) <= (width or len(start.bias)) else None
        self.alone = alone or bool(self._start and self._start.alone)
        self.rate = rate or ((_GENTLE_RATE if self._start.alone else _STARTED_RATE) if self._start else _FRESH_RATE)
        self._known = len(self._start.bias) if self._start else 0  # neurons
        self.width, self.size = width or self._known or NEURONS, 2 * len(kinds) * self.board[0] * self.board[1]
        self.has_hands = any(tables_of(variant).family.has_hand for variant in variants)
        self._first_threat = self.size + 2 * len(kinds) * HAND_ROWS * self.has_hands
        self._base = np.zeros((self._first_threat + 2 * len(kinds) * THREAT_ROWS * (not self.alone), self.width), "f4")
        known = (self._start.rows, self._start.hands, self._start.threats) if self._start else ()
        for part, rows in zip(self._parts(self._base), known, strict=False):
            if rows is not None and part.size:
                part[:, : self._known] = rows.reshape(-1, self._known) / MAX_ACTIVATION

    def _parts(self, rows: NDArray[Any]) -> list[NDArray[Any]]:
        return np.split(rows, [self.size, self._first_threat])

    def first_parameters(self, rng: np.random.Generator) -> Parameters:
        parameters = {
            "own": np.zeros(self._base.shape),
            "patterns": rng.normal(0, 0.08, (self._shares.shape[1], 2, _BUMPS**2, self.width)),
            "threats": np.zeros((self._shares.shape[1], 2 * THREAT_ROWS * (not self.alone), self.width)),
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
        threats = jnp.tensordot(self._shares, parameters["threats"], 1)
        hands = jnp.zeros((self._first_threat - self.size, self.width))
        shared = jnp.concatenate([part.reshape(-1, self.width) for part in (patterns, hands, threats)])
        rows: jax.Array = self._base + _OWN_SHARE * parameters["own"] + shared
        return rows

    def inputs(self, batch: NDArray[Any]) -> backprop.Inputs:
        fields = (np.ascontiguousarray(batch[name]) for name in ("men", "mirrored", "hands", "threats"))
        inputs: backprop.Inputs = backprop.inputs_of(*fields, self.size, self._first_threat * (not self.alone))
        return inputs

    def silent(self) -> Layers | None:
        """A network that says nothing, and so leaves the score that this one is to correct."""
        rows = np.zeros((len(self.kinds), 2, *self.board, NEURONS), np.int16)
        bias, outputs = np.zeros(NEURONS, np.int16), np.zeros((2, 2, NEURONS), np.int16)
        return Layers(tuple(self.kinds), rows, bias, outputs, alone=True) if self.alone else None

    def export(self, parameters: Parameters) -> Layers:
        def stored(array: Any, step: int) -> NDArray[np.int16]:
            return np.array(np.rint(np.asarray(array) * step), np.int16)

        rows, hands, threats = self._parts(stored(self.rows(parameters), MAX_ACTIVATION))
        rows, hands = rows.reshape(-1, 2, *self.board, self.width), hands.reshape(-1, 2, HAND_ROWS, self.width)
        threats = threats.reshape(-1, 2, THREAT_ROWS, self.width)
        outputs = stored(parameters["outputs"], _OUTPUT_STEP).clip(-MAX_WEIGHT, MAX_WEIGHT)
        bias = stored(parameters["bias"], MAX_ACTIVATION)
        optional = hands if self.has_hands else None, threats if threats.any() else None  # not every family has threats
        return Layers(tuple(self.kinds), rows, bias, outputs, self.alone, *optional)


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


def gradient(layout: Layout, parameters: Parameters, rows: Any, batch: NDArray[Any]) -> tuple[Floats, Floats, Floats]:
    """That of `loss`, by the rows, the bias and the outputs."""
    weights = (np.asarray(array) for array in (rows, parameters["bias"], parameters["outputs"]))
    lessons = batch["logit"].copy(), batch["slopes"] * np.float32(_CENTIPAWNS), batch["target"].copy()
    found: tuple[Floats, Floats, Floats] = backprop.gradient(layout.inputs(batch), *weights, *lessons)
    return found


def _updater(layout: Layout, optimiser: Any, rate: Callable[[Any], Any]) -> Callable[..., Any]:
    def update(parameters: Parameters, state: Any, count: int, by_rows: Any, by_bias: Any, by_outputs: Any) -> Any:
        [slopes] = jax.vjp(layout.rows, parameters)[1](by_rows)
        updates, state = optimiser.update(slopes | {"bias": by_bias, "outputs": by_outputs}, state)
        parameters = descend(parameters, updates, rate(count), _DECAY)
        return parameters, state, layout.rows(parameters)

    compiled: Callable[..., Any] = jax.jit(update, donate_argnums=(0, 1))
    return compiled


def fit(layout: Layout, positions: Positions, epochs: int, seed: int) -> Layers:
    rng = np.random.default_rng(seed)
    size = _LARGE_BATCH if positions.count >= _MANY_POSITIONS else min(_BATCH, positions.count)
    steps = epochs * (positions.count // size)
    optimiser = optax.scale_by_adam()
    update = _updater(layout, optimiser, optax.linear_schedule(layout.rate, 0, steps))
    parameters = layout.first_parameters(rng)
    state, rows = optimiser.init(parameters), layout.rows(parameters)
    batches = itertools.chain.from_iterable(positions.epoch(size, rng) for _ in range(epochs))
    for count, batch in enumerate(tqdm(batches, "network", steps, leave=False, disable=None)):
        parameters, state, rows = update(parameters, state, count, *gradient(layout, parameters, rows, batch))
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
