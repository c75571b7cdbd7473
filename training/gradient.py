"""The slope of the evaluation along every knob, position by position."""

from collections.abc import Sequence

import numpy as np

from tenfold.eval.evaluator import TABLES, packed, places
from tenfold.movegen.board.squares import BLACK
from tenfold.movegen.variants.variant import Variant
from tenfold.training.parameters import DANGERS, Knob
from tenfold.training.samples import Floats, Probe, Samples

_NUDGE = 16
_DANGER_NUDGE = 6


class Gradient:
    """The tables are read off the board. Every other weight has `probes`, to be given to `samples.sample`."""

    def __init__(self, variant: Variant, knobs: Sequence[Knob]) -> None:
        self.probes: list[Probe] = []
        self._variant, self._size = variant, len(knobs)
        self._linear: list[tuple[int, int]] = []  # a knob, and its probe
        self._squared: list[tuple[int, int]] = []  # a knob, and the first of four: each stage, up and down
        self._worths: list[tuple[int, int]] = []
        # By piece and square, the knob of its table. One more column takes the vacant squares.
        self._cells = np.full((variant.all_pieces().stop, len(variant.squares)), self._size)
        self._materials: dict[int, int] = {}
        for at, knob in enumerate(knobs):
            if knob.meaning.field in TABLES:
                self._add_table(at, knob)
            elif knob.meaning.field in DANGERS:
                up, down = _DANGER_NUDGE, -_DANGER_NUDGE
                self._add(self._squared, at, knob, [(up, 0), (down, 0), (0, up), (0, down)])
            else:
                self._add(self._linear, at, knob, [(_NUDGE, _NUDGE)])

    def _add(self, group: list[tuple[int, int]], at: int, knob: Knob, nudges: list[tuple[int, int]]) -> None:
        group.append((at, len(self.probes)))
        self.probes += [
            {
                start + entry: packed((middle * share, end * share))
                for start in places(self._variant, knob.row)
                for entry, share in knob.shares.items()
            }
            for middle, end in nudges
        ]

    def _add_table(self, at: int, knob: Knob) -> None:
        variant, letter = self._variant, knob.row.split(".")[0]
        white = variant.piece(letter)
        if knob.meaning.field == "material":  # which also sets `worth`, by which men in hand are valued
            self._materials[white] = at
            self._add(self._worths, at, knob._replace(row=f"{letter}.worth"), [(_NUDGE, 0)])
            return
        for entry in knob.shares:
            self._cells[white, entry] = at
            self._cells[white + BLACK, variant.squares.index(variant.facing(BLACK, variant.squares[entry]))] = at

    def of(self, samples: Samples) -> Floats:
        """A row for each position, and two columns for each knob."""
        boards, responses = samples.boards, samples.responses.astype(np.float32)
        counts = np.zeros((len(boards), self._size), np.float32)
        rows, squares = np.nonzero(boards)
        pieces = boards[rows, squares]
        np.add.at(counts, (rows, self._cells[pieces, squares]), np.where(pieces & 1, -1, 1).astype(np.float32))
        for white, at in self._materials.items():
            counts[:, at] = (boards == white).sum(axis=1) - (boards == white + BLACK).sum(axis=1)
        knobs, probes = np.transpose(self._linear)
        counts[:, knobs] = responses[:, probes] / (_NUDGE * np.maximum(samples.slopes.sum(axis=1, keepdims=True), 0.1))

        columns: Floats = counts[:, None, :] * samples.slopes[:, :, None]
        knobs, probes = np.transpose(self._worths)
        columns[:, :, knobs] += responses[:, None, probes] / (2 * _NUDGE)
        knobs, probes = np.transpose(self._squared)
        for stage in (0, 1):
            up, down = responses[:, probes + 2 * stage], responses[:, probes + 2 * stage + 1]
            columns[:, stage, knobs] = (up - down) / (2 * _DANGER_NUDGE)
        return columns.reshape(len(boards), 2 * self._size)
