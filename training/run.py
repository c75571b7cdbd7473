"""A training run: rounds of self-play and fitting, saved in a folder as they go."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tabulate import tabulate
from tqdm import tqdm

from tenfold.eval.files import Source, model_files, read_model
from tenfold.eval.model import Model
from tenfold.eval.nnue.network import Layers, network_name
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.support import disk, workers
from tenfold.training import progress, promotion, relatives, store, tuner
from tenfold.training.gpu import players
from tenfold.training.recipe import Recipe, Round
from tenfold.training.samples import HELD_OUT, fit_scale, fitted_among, mean_loss
from tenfold.training.selfplay import Batch, Record, play_batch
lazy from tenfold.training import network
lazy from tenfold.training.gpu.learner import learn
lazy from tenfold.training.network import Layout

DATA_FILE = "selfplay.sqlite"
_BATCH = 50  # games
_LATEST = 20_000  # games of each variant that are held in memory. Only a network learns from more.


def _each[Item, Result](label: str, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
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


def _grouped[Key: Hashable](names: Iterable[str], key: Callable[[Variant], Key]) -> dict[Key, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(catalog.find(name))].append(name)
    return groups


class _History(NamedTuple):
    """How much has been played of a game, and the latest of it."""

    games: int
    steps: int
    fitted: list[Record]
    held_out: list[Record]


def _history(records: Iterable[Record]) -> _History:
    games = steps = 0
    fitted, held_out = deque[Record](maxlen=_LATEST), deque[Record](maxlen=_LATEST // HELD_OUT)
    for games, record in enumerate(records, 1):
        steps += len(record.steps)
        (fitted if games % HELD_OUT else held_out).append(record)
    return _History(games, steps, list(fitted), list(held_out))


class Run:
    """With `cuda`, which is CuPy, the rounds that a GPU can play are played there."""

    def __init__(self, folder: Path, recipe: Recipe, data: store.Store, pool: workers.Pool, cuda: Any = None) -> None:
        self._folder, self._recipe, self._data, self._pool, self._cuda = folder, recipe, data, pool, cuda
        self._source = source = Source(recipe.start)
        self._starts = {name: source.model(catalog.find(name)) for plan in recipe.rounds for name in plan.games}
        self._models = dict(self._starts)
        self._first_round = dict.fromkeys(self._starts, 1)  # of those whose games are fitted to

    def resume(self) -> Iterator[str]:
        """Do what is not yet done, and yield the lines of each round's report."""
        gains: list[progress.Gain] = []
        for number, plan in enumerate(self._recipe.rounds, 1):
            if not plan.games:
                continue
            settings = {"seed": self._recipe.seed, "start": self._recipe.start, **plan.settings()}
            settings |= {f"the digest of {name}": catalog.digest(name) for name in catalog.definitions(plan.games)}
            self._data.begin_round(number, settings)
            for name in plan.games if plan.restart else ():
                self._starts[name], self._first_round[name] = self._models[name], number
            own_folder = self._folder / f"round-{number}"
            report = self._data.report(number) or self._complete(number, plan, own_folder)
            for name in plan.games:
                self._models[name] = read_model(own_folder / f"{name}.json", catalog.find(name))
            _write(self._folder, map(self._as_played, plan.games))
            if plan.sprt_nodes:
                gains += progress.read_table(own_folder / progress.MATCHES_FILE)
                disk.write_whole(self._folder / progress.PLOT_FILE, progress.plot(gains))
            yield from report

    def _complete(self, number: int, plan: Round, folder: Path) -> list[str]:
        if self._cuda and plan.alone and all(players.can_play(catalog.find(name)) for name in plan.games):
            models, report = self._learn_on_gpu(number, plan)
        else:
            self._play(number, plan)
            models, report = self._fit(number, plan)
        gains = self._test(number, plan, models) if plan.sprt_nodes else []
        _write(folder, models.values())
        if gains:
            disk.write_whole(folder / progress.MATCHES_FILE, progress.table(gains))
        report += map(str, gains)
        self._data.end_round(number, report)
        return report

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

    def _games(self, name: str, number: int) -> Iterator[Record]:
        return self._data.stream(name, number, self._first_round[name])

    def _fit(self, number: int, plan: Round) -> tuple[dict[str, Model], list[str]]:
        history = {name: _history(self._games(name, number)) for name in plan.games}
        scales: dict[str, float] = {}
        for names in _grouped(plan.games, tuner.kin_of).values():
            scales |= dict.fromkeys(names, fit_scale([record for name in names for record in history[name].fitted]))

        def linearise(name: str) -> tuner.Problem:
            start, current = self._starts[name], self._models[name].without_network
            if relative := plan.like.get(name):
                start = tuner.borrowed(start.variant, self._models[relative], plan.fitting.held)
            return tuner.linearise(start, current, history[name].fitted, scales[name], plan.fitting)

        tables = {name: self._models[name].without_network for name in plan.games}
        if not plan.keep_tables:
            problems = _each("measuring", linearise, plan.games)
            tuner.solve(problems)
            tables = dict(zip(plan.games, _each("fitting", tuner.take_step, problems), strict=True))
            del problems
        stages = {"before": self._models, "tables": tables}
        if not plan.epochs:
            tables |= {name: replace(tables[name], layers=self._models[name].layers) for name in tables}
        else:
            stages["network"] = {}
            for names in _grouped(plan.games, network_name).values():
                layers = self._train(number, plan, [tables[name] for name in names], scales)
                stages["network"] |= {name: replace(tables[name], layers=layers) for name in names}

        def row(name: str) -> list[str]:
            losses = (mean_loss(stage[name], history[name].held_out, scales[name]) for stage in stages.values())
            counts = history[name].games, history[name].steps
            return [name, *map("{:,}".format, counts), *("-" if math.isnan(loss) else f"{loss:.5f}" for loss in losses)]

        rows = [[f"Round {number}", "games", "steps", *stages], *_each("testing", row, plan.games)]
        table = tabulate(rows, tablefmt="plain", stralign="right", colalign=["left"], disable_numparse=True)
        head, *lines = table.splitlines()
        return stages.get("network", tables), [f"{head}  (held-out loss)", *lines]

    def _layout(self, plan: Round, variants: list[Variant], own: Iterable[Model]) -> Layout:
        """Of a network that starts from the nearest relative's, among this run's `own` and those of its start."""
        others = (self._source.model(catalog.find(name)) for name in catalog.built_in_names())
        like = plan.like.get(variants[0].name)
        candidates = [self._models[like]] if like else [*own, *others]
        relative = relatives.nearest(variants[0], candidates, prefer_alone=plan.alone)
        start = relatives.adapted(relative, variants) if relative else None
        return Layout(variants, start, plan.width, plan.alone, plan.rate)

    def _learn_on_gpu(self, number: int, plan: Round) -> tuple[dict[str, Model], list[str]]:
        """Each network goes on from where it is, and the tables stay as they are."""
        models, report = dict[str, Model](), []
        for title, names in _grouped(plan.games, network_name).items():
            games = {self._models[name]: plan.games[name] for name in names}
            layout = self._layout(plan, [model.variant for model in games], self._models.values())
            layers, line = learn(self._cuda, layout, games, plan.nodes, plan.epochs, self._recipe.seed + number)
            models |= {name: replace(self._models[name], layers=layers) for name in names}
            report.append(f"Round {number}, {title}: {line}")
        return models, report

    def _train(self, number: int, plan: Round, models: list[Model], scales: dict[str, float]) -> Layers | None:
        """One network for these games, from all that has been played of them."""
        variants = [model.variant for model in models]
        layout = self._layout(plan, variants, self._starts.values())
        games = {model: fitted_among(self._games(model.variant.name, number)) for model in models}
        scale, seed = scales[variants[0].name], self._recipe.seed + number
        td_lambda = plan.td_lambda or network.td_lambda_for(plan.nodes)
        return network.train(layout, games, scale, plan.epochs, seed, self._folder, td_lambda)

    def _test(self, number: int, plan: Round, models: dict[str, Model]) -> list[progress.Gain]:
        """Where the new weights lose their match, the old are put back in `models`."""
        matches = {}
        for title, names in _grouped(plan.games, network_name).items():
            seed, new = f"{self._recipe.seed} {title} {number}", {name: models[name] for name in names}
            matches[title] = promotion.match(new, self._models, plan.sprt_nodes, seed, self._pool)
            if not promotion.is_won(matches[title]):
                models |= {name: self._models[name] for name in names}
        return progress.gains(number, matches)
