"""Trains one network, with JAX and optax, to correct the tables of all the games that only add pieces.

With so few games, a free row for each piece and square would overfit. So a row is mostly a sum of
smooth patterns over the board, one for each trait of the piece, and pieces that move alike share what is learned. The
patterns are added up on export: the engine sees plain rows.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from tqdm import tqdm

from tenfold.eval.model import Model
from tenfold.eval.nnue.inference import OUTPUT_SHIFT
from tenfold.eval.nnue.network import Layers, supports_network
from tenfold.eval.nnue.simd import MAX_ACTIVATION, MAX_WEIGHT, NEURONS
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.training.samples import Floats, Samples, sample
from tenfold.training.selfplay import Record

Parameters = dict[str, Any]
Board = tuple[int, int]  # ranks and files

_TD_LAMBDA = 0.5  # lower than for the tables, since so many weights would overfit the results
_BATCH = 4096
_PEAK_RATE = 4e-3
_DECAY = {"own": 6.0, "patterns": 0.5, "bias": 0.0, "outputs": 0.01}
_OWN_SHARE = 0.5  # a square's own weights learn this much more slowly than the patterns
_BUMPS = 6  # patterns are made of this many smooth bumps each way
_OUTPUT_STEP = 64  # stored output weights to one of the trainer's
_CENTIPAWNS = MAX_ACTIVATION**2 * _OUTPUT_STEP / (1 << OUTPUT_SHIFT)


class Data(NamedTuple):
    """Position `n` has rows `2n`, as the mover sees it, and `2n + 1`. The rest is the mover's, over the scale."""

    men: csr_array
    logits: Floats
    slopes: Floats
    targets: Floats


def _traits(kind: Kind) -> dict[str, float]:
    traits = {kind.identity: 1.0}
    if not (kind.pawn or kind.royal):
        traits["non-royal piece"] = 0.7
        for stride in kind.moves:
            shape = f"{sorted(map(abs, (stride.dx, stride.dy)))} {stride.reach > 1} {stride.hops}"
            ways = 4 if stride.dx * stride.dy == 0 or abs(stride.dx) == abs(stride.dy) else 8
            traits[shape] = traits.get(shape, 0) + 0.7 * (stride.moves + stride.takes) / (2 * ways)
    return traits


def _bumps(length: int) -> Floats:
    apart = np.subtract.outer(np.linspace(0, _BUMPS - 1, length), np.arange(_BUMPS))
    heights: Floats = np.exp(-(apart**2))
    heights /= heights.sum(axis=1, keepdims=True)
    return heights


class Layout:
    """All rows in one matrix: by board, kind, own or enemy, and square."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        kinds = {kind.identity: _traits(kind) for variant in variants for kind in variant.kinds}
        self.traits = sorted({trait for traits in kinds.values() for trait in traits})
        self.kinds: dict[Board, list[str]] = {}
        for variant in variants:
            board = variant.ranks, variant.files
            self.kinds[board] = sorted({*self.kinds.get(board, []), *(kind.identity for kind in variant.kinds)})
        self._shares = {name: [traits.get(trait, 0) for trait in self.traits] for name, traits in kinds.items()}
        sizes = [2 * len(names) * ranks * files for (ranks, files), names in self.kinds.items()]
        self.starts, self.size = dict(zip(self.kinds, np.cumsum([0, *sizes]), strict=False)), sum(sizes)

    def first_parameters(self, rng: np.random.Generator) -> Parameters:
        parameters = {
            "own": np.zeros((self.size, NEURONS)),
            "patterns": rng.normal(0, 0.08, (len(self.traits), 2, _BUMPS**2, NEURONS)),
            "bias": np.full(NEURONS, 0.3),
            "outputs": rng.normal(0, 0.02, (2, 2, NEURONS)),
        }
        return {name: jnp.asarray(array, jnp.float32) for name, array in parameters.items()}

    def rows(self, parameters: Parameters) -> jax.Array:
        parts = []
        for (ranks, files), names in self.kinds.items():
            patterns = jnp.tensordot(jnp.array([self._shares[name] for name in names]), parameters["patterns"], 1)
            parts.append((jnp.asarray(np.kron(_bumps(ranks), _bumps(files))) @ patterns).reshape(-1, NEURONS))
        rows: jax.Array = jnp.concatenate(parts) + _OWN_SHARE * parameters["own"]
        return rows

    def men(self, variant: Variant, samples: Samples) -> csr_array:
        """The rows in each side's accumulator, as in `eval/nnue/inference.py`."""
        board, count = (variant.ranks, variant.files), len(samples.sides)
        grids = samples.boards.reshape(count, 1, *board)
        blacks = np.where(grids, grids ^ 1, 0)[:, :, ::-1]
        views = np.where((samples.sides[:, None] != [0, 1])[:, :, None, None], blacks, grids).reshape(-1, *board)
        [king] = [variant.piece(kind.letter) for kind in variant.kinds if kind.royal]
        on_left = (views[:, :, : variant.files // 2] == king).any(axis=(1, 2), keepdims=True)
        seen = np.where(on_left, views[:, :, ::-1], views).reshape(2 * count, -1)
        slots = [
            2 * self.kinds[board].index(variant.kind(piece).identity) + piece % 2 for piece in variant.all_pieces()
        ]
        firsts = self.starts[board] + np.array([0, 0, *slots]) * len(variant.squares)
        perspectives, squares = np.nonzero(seen)
        ends = np.searchsorted(perspectives, np.arange(2 * count + 1)).astype(np.int32)
        indices = (firsts[seen[perspectives, squares]] + squares).astype(np.int32)
        return csr_array((np.ones(len(indices), np.int8), indices, ends), (2 * count, self.size))

    def export(self, parameters: Parameters, board: Board) -> Layers:
        def stored(array: Any, step: int) -> NDArray[np.int16]:
            return np.array(np.rint(np.asarray(array) * step), np.int16)

        names = self.kinds[board]
        rows = self.rows(parameters)[self.starts[board] :][: 2 * len(names) * board[0] * board[1]]
        rows = rows.reshape(len(names), 2, *board, NEURONS)
        outputs = stored(parameters["outputs"], _OUTPUT_STEP).clip(-MAX_WEIGHT, MAX_WEIGHT)
        return Layers(tuple(names), stored(rows, MAX_ACTIVATION), stored(parameters["bias"], MAX_ACTIVATION), outputs)


def gather(layout: Layout, model: Model, records: Sequence[Record], scale: float) -> list[Data]:
    chunks = []
    for samples in sample(model, records, scale, td_lambda=_TD_LAMBDA):
        signs = (1 - 2 * samples.sides).astype(np.float32)
        targets = np.where(samples.sides, 1 - samples.targets, samples.targets)
        chunks.append(
            Data(layout.men(model.variant, samples), signs * samples.scores / scale, samples.slopes / scale, targets)
        )
    return chunks


def outputs_of(parameters: Parameters, accumulators: jax.Array) -> jax.Array:
    """Each position's pair, in centipawns for the mover."""
    active = jnp.clip(accumulators + parameters["bias"], 0, 1).reshape(-1, 2 * NEURONS) ** 2
    pairs: jax.Array = _CENTIPAWNS * active @ parameters["outputs"].reshape(2, -1).T
    return pairs


def _loss(
    parameters: Parameters, accumulators: jax.Array, logits: Floats, slopes: Floats, targets: Floats
) -> jax.Array:
    corrected = logits + (outputs_of(parameters, accumulators) * slopes).sum(axis=1)
    return jnp.mean((jax.nn.sigmoid(corrected) - targets) ** 2)


def _stepper(layout: Layout, optimiser: Any, rate: Callable[[Any], Any]) -> Callable[..., Any]:
    """The accumulators are left to scipy: its sparse product is several times as fast as XLA's scatter."""

    def update(parameters: Parameters, state: Any, slopes: Parameters, row_slopes: Any, count: int) -> Any:
        [through_rows] = jax.vjp(layout.rows, parameters)[1](row_slopes)
        updates, state = optimiser.update(jax.tree.map(jnp.add, slopes, through_rows), state)
        parameters = {
            name: value - rate(count) * (updates[name] + _DECAY[name] * value) for name, value in parameters.items()
        }
        parameters["outputs"] = parameters["outputs"].clip(-MAX_WEIGHT / _OUTPUT_STEP, MAX_WEIGHT / _OUTPUT_STEP)
        return parameters, state, layout.rows(parameters)

    differentiate, apply = jax.jit(jax.grad(_loss, (0, 1))), jax.jit(update)

    def step(parameters: Parameters, state: Any, rows: Any, batch: Data, count: int) -> Any:
        slopes, accumulator_slopes = differentiate(parameters, batch.men @ np.asarray(rows), *batch[1:])
        return apply(parameters, state, slopes, batch.men.T @ np.asarray(accumulator_slopes), count)

    return step


def fit(layout: Layout, chunks: list[Data], epochs: int, seed: int) -> Parameters:
    men, *rest = zip(*chunks, strict=True)
    data = Data(vstack(men, "csr"), *map(np.concatenate, rest))
    rng, size = np.random.default_rng(seed), min(_BATCH, len(data.targets))
    steps = len(data.targets) // size
    rate = optax.linear_schedule(_PEAK_RATE, 0, epochs * steps)
    optimiser = optax.scale_by_adam()
    step = _stepper(layout, optimiser, rate)
    parameters = layout.first_parameters(rng)
    state, rows = optimiser.init(parameters), layout.rows(parameters)
    for count in tqdm(range(epochs * steps), "network", leave=False, disable=None):
        if count % steps == 0:
            order = rng.permutation(len(data.targets))[: steps * size].reshape(steps, size)
        at = order[count % steps]
        batch = Data(
            data.men[np.stack([2 * at, 2 * at + 1], 1).ravel()].astype(np.float32), *(part[at] for part in data[1:])
        )
        parameters, state, rows = step(parameters, state, rows, batch, count)
    return parameters


def train(
    models: Mapping[str, Model],
    games: Mapping[str, Sequence[Record]],
    scales: Mapping[str, float],
    epochs: int,
    seed: int,
) -> dict[str, Model]:
    """Those of `models` that can have a network, each with one."""
    chosen = {name: model for name, model in models.items() if supports_network(model.variant)}
    layout = Layout([model.variant for model in chosen.values()])
    chunks = [chunk for name, model in chosen.items() for chunk in gather(layout, model, games[name], scales[name])]
    if not any(len(chunk.targets) for chunk in chunks):  # no game had a quiet position to learn from
        return {}
    parameters = fit(layout, chunks, epochs, seed)
    layers = {board: layout.export(parameters, board) for board in layout.kinds}
    return {
        name: replace(model, layers=layers[model.variant.ranks, model.variant.files]) for name, model in chosen.items()
    }
