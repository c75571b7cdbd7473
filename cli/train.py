"""Learn weights from self-play. The same command goes on from where it was stopped, or adds rounds to a finished run.

The engine plays with the result if its Weights option names FOLDER.
"""

import argparse
import importlib.util
from pathlib import Path
from typing import Any

from tenfold import TenfoldError
from tenfold.cli._common import whole_number
from tenfold.cli._pool import add_pool_arguments, open_pool
from tenfold.eval.files import SHIPPED, Source
from tenfold.eval.nnue.network import WIDTHS
from tenfold.movegen.variants import catalog
from tenfold.support.errors import require_range
from tenfold.training import store
from tenfold.training.gpu import players
from tenfold.training.recipe import Recipe, Round, shipped_recipe
from tenfold.training.run import DATA_FILE, Run
from tenfold.training.samples import HELD_OUT

_DEFAULTS: dict[str, Any] = {"rounds": 3, "games": 1000, "nodes": 600, "epochs": 0, "seed": 1, "start": SHIPPED}
_DEFAULTS |= {"width": 0, "sprt": 0}
_MOST = {"rounds": 1000, "games": 10_000_000, "nodes": 10**9, "epochs": 1000, "seed": 2**31, "sprt": 10**9}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(name: str, least: int, meaning: str) -> None:
        parser.add_argument(
            f"--{name}", type=whole_number(least), metavar="N", help=f"{meaning} (default: {_DEFAULTS[name]})"
        )

    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the games played and the weights")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="the games; relatives learn from one another")
    add("rounds", 1, "of self-play and fitting")
    add("games", HELD_OUT, "of each variant in each round")
    add("nodes", 1, "no iteration of a search starts after this many")
    add("epochs", 0, "also train a network, for this many passes")
    add("width", 0, "of that network, in neurons; 0 keeps the width of the one that it starts from")
    add("sprt", 0, "keep a round's weights only if they beat the last by SPRT, at this many nodes a move")
    add("seed", 0, "the same seed gives the same weights")
    parser.add_argument("--start", metavar="WEIGHTS", help="shipped (the default), derived, or a folder")
    parser.add_argument("--alone", action="store_true", help="the network takes the place of the classical terms")
    parser.add_argument("--gpu", action="store_true", help="play and learn on an NVIDIA GPU; this implies --alone")
    parser.add_argument("--shipped", action="store_true", help="remake Tenfold's own weights, of all games or of these")
    add_pool_arguments(parser)


def _recipe(args: argparse.Namespace) -> Recipe:
    given = {name: value for name in _DEFAULTS if (value := getattr(args, name)) is not None}
    if args.shipped:
        if given or args.alone:
            raise argparse.ArgumentError(None, f"--shipped has its own --{next(iter(given), 'alone')}")
        return shipped_recipe([catalog.find(name) for name in args.variants])
    if not args.variants:
        raise argparse.ArgumentError(None, "name the games to train, or give --shipped")
    settings = _DEFAULTS | given
    for name, most in _MOST.items():
        require_range(f"--{name}", settings[name], 0, most)
    variants = [catalog.find(name) for name in args.variants]
    for name in ("width", "alone", "gpu"):
        if getattr(args, name) and not settings["epochs"]:
            raise argparse.ArgumentError(None, f"--{name} needs --epochs, without which no network is trained")
    for variant in variants if args.gpu else ():
        if not players.can_play(variant):
            raise TenfoldError(f"--gpu cannot play {variant.name}: it plays {players.LIMITS}")
    if settings["width"] not in (0, *WIDTHS):
        raise argparse.ArgumentError(None, f"--width must be a multiple of {WIDTHS.step}, up to {WIDTHS[-1]}")
    if (start := Path(Source(settings["start"]).name)).exists() and start.resolve() == args.folder.resolve():
        raise argparse.ArgumentError(None, "--start cannot be FOLDER itself: to go on from there, raise --rounds")
    games = {variant.name: settings["games"] for variant in variants}
    network = {"epochs": settings["epochs"], "width": settings["width"], "alone": args.alone or args.gpu}
    plan = Round(games, settings["nodes"], sprt_nodes=settings["sprt"], **network)
    return Recipe(settings["seed"], settings["start"], [plan] * settings["rounds"])


def run(args: argparse.Namespace) -> int:
    recipe = _recipe(args)
    if any(plan.epochs for plan in recipe.rounds) and not all(map(importlib.util.find_spec, ("jax", "optax"))):
        raise TenfoldError("training a network needs JAX and optax: pip install 'tenfold[train]'")
    cuda = players.cupy() if args.gpu else None
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        if not (args.folder / DATA_FILE).exists() and (other := next(args.folder.glob("*.json"), None)):
            raise TenfoldError(
                f"{other} was not made by a run in this folder, and could be overwritten: choose another"
            )
        with store.opened(args.folder / DATA_FILE) as data, open_pool(args) as pool:
            for line in Run(args.folder, recipe, data, pool, cuda).resume():
                print(line)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TenfoldError(f"cannot write in {args.folder}: {error}") from error
    print(f"The weights are in {args.folder}")
    return 0
