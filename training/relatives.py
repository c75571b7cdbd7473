"""The network that a training starts from: a game's own, or else that of its nearest relative, made to fit."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tenfold.eval.model import Model
from tenfold.eval.nnue.network import Layers, inputs_of
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.variant import Kind, Variant

_LEAST_LIKENESS = 0.5


def traits_of(kind: Kind) -> dict[str, float]:
    """What a piece has in common with others, such as a bishop's moves with a queen."""
    traits = {kind.identity: 1.0}
    if not (kind.pawn or kind.royal):
        traits["non-royal piece"] = 0.7
        for stride in kind.moves:
            shape = f"{sorted(map(abs, (stride.dx, stride.dy)))} {stride.reach > 1} {stride.hops}"
            ways = 4 if stride.dx * stride.dy == 0 or abs(stride.dx) == abs(stride.dy) else 8
            traits[shape] = traits.get(shape, 0) + 0.7 * (stride.moves + stride.takes) / (2 * ways)
    return traits


def kinds_by_input(variants: Iterable[Variant]) -> dict[str, Kind]:
    pairs = (pair for variant in variants for pair in zip(inputs_of(variant), variant.kinds, strict=True))
    return dict(sorted(pairs, key=lambda pair: pair[0]))


def _likeness(one: Kind, other: Kind) -> float:
    """From 0 to 1: the share of their traits that two pieces have in common."""
    if one.identity == other.identity:
        return 1
    first, second = traits_of(one), traits_of(other)
    traits = sorted((first.keys() | second.keys()) - {one.identity, other.identity})
    amounts = [(first.get(trait, 0), second.get(trait, 0)) for trait in traits]
    return sum(map(min, amounts)) / (sum(map(max, amounts)) or 1)


def nearest(variant: Variant, models: Iterable[Model], *, prefer_alone: bool = False) -> Model | None:
    """Of those with a network: one of the same family, or else an orthodox one if the game is played like chess."""
    family = tables_of(variant).family
    is_like_chess = family.has_check and family.passing_is_worst and not any(rule.is_goal for rule in variant.rules)

    def closeness(model: Model) -> tuple[int, ...]:
        other = model.variant
        apart = abs(other.files - variant.files) + abs(other.ranks - variant.ranks)
        shared = set(inputs_of(other)) & set(inputs_of(variant))
        is_preferred = prefer_alone and model.layers is not None and model.layers.alone
        return is_preferred, other is variant, other.style == variant.style, -apart, len(shared)

    def is_related(other: Variant) -> bool:
        return other.style == variant.style or (is_like_chess and family_named(other.family).only_adds_pieces)

    return max((model for model in models if model.layers and is_related(model.variant)), key=closeness, default=None)


def adapted(relative: Model, variants: Sequence[Variant]) -> Layers:
    """A relative's network, for these games of one board. A new piece gets the rows of the most like, if any is."""
    layers, theirs, ours = relative.layers, kinds_by_input([relative.variant]), kinds_by_input(variants)
    assert layers
    ranks, files = (
        np.rint(np.linspace(0, old - 1, new)).astype(int)
        for old, new in zip(layers.rows.shape[2:4], (variants[0].ranks, variants[0].files), strict=True)
    )
    sources = {}
    for at, (name, kind) in enumerate(ours.items()):
        likeness, likest = max((_likeness(kind, other), each) for each, other in theirs.items())
        if name in layers.kinds or likeness >= _LEAST_LIKENESS:
            sources[at] = layers.kinds.index(name if name in layers.kinds else likest)

    def by_our_kinds(array: NDArray[np.int16]) -> NDArray[np.int16]:
        found = np.zeros((len(ours), *array.shape[1:]), np.int16)
        found[list(sources)] = array[list(sources.values())]
        return found

    rows = by_our_kinds(layers.rows[:, :, ranks][:, :, :, files])
    hands, threats = (None if array is None else by_our_kinds(array) for array in (layers.hands, layers.threats))
    return Layers(tuple(ours), rows, layers.bias, layers.outputs, layers.alone, hands, threats)
