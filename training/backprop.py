"""The gradient of `network.loss` over a batch, a position at a time: several times as fast as XLA on a processor.

A batch's *inputs* list the rows of each position's two accumulators, the mover's first. Lists are padded with -1.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from tenfold.eval.state import HAND_ROWS

Inputs = NDArray[np.int32]
Singles = NDArray[np.float32]

_ZERO, _ONE = np.float32(0), np.float32(1)


@numba.njit
def inputs_of(
    boards: NDArray[np.uint8],
    mirrored: NDArray[np.bool_],
    hands: NDArray[np.uint8],
    threats: NDArray[np.int16],
    first_hand: int,
    first_threat: int,
) -> Inputs:
    """From the fields of `Positions`. With a `first_threat` of 0, threats are left out."""
    size, ranks, files = boards.shape
    most_held = hands.sum(axis=2).sum(axis=1).max()
    inputs = np.full((size, 2, ranks * files + most_held + threats.shape[2] + 4), -1, np.int32)
    for at, enemy in np.ndindex(size, 2):
        rows, count = inputs[at, enemy], 0
        for rank, file in np.ndindex(ranks, files):
            seen = (ranks - 1 - rank if enemy else rank) * files + (files - 1 - file if mirrored[at, enemy] else file)
            rows[count] = (boards[at, rank, file] - 2 ^ enemy) * ranks * files + seen
            count += bool(boards[at, rank, file])
        for piece in range(2 * hands.shape[1]):
            for held in range(hands[at, piece >> 1, piece & 1]):
                rows[count] = first_hand + (piece ^ enemy) * HAND_ROWS + min(held, HAND_ROWS - 1)
                count += 1
        for threat in threats[at, enemy]:
            rows[count] = first_threat + threat
            count += bool(first_threat > 0 and threat >= 0)
        rows[count] = -1
    return inputs


@numba.njit(fastmath=True)
def _activate(inputs: Inputs, rows: Singles, bias: Singles, out: Singles) -> None:
    """Rows are added four at a time, so that their loads overlap."""
    neurons, at = range(len(bias)), 0
    for neuron in neurons:
        out[neuron] = bias[neuron]
    while inputs[at + 3] >= 0:
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        for neuron in neurons:
            out[neuron] += rows[a, neuron] + rows[b, neuron] + rows[c, neuron] + rows[d, neuron]
        at += 4
    while inputs[at] >= 0:
        row = inputs[at]
        for neuron in neurons:
            out[neuron] += rows[row, neuron]
        at += 1
    for neuron in neurons:
        out[neuron] = min(max(out[neuron], _ZERO), _ONE)


@numba.njit(fastmath=True)
def gradient(
    inputs: Inputs, rows: Singles, bias: Singles, outputs: Singles, logits: Singles, slopes: Singles, targets: Singles
) -> tuple[Singles, Singles, Singles]:
    """By the rows, the bias and the outputs. `slopes` are a logit's, for the output layer's two sums."""
    by_rows, by_bias, by_outputs = np.zeros_like(rows), np.zeros_like(bias), np.zeros_like(outputs)
    active, weights, by_sum = np.empty_like(outputs[0]), np.empty_like(outputs[0]), np.empty_like(bias)
    neurons = range(len(bias))
    for at in range(len(inputs)):
        logit, middle, end = logits[at], slopes[at, 0], slopes[at, 1]
        for side in range(2):
            _activate(inputs[at, side], rows, bias, active[side])
            for neuron in neurons:
                weights[side, neuron] = middle * outputs[0, side, neuron] + end * outputs[1, side, neuron]
                logit += active[side, neuron] * active[side, neuron] * weights[side, neuron]
        points = 0.5 + 0.5 * np.tanh(logit / 2)
        by_logit = np.float32(2 * (points - targets[at]) * points * (1 - points) / len(inputs))
        for side in range(2):
            for neuron in neurons:
                value = active[side, neuron]
                by_outputs[0, side, neuron] += by_logit * middle * value * value
                by_outputs[1, side, neuron] += by_logit * end * value * value
                by_sum[neuron] = by_logit * (value + value) * weights[side, neuron] * (value < _ONE)
                by_bias[neuron] += by_sum[neuron]
            for row in inputs[at, side]:
                if row < 0:
                    break
                for neuron in neurons:
                    by_rows[row, neuron] += by_sum[neuron]
    return by_rows, by_bias, by_outputs
