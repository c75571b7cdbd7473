"""The families by name. Each is a folder here, and its modules are imported only when they are wanted."""

import functools
import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any
lazy import tomllib

from tenfold.movegen.families.base import Family
from tenfold.support.errors import DefinitionError, quoted

if TYPE_CHECKING:
    from tenfold.movegen.families.combined.rule import Rule

COMBINED = "combined"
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
    "rifle",
    COMBINED,
)
"""In the order of the manual, with the default first. The `family.py` of each has a Family called FAMILY."""


def family_named(name: str) -> type[Family]:
    if name not in FAMILIES:
        raise DefinitionError(f"unknown family {quoted(name)}")
    family: type[Family] = importlib.import_module(f"tenfold.movegen.families.{name}.family").FAMILY
    return family


def rule_named(name: str) -> type[Rule]:
    """One of `keys.RULES`."""
    rule: type[Rule] = importlib.import_module(f"tenfold.movegen.families.{COMBINED}.{name}").RULE
    return rule


@functools.cache
def key_owners() -> dict[str, str]:
    """The family of each key that one has declared. This imports them all."""
    return {key: name for name in FAMILIES for key in family_named(name).own_keys()}


def text_of(name: str, file: str) -> str:
    """A file of a family's folder, or nothing if it has none."""
    path = Path(__file__).with_name(name) / file
    return path.read_text(encoding="utf-8") if path.exists() else ""


@functools.cache
def toml_of(name: str, file: str) -> dict[str, Any]:
    return tomllib.loads(text_of(name, file))


@functools.cache
def gathered(file: str, table: str) -> dict[str, Any]:
    """A table of every family's file, as one, since a game may borrow any family's pieces. The earliest holds."""
    return {key: value for name in reversed(FAMILIES) for key, value in toml_of(name, file).get(table, {}).items()}
