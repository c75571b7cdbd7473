"""Everything that there is to compile."""

import functools
from collections.abc import Callable

from tenfold.movegen import catalog
from tenfold.movegen.jit import Kernel, loader
from tenfold.perft.walk import walk
from tenfold.search.team import kernels


def jobs() -> list[tuple[str, Callable[[], None]]]:
    """Labelled steps that together fill the cache."""
    variants = {variant.family: variant for variant in map(catalog.find, catalog.names())}
    groups: dict[str, list[Kernel]] = {"perft": [walk]}
    for function in dict.fromkeys(function for variant in variants.values() for function in kernels(variant)):
        package, name = function.__module__.split(".")[1:]
        groups.setdefault("search" if package == "search" else f"{name} games", []).append(function)
    return [(label, functools.partial(loader.load, functions)) for label, functions in groups.items()]
