"""Everything that there is to compile."""

import functools
from collections.abc import Callable

from tenfold.movegen.families.registry import family_named
from tenfold.movegen.jit import Kernel, loader
from tenfold.movegen.variants import catalog
from tenfold.perft.walk import walk
from tenfold.search.threads import SEARCH_KERNELS, kernels
from tenfold.tablebase import build


def kernel_groups() -> dict[str, list[Kernel]]:
    """Every kernel that is compiled by itself, under a label. A kernel can be in several groups."""
    variants = {variant.family: variant for variant in map(catalog.find, catalog.built_in_names())}
    counters = dict.fromkeys(family_named(family).count_steps for family in variants)
    groups: dict[str, list[Kernel]] = {"perft": [walk, *counters], "search": SEARCH_KERNELS}
    groups |= {f"{family} games": kernels(variant) for family, variant in variants.items()}
    return groups | {"endgame tables": [each for variant in variants.values() for each in build.kernels(variant)]}


def jobs() -> list[tuple[str, Callable[[], None]]]:
    """Labelled steps that together fill the cache."""
    return [(label, functools.partial(loader.fill_cache, group)) for label, group in kernel_groups().items()]
