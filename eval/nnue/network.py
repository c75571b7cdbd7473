"""A network's weights as arrays, in a file, and packed for the kernels. One serves many games on one size of board."""

import functools
import io
import math
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.nnue.simd import MAX_BLOCKS, MAX_WEIGHT, NEURONS
from tenfold.eval.state import HAND_ROWS, THREAT_ROWS, Network
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, SQUARES, WHITE, file_of, rank_of, square_at
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.variant import Variant, per_variant
from tenfold.support.errors import WeightsError

FORMAT = 3
WIDTHS = range(NEURONS, NEURONS * MAX_BLOCKS + 1, NEURONS)
_MAX_BYTES = 64 << 20


@per_variant
def inputs_of(variant: Variant) -> list[str]:
    """What a network calls each kind: its `identity`, and any promotion, half, partner or power that it has."""
    movers = tables_of(variant).rules.movers
    marks = [movers[piece].mark for piece in variant.pieces(WHITE)]
    return [
        "promoted " * kind.letter.startswith("+") + kind.identity + f" marked {mark}" * bool(mark)
        for kind, mark in zip(variant.kinds, marks, strict=True)
    ]


def is_mirrored(variant: Variant) -> bool:
    """Whether each side sees the board with its king on the right."""
    return tables_of(variant).family.has_one_king


def network_name(variant: Variant) -> str:
    """Games of one style and board share a network, unless missing squares, a deep zone or no riders set them apart."""
    family = family_named(variant.family)
    has_zone = family.combines and len(variant.promotion_regions[WHITE]) > variant.files
    size = f"{variant.files}x{variant.ranks}{'-holes' * bool(variant.holes)}{'-zone' * has_zone}"
    if not family.only_adds_pieces:
        return f"{variant.style}-{size}"
    has_rider = any(stride.reach > 1 for kind in variant.kinds if not kind.pawn for stride in kind.moves)
    return size if has_rider else f"{size}-leapers"


@dataclass(frozen=True, eq=False)
class Layers:
    kinds: tuple[str, ...]  # see `inputs_of`
    rows: NDArray[np.int16]  # by kind, own or enemy, rank, file and neuron
    bias: NDArray[np.int16]
    outputs: NDArray[np.int16]  # for the middle game and the ending; by mover, then opponent; and by neuron
    alone: bool = False  # it takes the place of mobility, threats, pawn structure and king safety
    hands: NDArray[np.int16] | None = None  # by kind, own or enemy, HAND_ROWS and neuron
    threats: NDArray[np.int16] | None = None  # likewise, by THREAT_ROWS

    def fits(self, variant: Variant) -> bool:
        return set(inputs_of(variant)) <= set(self.kinds) and self.rows.shape[2:4] == (variant.ranks, variant.files)

    @functools.cached_property
    def archive(self) -> bytes:
        """A numpy archive, with no date in it, so that equal weights make equal files."""
        optional = {"alone": self.alone or None, "hands": self.hands, "threats": self.threats}
        later = {name: value for name, value in optional.items() if value is not None}
        version = (
            FORMAT if "threats" in later else 2 if later else 1
        )  # A stored study knows its network by these bytes.
        arrays = {"format": version, "kinds": self.kinds, "rows": self.rows, "bias": self.bias, "outputs": self.outputs}
        arrays |= later
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, array in arrays.items():
                np.save(stored := io.BytesIO(), np.asarray(array))
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), stored.getvalue(), zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def fill(self, network: Network, variant: Variant) -> None:
        def part(field: Any, *shape: int) -> NDArray[np.int16]:
            return np.frombuffer(field, np.int16, math.prod(shape)).reshape(shape)

        width = len(self.bias)
        network.blocks, network.alone = width // NEURONS, self.alone
        network.has_hands = self.hands is not None
        threat_rows = None if self.alone else self.threats  # the terms that such a network replaces find the threats
        network.has_threats = threat_rows is not None
        rows, threats = part(network.rows, PIECES, SQUARES, width), part(network.threats, THREAT_ROWS, PIECES, width)
        for piece in variant.all_pieces():
            own = self.kinds.index(inputs_of(variant)[piece // 2 - 1]), piece & 1
            rows[piece, variant.squares] = self.rows[own].reshape(-1, width)
            rows[piece, 1 : 1 + HAND_ROWS] = 0 if self.hands is None else self.hands[own]
            if threat_rows is not None:
                threats[:, piece] = threat_rows[own]
        part(network.bias, width)[:] = self.bias
        part(network.outputs, network.blocks, 2, 2, NEURONS)[:] = np.split(self.outputs, network.blocks, axis=2)
        for square in variant.squares:
            network.mirrored[square] = 2 * (is_mirrored(variant) and 2 * file_of(square) + 1 < variant.files)
            for colour in (WHITE, BLACK):
                network.views[colour][square] = seen = variant.facing(colour, square)
                network.views[colour + 2][square] = square_at(variant.files - 1 - file_of(seen), rank_of(seen))


def read_layers(path: Path) -> Layers:
    """Raises WeightsError."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _MAX_BYTES:
                raise ValueError(f"it holds more than {_MAX_BYTES >> 20} MB")
            if damaged := archive.zip.testzip():
                raise ValueError(f"{damaged} is damaged")
            if (version := archive["format"].item()) not in range(1, FORMAT + 1):
                raise ValueError(f"it has format {version}, and this release reads up to format {FORMAT}")
            weights = archive["rows"], archive["bias"], archive["outputs"]
            optional = bool(archive.get("alone")), archive.get("hands"), archive.get("threats")
            layers = Layers(tuple(archive["kinds"].tolist()), *weights, *optional)
        kinds, sides, ranks, files, neurons = layers.rows.shape
    except Exception as error:  # zipfile, its decompressors and numpy each have errors of their own for damage
        raise WeightsError(f"cannot read the network {path}: {error}") from error
    extras = ((layers.hands, HAND_ROWS), (layers.threats, THREAT_ROWS))
    shapes = (kinds, sides, layers.bias.shape, layers.outputs.shape)
    if (
        shapes != (len(layers.kinds), 2, (neurons,), (2, 2, neurons))
        or any(array is not None and array.shape != (kinds, 2, rows, neurons) for array, rows in extras)
        or neurons not in WIDTHS
        or max(ranks, files) > MAX_SIDE
        or any(array is not None and array.dtype != np.int16 for array in (*weights, layers.hands, layers.threats))
        or np.abs(layers.outputs.astype(int)).max() > MAX_WEIGHT
    ):
        raise WeightsError(f"cannot read the network {path}: its arrays have the wrong shape or range")
    return layers
