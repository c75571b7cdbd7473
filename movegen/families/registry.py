"""The families by name. Each is a folder here, and its modules are imported only when they are wanted."""

import importlib

from tenfold.movegen.families.base import Family
from tenfold.support.errors import DefinitionError, quoted

FAMILIES = (
    "orthodox",
    "centaur",
    "imitante",
    "chimaera",
    "gorgona",
    "duffers",
    "circean",
    "ambi",
    "damate",
    "butter",
    "obstacles",
    "partonici",
    "meyer",
    "doubles",
)
"""In the order of the manual. The `family.py` of each has a subclass of Family called FAMILY."""


def family_named(name: str) -> type[Family]:
    if name not in FAMILIES:
        raise DefinitionError(f"unknown family {quoted(name)}")
    family: type[Family] = importlib.import_module(f"tenfold.movegen.families.{name}.family").FAMILY
    return family
