"""The slope of the evaluation along every parameter, position by position."""

from collections.abc import Sequence

import numpy as np

from tenfold.eval.evaluator import TABLES, packed, places
from tenfold.movegen.board.squares import BLACK
from tenfold.movegen.variants.variant import Variant
from tenfold.training.parameters import DANGERS, Parameter
from tenfold.training.samples import Floats, Probe, Samples

_NUDGE = 16
_DANGER_NUDGE = 6


class Gradient:
    """The tables are read off the board. Every other weight has `probes`, to be given to `samples.sample`."""

    def __init__(self, variant: Variant, parameters: Sequence[Parameter]) -> None:
        self.probes: list[Probe] = []
        self._variant, self._size = variant, len(parameters)
        self._linear: list[tuple[int, int]] = []  # a parameter, and its probe
        self._squared: list[tuple[int, int]] = []  # a parameter, and the first of four: each stage, up and down
        self._worths: list[tuple[int, int]] = []
        # By piece and square, the parameter of its table. One more column takes the vacant squares.
        self._cells = np.full((variant.all_pieces().stop, len(variant.squares)), self._size)
        self._materials: dict[int, int] = {}
        for at, parameter in enumerate(parameters):
            if parameter.meaning.field in TABLES:
                self._add_table(at, parameter)
            elif parameter.meaning.field in DANGERS:
                up, down = _DANGER_NUDGE, -_DANGER_NUDGE
                self._add(self._squared, at, parameter, [(up, 0), (down, 0), (0, up), (0, down)])
            else:
                self._add(self._linear, at, parameter, [(_NUDGE, _NUDGE)])

    def _add(self, group: list[tuple[int, int]], at: int, parameter: Parameter, nudges: list[tuple[int, int]]) -> None:
        group.append((at, len(self.probes)))
        self.probes += [
            {
                start + entry: packed((middle * share, end * share))
                for start in places(self._variant, parameter.row)
                for entry, share in parameter.shares.items()
            }
            for middle, end in nudges
        ]

    def _add_table(self, at: int, parameter: Parameter) -> None:
        variant, letter = self._variant, parameter.row.split(".")[0]
        white = variant.piece(letter)
        if parameter.meaning.field == "material":  # which also sets `worth`, by which men in hand are valued
            self._materials[white] = at
            self._add(self._worths, at, parameter._replace(row=f"{letter}.worth"), [(_NUDGE, 0)])
            return
        for entry in parameter.shares:
            self._cells[white, entry] = at
            self._cells[white + BLACK, variant.squares.index(variant.facing(BLACK, variant.squares[entry]))] = at

    def of(self, samples: Samples) -> Floats:
        """A row for each position, and two columns for each parameter."""
        boards, responses = samples.boards, samples.responses.astype(np.float32)
        counts = np.zeros((len(boards), self._size), np.float32)
        rows, squares = np.nonzero(boards)
        pieces = boards[rows, squares]
        np.add.at(counts, (rows, self._cells[pieces, squares]), np.where(pieces & 1, -1, 1).astype(np.float32))
        for white, at in self._materials.items():
            counts[:, at] = (boards == white).sum(axis=1) - (boards == white + BLACK).sum(axis=1)
        parameters, probes = np.transpose(self._linear)
        counts[:, parameters] = responses[:, probes] / (
            _NUDGE * np.maximum(samples.slopes.sum(axis=1, keepdims=True), 0.1)
        )

        columns: Floats = counts[:, None, :] * samples.slopes[:, :, None]
        parameters, probes = np.transpose(self._worths)
        columns[:, :, parameters] += responses[:, None, probes] / (2 * _NUDGE)
        parameters, probes = np.transpose(self._squared)
        for stage in (0, 1):
            up, down = responses[:, probes + 2 * stage], responses[:, probes + 2 * stage + 1]
            columns[:, stage, parameters] = (up - down) / (2 * _DANGER_NUDGE)
        return columns.reshape(len(boards), 2 * self._size)
