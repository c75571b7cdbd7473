"""What a training run is to do. `shipped.toml` is the recipe of Tenfold's own weights."""

import tomllib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tenfold.eval.files import DERIVED
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.training.tuner import Fitting, manner_of


@dataclass(frozen=True)
class Round:
    """Self-play with the weights so far, then a fit of the listed games to all that has been played of them."""

    games: dict[str, int]  # by variant
    nodes: int
    epochs: int = 0  # of the network's training; with none, there is no network
    fitting: Fitting = field(default_factory=Fitting)
    like: dict[str, str] = field(default_factory=dict)  # by variant, a relative whose weights its fit starts from

    def settings(self) -> dict[str, Any]:
        """For the data file. Those that only the shipped recipe gives are left out where it does not."""
        usual = asdict(Round({}, 0))
        return {
            name: value
            for name, value in asdict(self).items()
            if name not in ("fitting", "like") or value != usual[name]
        }


@dataclass(frozen=True)
class Recipe:
    seed: int
    start: str  # see `files.Source`
    rounds: list[Round]
    without_network: Sequence[str] = ()  # games that help to train it, but are left to play without it


def shipped_recipe(wanted: Sequence[Variant] = ()) -> Recipe:
    """For all games, or for those that are wanted and all that their weights depend on."""
    stored = tomllib.loads(Path(__file__).with_name("shipped.toml").read_text(encoding="utf-8"))
    variants = [catalog.find(name) for name in catalog.built_in_names()]
    if wanted:
        variants = [variant for variant in variants if manner_of(variant) in map(manner_of, wanted)]
    rounds = []
    for entry in stored["round"]:
        counts = {game.name: entry["games"].get(game.name, entry["families"].get(game.family)) for game in variants}
        games = {name: count for name, count in counts.items() if count is not None}
        like = {name: relative for name, relative in entry.get("like", {}).items() if name in games}
        rounds.append(Round(games, entry["nodes"], entry.get("epochs", 0), Fitting(**entry.get("fitting", {})), like))
    return Recipe(stored["seed"], DERIVED, rounds, stored["without_network"])
