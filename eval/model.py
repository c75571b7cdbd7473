"""All that is known of how to evaluate one game: its weights, and perhaps a network."""

import functools
import importlib
from dataclasses import dataclass
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from tenfold.eval.classical.derive import derive
from tenfold.eval.classical.values import Rows, Values
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.variant import Variant, per_variant

if TYPE_CHECKING:  # it imports numpy, for which the handshake cannot wait
    from tenfold.eval.nnue.network import Layers


@dataclass(frozen=True, eq=False)
class Model:
    """Any row that `tuned` lacks is derived."""

    variant: Variant
    tuned: Rows
    layers: Layers | None = None

    @property
    def rows(self) -> Rows:
        return derived_values(self.variant).rows(self.variant) | self.tuned

    @functools.cached_property
    def without_network(self) -> Model:
        return Model(self.variant, self.tuned) if self.layers else self


def family_module(variant: Variant) -> ModuleType:
    """The module with a game's `evaluate` kernel and perhaps `adjust`: its family's own, or else a general one."""
    own = f"tenfold.eval.families.{variant.family}"
    general = "checkmate" if family_named(variant.family).has_check else "checkless"
    return importlib.import_module(own if find_spec(own) else f"tenfold.eval.classical.{general}")


@per_variant
def derived_values(variant: Variant) -> Values:
    values = derive(variant)
    if adjust := getattr(family_module(variant), "adjust", None):
        adjust(variant, values)
    return values


@per_variant
def derived(variant: Variant) -> Model:
    return Model(variant, {})
