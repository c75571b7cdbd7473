"""A training run: rounds of self-play and fitting, saved in a folder as they go."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from tabulate import tabulate
from tqdm import tqdm

from tenfold.eval.files import Source, model_files, read_model
from tenfold.eval.model import Model
from tenfold.eval.nnue.network import supports_network
from tenfold.movegen.variants import catalog
from tenfold.support import disk, workers
from tenfold.training import store, tuner
from tenfold.training.recipe import Recipe, Round
from tenfold.training.samples import fit_scale, mean_loss, split
from tenfold.training.selfplay import Batch, Record, play_batch

DATA_FILE = "selfplay.sqlite"
_BATCH = 50  # games

Item = TypeVar("Item")
Result = TypeVar("Result")


def _each(label: str, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """On the local cores: the work is in compiled code and numpy, which let other threads run."""
    items, threads = list(items), ThreadPoolExecutor(workers.cores())
    try:
        return list(tqdm(threads.map(function, items), label, len(items), leave=False, disable=None))
    finally:
        threads.shutdown(cancel_futures=True)


def _write(folder: Path, models: Iterable[Model]) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in {name: data for model in models for name, data in model_files(model).items()}.items():
        disk.write_whole(folder / name, content)


class Run:
    def __init__(self, folder: Path, recipe: Recipe, data: store.Store, pool: workers.Pool) -> None:
        self._folder, self._recipe, self._data, self._pool = folder, recipe, data, pool
        source = Source(recipe.start)
        self._starts = {name: source.model(catalog.find(name)) for plan in recipe.rounds for name in plan.games}
        self._models = dict(self._starts)

    def resume(self) -> Iterator[str]:
        """Do what is not yet done, and yield the lines of each round's report."""
        for number, plan in enumerate(self._recipe.rounds, 1):
            if not plan.games:
                continue
            settings = {"seed": self._recipe.seed, "start": self._recipe.start, **plan.settings()}
            settings |= {f"the digest of {name}": catalog.digest(name) for name in catalog.definitions(plan.games)}
            self._data.begin_round(number, settings)
            own_folder = self._folder / f"round-{number}"
            if (report := self._data.report(number)) is None:
                self._play(number, plan)
                models, report = self._fit(number, plan)
                _write(own_folder, models)
                self._data.end_round(number, report)
            for name in plan.games:
                self._models[name] = read_model(own_folder / f"{name}.json", catalog.find(name))
            _write(self._folder, map(self._as_played, plan.games))
            yield from report

    def _as_played(self, name: str) -> Model:
        model = self._models[name]
        return model.without_network if name in self._recipe.without_network else model

    def _play(self, number: int, plan: Round) -> None:
        played = self._data.batches(number)
        batches = [
            Batch(name, at, min(_BATCH, games - first), plan.nodes, f"{self._recipe.seed} {name} {number} {at}", *model)
            for name, games in plan.games.items()
            for model in [(self._models[name].tuned, self._models[name].layers)]
            for at, first in enumerate(range(0, games, _BATCH))
            if (name, at) not in played
        ]
        total = sum(plan.games.values())
        done = total - sum(batch.games for batch in batches)
        with tqdm(None, f"round {number}", total, False, initial=done, unit=" games", disable=None) as bar:
            for batch, records in self._pool.run(play_batch, batches):
                self._data.add(batch.variant, number, batch.number, records)
                bar.update(batch.games)

    def _fit(self, number: int, plan: Round) -> tuple[list[Model], list[str]]:
        fitted: dict[str, list[Record]] = {}
        held_out: dict[str, list[Record]] = {}
        groups: dict[Hashable, list[str]] = defaultdict(list)
        for name in plan.games:
            fitted[name], held_out[name] = split(self._data.games(name, number))
            groups[tuner.kin_of(catalog.find(name))].append(name)
        scales: dict[str, float] = {}
        for names in groups.values():
            scales |= dict.fromkeys(names, fit_scale([record for name in names for record in fitted[name]]))

        def linearise(name: str) -> tuner.Problem:
            start = self._starts[name]
            if relative := plan.like.get(name):
                start = tuner.borrowed(start.variant, self._models[relative], plan.fitting.held)
            return tuner.linearise(start, self._models[name].without_network, fitted[name], scales[name], plan.fitting)

        problems = _each("measuring", linearise, plan.games)
        tuner.solve(problems)
        stages = {
            "before": self._models,
            "tables": dict(zip(plan.games, _each("fitting", tuner.take_step, problems), strict=True)),
        }
        del problems
        models = dict(stages["tables"])
        if plan.epochs and any(supports_network(model.variant) for model in models.values()):
            from tenfold.training import network

            stages["network"] = network.train(models, fitted, scales, plan.epochs, self._recipe.seed + number)
            models |= stages["network"]

        def row(name: str) -> list[str]:
            losses = (
                mean_loss(stage[name], held_out[name], scales[name]) for stage in stages.values() if name in stage
            )
            games = fitted[name] + held_out[name]
            counts = len(games), sum(len(game.steps) for game in games)
            return [name, *map("{:,}".format, counts), *("-" if math.isnan(loss) else f"{loss:.5f}" for loss in losses)]

        rows = [[f"Round {number}", "games", "steps", *stages], *_each("testing", row, plan.games)]
        table = tabulate(rows, tablefmt="plain", stralign="right", colalign=["left"], disable_numparse=True)
        head, *lines = table.splitlines()
        return list(models.values()), [f"{head}  (held-out loss)", *lines]
