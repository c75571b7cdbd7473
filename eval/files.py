"""Folders of weights: `GAME.json` for each game, and the networks that those name. Tenfold's own are in `weights/`."""

import functools
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tenfold.eval.classical.values import Rows
from tenfold.eval.model import Model, derived
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.files import built_in, lineage
from tenfold.movegen.variants.variant import Variant, per_variant
from tenfold.support.errors import WeightsError, quoted
lazy from tenfold.eval.nnue.network import Layers, network_name, read_layers

FORMAT = 1
MAX_WEIGHT = 5000
SHIPPED, DERIVED = "shipped", "derived"

_OWN_FOLDER = Path(__file__).with_name("weights")
_MAX_BYTES = 1 << 20


def _checked_rows(variant: Variant, stored: Any) -> Rows:
    if not isinstance(stored, dict):
        raise ValueError('it has no "weights"')
    known = derived(variant).rows
    for name, row in stored.items():
        if name not in known:
            raise ValueError(f"{variant.name} has no weight called {quoted(name)}")
        if name == "terms" and isinstance(row, list):  # its other weights were fitted without the family's later terms
            row += [[0, 0]] * (len(known[name]) - len(row))
        if not isinstance(row, list) or len(row) != len(known[name]):
            raise ValueError(f"{name} must be a list of {len(known[name])} pairs")
        for pair in row:
            fits = isinstance(pair, list) and [type(half) is int and abs(half) <= MAX_WEIGHT for half in pair] == [1, 1]
            if not fits:
                raise ValueError(f"each pair of {name} must be two whole numbers from -{MAX_WEIGHT} to {MAX_WEIGHT}")
    return {name: [(middle, end) for middle, end in row] for name, row in stored.items()}


@functools.lru_cache(maxsize=8)
def _layers(path: Path, modified: int) -> Layers:
    return read_layers(path)


def read_model(path: Path, variant: Variant) -> Model:
    """Raises WeightsError."""
    try:
        with path.open("rb") as file:
            if len(text := file.read(_MAX_BYTES + 1)) > _MAX_BYTES:
                raise ValueError(f"it is larger than {_MAX_BYTES >> 20} MB")
        stored = json.loads(text)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise ValueError(f'it does not say "format": {FORMAT}, which is what this release reads')
        model = Model(variant, _checked_rows(variant, stored.get("weights")))
        if name := stored.get("network"):
            network = path.with_name(str(name))
            model = replace(model, layers=_layers(network, network.stat().st_mtime_ns))
    except RecursionError:
        raise WeightsError(f"cannot read the weights {path}: it is nested too deeply") from None
    except (OSError, ValueError) as error:
        raise WeightsError(f"cannot read the weights {path}: {error}") from error
    if model.layers and not model.layers.fits(variant):
        raise WeightsError(f"the network that {path} names is not for the board and pieces of {variant.name}")
    return model


def model_files(model: Model) -> dict[str, bytes]:
    """The names and contents of a model's files. A row takes one line."""
    variant, files = model.variant, {}
    head: dict[str, object] = {"format": FORMAT}
    if model.layers:
        head["network"] = name = f"network-{network_name(variant)}.npz"
        files[name] = model.layers.archive
    rows = ",\n".join(f'"{name}": {json.dumps(row, separators=(",", ":"))}' for name, row in model.rows.items())
    return files | {f"{variant.name}.json": f'{json.dumps(head)[:-1]}, "weights": {{\n{rows}\n}}}}\n'.encode()}


@per_variant
def shipped(variant: Variant) -> Model:
    """A built-in game with no file has its nearest ancestor's weights, if their boards and pieces are the same."""

    def army(game: Variant) -> tuple[object, ...]:
        return game.family, game.files, game.ranks, game.kinds

    for name in () if variant.source else lineage(variant.name):
        if (path := _OWN_FOLDER / f"{name}.json").exists() and army(built_in(name)) == army(variant):
            return read_model(path, variant)
    return derived(variant)


class Source:
    """Where weights come from: SHIPPED, DERIVED, or a folder, which is read at once. Raises WeightsError.

    A game that the folder has no file for keeps its shipped weights.
    """

    def __init__(self, name: str = SHIPPED) -> None:
        self.name = name.lower() if name.lower() in (SHIPPED, DERIVED) else name
        files = {} if self.name in (SHIPPED, DERIVED) else catalog.files_in(name, ".json", WeightsError)
        self._models = {variant: read_model(files[variant.name], variant) for variant in map(catalog.find, files)}

    def model(self, variant: Variant) -> Model:
        return derived(variant) if self.name == DERIVED else self._models.get(variant) or shipped(variant)
