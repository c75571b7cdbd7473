"""Learn from self-play whether a game is fair, how it ends, what its pieces are worth, and how much skill it rewards.

Each game gets NAME.html and NAME.json, several also get atlas.md, and two are compared. The same command goes on from
where it was stopped, and a larger --time or --games adds to what has been played.
"""

import argparse
import json
import shlex
from pathlib import Path

from tenfold import TenfoldError
from tenfold.cli._common import named_games, notify, notify_once, seconds, whole_number
from tenfold.cli._pool import add_pool_arguments, open_pool
from tenfold.eval.files import SHIPPED, Source
from tenfold.movegen.jit import loader
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.search.threads import kernels
from tenfold.study import atlas, comparison, report
from tenfold.study.intervals import Json
from tenfold.study.run import MAX_GAMES, Plan, as_pgn, study
from tenfold.study.trials import ROUND_GAMES, Played
from tenfold.support import disk
from tenfold.support.errors import require_range
from tenfold.training.selfplay import play_game

DEFAULT_SECONDS = 300
_MOST_NODES = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("variants", nargs="+", metavar="VARIANT", help="games that 'tenfold variants' lists, or 'all'")
    add("--time", type=seconds, metavar="SECONDS", help=f"for each (default: {DEFAULT_SECONDS}, without --games)")
    add("--games", type=whole_number(1), metavar="N", help=f"for each; at least {ROUND_GAMES} are played")
    add("--folder", type=Path, default="studies", help="for the reports and the games (default: %(default)s)")
    add("--nodes", type=whole_number(2), default=1000, metavar="N", help="for each step (default: %(default)s)")
    add("--seed", type=whole_number(0), default=1, metavar="N", help="the same seed plays the same games (default: 1)")
    add("--weights", default=SHIPPED, help="shipped (the default), derived, or a folder")
    add("--fairness", action="store_true", help="play only the plain games, which tell fairness, draws and length")
    add("--pgn", action="store_true", help="also write the games, as NAME.pgn")
    add_pool_arguments(parser)


def _refuse_to_overwrite(folder: Path, variant: Variant) -> None:
    """A folder of weights has files of the same names."""
    if not (folder / f"{variant.name}.sqlite").exists():
        for other in (folder / f"{variant.name}{suffix}" for suffix in (".json", ".html")):
            if other.exists():
                raise TenfoldError(
                    f"{other} was not made by a study, and would be overwritten: choose another --folder"
                )


def _command(args: argparse.Namespace, plan: Plan) -> str:
    given = {"time": plan.seconds and f"{plan.seconds:g}", "games": plan.games, "nodes": plan.nodes, "seed": plan.seed}
    options = [f"--{name} {value}" for name, value in given.items() if value is not None]
    options += [f"--weights {shlex.quote(plan.weights)}"] * (plan.weights != SHIPPED)
    options += ["--fairness"] * plan.fairness + [f"--variant-file {shlex.quote(path)}" for path in args.variant_file]
    return " ".join(["tenfold study", shlex.join(args.variants), *options])


def _write_games(folder: Path, variant: Variant, games: list[Played]) -> None:
    disk.write_whole(folder / f"{variant.name}.pgn", as_pgn(variant, games).encode())
    if lacking := sum(not game.fen for game in games):
        notify(
            f"{variant.name}.pgn lacks {lacking} games that an earlier release played, and whose moves it did not keep"
        )


def _compare(folder: Path, found: Json) -> None:
    name = " and ".join(found["variants"])  # No game's name has a space.
    disk.write_whole(folder / f"{name}.json", json.dumps(found, allow_nan=False).encode())
    disk.write_whole(folder / f"{name}.html", report.comparison_page(found).encode())
    print(f"\n{report.comparison_summary(found)}\nThe comparison is {folder / name}.html")


def run(args: argparse.Namespace) -> int:
    require_range("--games", args.games or 1, 1, MAX_GAMES)
    require_range("--nodes", args.nodes, 2, _MOST_NODES)
    variants, weights = list(map(catalog.find, named_games(args.variants))), Source(args.weights).name
    duration = args.time or (None if args.games else DEFAULT_SECONDS)
    plan = Plan(args.folder, args.games, duration, args.nodes, args.seed, weights, args.fairness)
    studies, sources = {}, {}
    try:
        for variant in variants:
            _refuse_to_overwrite(plan.folder, variant)
        plan.folder.mkdir(parents=True, exist_ok=True)
        with open_pool(args) as pool:
            for variant in variants:
                loader.load([*kernels(variant), play_game], notify_once)
                studies[variant.name], source, games = study(variant, plan, pool)
                if variant.name in atlas.ZADES_GAMES or len(variants) == 2:
                    sources[variant.name] = source
                if args.pgn:
                    _write_games(plan.folder, variant, games)
                print(f"{report.summary(studies[variant.name])}\n  The report is {plan.folder / variant.name}.html")
        if len(studies) == 2:
            _compare(plan.folder, comparison.compare(list(studies.values()), list(sources.values())))
        if len(studies) > 1:
            zades = [source for name, source in sources.items() if name in atlas.ZADES_GAMES]
            page = atlas.page(studies, zades, _command(args, plan), plan.fairness)
            disk.write_whole(plan.folder / "atlas.md", page.encode())
            print(f"The atlas is {plan.folder / 'atlas.md'}")
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TenfoldError(f"cannot write in {plan.folder}: {error}") from error
    return 0
