"""A network that learns while it plays: each launch of self-play is followed by a few steps of Adam.

Positions never leave the GPU. A batch is drawn from the later half of them, which the better networks played.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray
from tqdm import tqdm

from tenfold.eval.model import Model
from tenfold.eval.nnue.network import Layers
from tenfold.eval.state import FULL_PHASE, HAND_ROWS
from tenfold.training.gpu.players import Players, view_bytes
from tenfold.training.network import Layout, Parameters, descend, loss
from tenfold.training.samples import Floats, expectation

SCALE = 240  # centipawns, as in `samples.expectation`
_TD_LAMBDA = 0.85
_BATCH = 16_384
_PEAK_RATE, _WARM_UP = 2e-3, 0.02  # the rate rises over this share of the games, and then falls to nothing
_DECAY = {"own": 0.05, "patterns": 0.01, "threats": 0.0, "bias": 0.0, "outputs": 0.01}
_MAX_POSITIONS, _POSITIONS_PER_GAME = 40_000_000, 50  # that are kept, at about 200 bytes each


def targets_of(samples: NDArray[Any]) -> Floats:
    """TD(lambda) returns, for the mover. They look no further than the launch's last ply, or a random move."""
    targets = expectation(samples["score"], SCALE)
    for ply in reversed(range(samples.shape[1] - 1)):
        targets[:, ply] += _TD_LAMBDA * samples["goes_on"][:, ply] * (1 - targets[:, ply + 1] - targets[:, ply])
    return targets


def _lessons(samples: NDArray[Any]) -> Floats:
    """A row for each position: the arguments of `network.loss` that follow the accumulators."""
    middle = samples["phase"] / FULL_PHASE
    columns = [samples["tables"] / SCALE, middle / SCALE, (1 - middle) / SCALE, targets_of(samples)]
    return np.stack(columns, axis=-1).reshape(samples.size, -1).astype(np.float32)


@functools.partial(jax.jit, donate_argnums=0)
def _keep(kept: Any, places: Any, new: Any) -> Any:
    return jax.tree.map(lambda old, rows: old.at[places].set(rows.reshape(len(places), -1), mode="drop"), kept, new)


def _hand_inputs(counts: Any) -> jax.Array:
    """From counts by position, kind and side: how often each hand row is added, for movers and then opponents."""
    both = jnp.concatenate([counts, counts[:, :, ::-1]]).astype(jnp.float32)[..., None] - jnp.arange(HAND_ROWS)
    inputs: jax.Array = jnp.clip(both, 0, jnp.array([1] * (HAND_ROWS - 1) + [jnp.inf]))
    return inputs.reshape(len(both), -1)


def _trainer(layout: Layout, optimiser: Any, batch: int) -> Callable[..., Any]:
    """The accumulators are a dense product, which a GPU does far faster than it scatters."""
    squares = layout.board[0] * layout.board[1]

    def error(parameters: Parameters, views: Any, lessons: Any) -> Any:
        *boards, hands = jnp.split(views, [squares, 2 * squares], axis=1)
        men = jnp.concatenate(boards)[:, None] == jnp.arange(2 * len(layout.kinds))[:, None]
        inputs, rows = men.reshape(2 * batch, -1).astype(jnp.bfloat16), layout.rows(parameters).astype(jnp.bfloat16)
        if layout.has_hands:
            inputs = jnp.concatenate([inputs, _hand_inputs(hands.reshape(batch, -1, 2)).astype(jnp.bfloat16)], axis=1)
        return loss(parameters, (inputs @ rows).astype(jnp.float32), lessons[:, 0], lessons[:, 1:3], lessons[:, 3])

    def train(parameters: Parameters, state: Any, kept: Any, count: Any, steps: Any, rate: Any) -> Any:
        def step(_: Any, carried: Any) -> Any:
            parameters, state, total = carried
            chance = jax.random.key(state.count)
            ages = jax.random.randint(chance, (batch,), 0, jnp.minimum(count // 2 + 1, len(kept[0])))
            places = (count - 1 - ages) % len(kept[0])
            value, slopes = jax.value_and_grad(error)(parameters, kept[0][places], kept[1][places])
            updates, state = optimiser.update(slopes, state)
            return descend(parameters, updates, rate, _DECAY), state, total + value / steps

        return jax.lax.fori_loop(0, steps, step, (parameters, state, 0.0))

    trainer: Callable[..., Any] = jax.jit(train)
    return trainer


def learn(
    cuda: Any, layout: Layout, games: Mapping[Model, int], nodes: int, epochs: int, seed: int
) -> tuple[Layers, str]:
    """The network, and a line about its training. A position is used `epochs` times, on average."""
    parameters = layout.first_parameters(np.random.default_rng(seed))
    optimiser, layers, wanted = optax.scale_by_adam(eps=1e-12), layout.export(parameters), sum(games.values())
    players, room = Players(cuda, games, layers, str(seed)), min(_POSITIONS_PER_GAME * wanted, _MAX_POSITIONS)
    kept = jnp.zeros((room, view_bytes(layers)), jnp.uint8), jnp.zeros((room, 4), jnp.float32)
    batch = min(_BATCH, room)
    state, train, count, ended = optimiser.init(parameters), _trainer(layout, optimiser, batch), 0, 0
    bar = tqdm(None, "on the GPU", wanted, False, unit=" games", disable=None)
    while ended < wanted:
        samples, views = players.play(layers, nodes)
        is_quiet = samples["is_quiet"].ravel().astype(bool)
        places = np.where(is_quiet, (count + np.cumsum(is_quiet) - 1) % room, room)
        kept = _keep(kept, places, (jnp.asarray(cuda.asnumpy(views)), _lessons(samples)))
        rate = _PEAK_RATE * min(ended / wanted / _WARM_UP + 0.1, 1) * (1 - ended / wanted)
        count, ended = count + int(is_quiet.sum()), ended + int(np.count_nonzero(samples["step"] == 0))
        steps = -(-epochs * int(is_quiet.sum()) // batch)
        parameters, state, error = train(parameters, state, kept, count, steps, rate)
        layers = layout.export(parameters)
        bar.update(min(ended, wanted) - bar.n)
        bar.set_postfix(loss=f"{error:.5f}")
    bar.close()
    return layers, f"{ended:,} games, {count:,} quiet positions, training loss {error:.5f}"
