"""A network's weights as arrays, in a file, and packed for the kernels. One serves many games on one size of board."""

import functools
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.nnue.simd import MAX_WEIGHT, NEURONS
from tenfold.eval.state import Network
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE, file_of, rank_of, square_at
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import WeightsError

FORMAT = 1
_MAX_BYTES = 64 << 20


def supports_network(variant: Variant) -> bool:
    return family_named(variant.family).only_adds_pieces


@dataclass(frozen=True, eq=False)
class Layers:
    kinds: tuple[str, ...]  # see `Kind.identity`
    rows: NDArray[np.int16]  # by kind, own or enemy, rank, file and neuron
    bias: NDArray[np.int16]
    outputs: NDArray[np.int16]  # as in `Network`

    def fits(self, variant: Variant) -> bool:
        known = all(kind.identity in self.kinds for kind in variant.kinds)
        return known and supports_network(variant) and self.rows.shape[2:4] == (variant.ranks, variant.files)

    @functools.cached_property
    def archive(self) -> bytes:
        """A numpy archive, with no date in it, so that equal weights make equal files."""
        arrays = {"format": FORMAT, "kinds": self.kinds, "rows": self.rows, "bias": self.bias, "outputs": self.outputs}
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, array in arrays.items():
                np.save(stored := io.BytesIO(), np.asarray(array))
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), stored.getvalue(), zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def fill(self, network: Network, variant: Variant) -> None:
        rows = np.frombuffer(memoryview(network.rows), np.int16).reshape(len(network.rows), -1, NEURONS)  # type: ignore[arg-type]
        for piece in variant.all_pieces():
            own = self.rows[self.kinds.index(variant.kind(piece).identity), piece & 1]
            rows[piece, variant.squares] = own.reshape(-1, NEURONS)
        network.bias.values[:] = self.bias.tolist()
        for stage, perspective in np.ndindex(2, 2):
            network.outputs[stage][perspective].values[:] = self.outputs[stage, perspective].tolist()
        for square in variant.squares:
            network.mirrored[square] = 2 * (2 * file_of(square) + 1 < variant.files)
            for colour in (WHITE, BLACK):
                network.views[colour][square] = seen = variant.facing(colour, square)
                network.views[colour + 2][square] = square_at(variant.files - 1 - file_of(seen), rank_of(seen))
        network.present = True


def read_layers(path: Path) -> Layers:
    """Raises WeightsError."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            if sum(member.file_size for member in archive.zip.infolist()) > _MAX_BYTES:
                raise ValueError(f"it holds more than {_MAX_BYTES >> 20} MB")
            if damaged := archive.zip.testzip():
                raise ValueError(f"{damaged} is damaged")
            if (version := archive["format"].item()) != FORMAT:
                raise ValueError(f"it has format {version}, and this release reads format {FORMAT}")
            layers = Layers(tuple(archive["kinds"].tolist()), archive["rows"], archive["bias"], archive["outputs"])
        kinds, sides, ranks, files, neurons = layers.rows.shape
    except Exception as error:  # zipfile, its decompressors and numpy each have errors of their own for damage
        raise WeightsError(f"cannot read the network {path}: {error}") from error
    shapes = (kinds, sides, neurons, layers.bias.shape, layers.outputs.shape)
    if (
        shapes != (len(layers.kinds), 2, NEURONS, (NEURONS,), (2, 2, NEURONS))
        or max(ranks, files) > MAX_SIDE
        or any(array.dtype != np.int16 for array in (layers.rows, layers.bias, layers.outputs))
        or np.abs(layers.outputs.astype(int)).max() > MAX_WEIGHT
    ):
        raise WeightsError(f"cannot read the network {path}: its arrays have the wrong shape or range")
    return layers
