"""The positions that a network learns from, kept in a file, so that any number of them takes little memory."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.model import derived_values
from tenfold.eval.nnue.network import inputs_of, is_mirrored
from tenfold.eval.state import THREAT_ROWS
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.variants.variant import Variant
from tenfold.training.replay import KEPT_THREATS
from tenfold.training.samples import Samples

_PAGE = 512  # positions that are read together
_SHUFFLED = 1024  # pages that are in memory at once


def _is_symmetric(variant: Variant) -> bool:
    """Whether a position is as good as its mirror image, which a side that is in halves makes untrue."""
    ways = [{(way.dx, way.dy, way.moves, way.takes) for way in kind.moves} for kind in variant.kinds]
    has_halves = any("~" in kind.letter for kind in variant.kinds)
    return not has_halves and all((-dx, *rest) in each for each in ways for dx, *rest in each)


class Positions:
    """Each is seen by the side to move, from its own edge, and its scores are over the scale.

    men        for each square: 0, or 2 + 2 * the index of the kind's input, plus 1 for an enemy
    hands      by that index and side, how many are in hand; nothing in a game without hands
    threats    against the mover, and the opponent: -1, or the place of a row in `Layers.threats`
    mirrored   whether the mover, and the opponent, see the board so, as in `eval/nnue/inference.py`
    symmetric  whether both may just as well see its mirror image
    """

    def __init__(self, file: IO[bytes], ranks: int, files: int, kinds: Sequence[str], has_hands: bool = False) -> None:
        self._file, self._kinds, self.count = file, kinds, 0
        views = [
            ("men", "u1", (ranks, files)),
            ("hands", "u1", (len(kinds) * has_hands, 2)),
            ("threats", "i2", (2, KEPT_THREATS)),
            ("mirrored", "?", 2),
            ("symmetric", "?"),
        ]
        self._type = np.dtype([*views, ("logit", "f4"), ("slopes", "f4", 2), ("target", "f4")])

    def encoded(self, variant: Variant, samples: Samples, scale: float) -> NDArray[Any]:
        found, black = np.zeros(len(samples.sides), self._type), samples.sides == 1
        boards = samples.boards.reshape(-1, variant.ranks, variant.files)
        boards = np.where(black[:, None, None], np.where(boards, boards ^ 1, 0)[:, ::-1], boards)
        inputs = [2 + 2 * self._kinds.index(name) + enemy for name in inputs_of(variant) for enemy in (0, 1)]
        found["men"] = np.array([0, 0, *inputs])[boards]
        rows, pieces = np.divmod(samples.threats, PIECES)
        found["threats"] = np.where(pieces, (np.array([0, 0, *inputs])[pieces] - 2) * THREAT_ROWS + rows, -1)
        for piece in variant.all_pieces() if found["hands"].size else ():
            found["hands"][np.arange(len(found)), inputs[piece - 2] // 2 - 1, piece & 1 ^ black] += samples.hands[
                :, piece
            ]
        for enemy in (0, 1) if is_mirrored(variant) else ():
            kings = [piece for piece in variant.pieces(enemy) if variant.kind(piece).royal]
            found["mirrored"][:, enemy] = np.isin(boards[:, :, : variant.files // 2], kings).any(axis=(1, 2))
        found["symmetric"] = not is_mirrored(variant) and _is_symmetric(variant)
        found["logit"] = np.where(black, -samples.scores, samples.scores) / scale
        fewest = np.min([((boards > 0) & (boards % 2 == enemy)).sum(axis=(1, 2)) for enemy in (0, 1)], axis=0)
        found["slopes"] = samples.slopes / scale * (fewest > derived_values(variant).chase)[:, None]
        found["target"] = np.where(black, 1 - samples.targets, samples.targets)
        return found

    def add(self, variant: Variant, samples: Samples, scale: float) -> None:
        self._file.write(self.encoded(variant, samples, scale).tobytes())
        self.count += len(samples.sides)

    def _page(self, number: int) -> NDArray[np.void]:
        """As plain bytes, which numpy copies far faster than records."""
        self._file.seek(number * _PAGE * self._type.itemsize)
        return np.frombuffer(self._file.read(_PAGE * self._type.itemsize), f"V{self._type.itemsize}")

    def epoch(self, size: int, rng: np.random.Generator) -> Iterator[NDArray[Any]]:
        """`count // size` batches. Pages are drawn from all over the file, and shuffled together."""
        pages, left = rng.permutation(-(-self.count // _PAGE)), np.zeros(0, f"V{self._type.itemsize}")
        for first in range(0, len(pages), _SHUFFLED):
            left = np.concatenate([left, *map(self._page, pages[first : first + _SHUFFLED].tolist())])
            order = rng.permutation(len(left))
            whole = len(left) // size * size
            for at in np.sort(order[:whole].reshape(-1, size)):  # neighbours share rows, which then stay in the cache
                batch = left.take(at).view(self._type)
                batch["mirrored"] ^= (batch["symmetric"] & (rng.random(size) < 0.5))[:, None]
                yield batch
            left = left[order[whole:]]
