"""What a training run is to do. `shipped.toml` is the recipe of Tenfold's own weights."""

import tomllib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tenfold.eval.files import DERIVED
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.training.tuner import Fitting, style_of

SHIPPED_FILE = Path(__file__).with_name("shipped.toml")


@dataclass(frozen=True)
class Round:
    """Self-play with the weights so far, then a fit of the listed games to all that has been played of them."""

    games: dict[str, int]  # by variant
    nodes: int
    epochs: int = 0  # of the network's training; with none, a game keeps any network that it has
    fitting: Fitting = field(default_factory=Fitting)
    like: dict[str, str] = field(default_factory=dict)  # by variant, a relative whose tables and network it starts from
    width: int = 0  # of the networks, in neurons; with 0, that of the network that each starts from
    alone: bool = False  # see `Layers`; a network that starts from such a one stands alone anyway
    keep_tables: bool = False  # only the network is fitted
    sprt_nodes: int = 0  # for the match that new weights must win; with 0 there is none
    restart: bool = False  # the weights so far become the start, and the earlier games are left out
    td_lambda: float = 0  # of the network's targets; with 0 it follows from the nodes
    rate: float = 0  # of the network's learning on the processor, at its first step; with 0 it follows from the start

    def settings(self) -> dict[str, Any]:
        """For the data file. All but the first release's three are left out where they have their defaults."""
        usual, settings = asdict(Round({}, 0)), asdict(self)
        for name in usual.keys() - {"games", "nodes", "epochs"}:
            if settings[name] == usual[name]:
                del settings[name]
        if fitting := settings.get("fitting"):
            fitting["foresight"] = fitting.pop("td_lambda")  # its name in the file
        return settings


@dataclass(frozen=True)
class Recipe:
    seed: int
    start: str  # see `files.Source`
    rounds: list[Round]
    without_network: Sequence[str] = ()  # games that help to train it, but are left to play without it


def shipped_recipe(wanted: Sequence[Variant] = ()) -> Recipe:
    """For all games, or for those that are wanted and all that their weights depend on."""
    stored = tomllib.loads(SHIPPED_FILE.read_text(encoding="utf-8"))
    variants = [catalog.find(name) for name in catalog.built_in_names()]
    listed = {family for entry in stored["round"] for family in entry.get("families", {})}

    def group_of(variant: Variant) -> tuple[bool, str]:
        return variant.family in listed, style_of(variant)

    def count(entry: dict[str, Any], variant: Variant) -> int:
        usual = entry.get("families", {}).get(variant.family) if variant.family in listed else entry.get("unlisted")
        return int(entry.get("games", {}).get(variant.name, usual or 0))

    if wanted:
        groups = set(map(group_of, wanted))
        pairs = [map(catalog.find, pair) for entry in stored["round"] for pair in entry.get("like", {}).items()]
        groups |= {group_of(relative) for variant, relative in pairs if group_of(variant) in groups}
        variants = [variant for variant in variants if group_of(variant) in groups]
    rounds = []
    for entry in stored["round"]:
        games = {variant.name: number for variant in variants if (number := count(entry, variant))}
        like = {name: relative for name, relative in entry.get("like", {}).items() if name in games}
        plain = {key: value for key, value in entry.items() if key != "unlisted" and not isinstance(value, dict)}
        rounds.append(Round(games, fitting=Fitting(**entry.get("fitting", {})), like=like, **plain))
    return Recipe(stored["seed"], DERIVED, rounds, stored["without_network"])
