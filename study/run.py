"""Running one game's study: playing what is not yet played, and writing what it shows."""

import hashlib
import itertools
import json
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from tenfold.eval.files import SHIPPED, Source, model_files
from tenfold.movegen.variants.variant import Variant
from tenfold.study import material, report, store
from tenfold.study.findings import findings
from tenfold.study.intervals import Json
from tenfold.study.trials import BATCH, ROUND_GAMES, Batch, play_batch
from tenfold.support import disk, workers

MAX_GAMES = 100_000


@dataclass(frozen=True)
class Plan:
    """A study ends at `games` or at `seconds`, counting its earlier runs; but not before one round of each trial."""

    folder: Path
    games: int | None
    seconds: float | None
    nodes: int
    seed: int
    weights: str

    @property
    def batches(self) -> int:
        return -(-max(self.games or MAX_GAMES, ROUND_GAMES) // BATCH)


def _digest(variant: Variant, weights: Source) -> str:
    """Of the rules and weights. Tenfold's own count as the same in every release, so that a stored study goes on."""
    if weights.name == SHIPPED and not variant.source:
        digests = tomllib.loads(Path(__file__).with_name("digests.toml").read_text(encoding="utf-8"))
        return str(digests.get(variant.name, SHIPPED))
    files = model_files(weights.model(variant))
    return hashlib.sha256(b"".join([variant.source.encode(errors="replace"), *files.values()])).hexdigest()[:16]


def _setup(variant: Variant, plan: Plan) -> str:
    """All that the games depend on."""
    return f"nodes {plan.nodes} seed {plan.seed} rules and weights {_digest(variant, Source(plan.weights))}"


def _play(variant: Variant, plan: Plan, data: store.Store, pool: workers.Pool) -> None:
    played = data.batches()
    spent, since = sum(played.values()), None

    def batches() -> Iterator[Batch]:
        for number in itertools.filterfalse(played.__contains__, range(plan.batches)):
            if number * BATCH >= ROUND_GAMES and plan.seconds and spent >= plan.seconds:
                return
            yield Batch(variant.name, number, plan.nodes, plan.seed, plan.weights)

    def progress() -> int:
        return round(100 * min(1, max(len(played) / plan.batches, spent / plan.seconds if plan.seconds else 0)))

    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(None, variant.name, 100, False, initial=progress(), bar_format=shape, disable=None, smoothing=0) as bar:
        for batch, games in pool.run(play_batch, batches()):
            # The time up to the first batch is mostly loading, or a compile, and does not count.
            played[batch.number] = seconds = time.perf_counter() - since if since else 0.0
            data.add(batch.number, seconds, games)
            spent, since = spent + seconds, time.perf_counter()
            bar.set_postfix_str(f"{len(played) * BATCH:,} games", refresh=False)
            bar.update(progress() - bar.n)


def study(variant: Variant, plan: Plan, pool: workers.Pool) -> tuple[Json, material.Evidence]:
    """Write NAME.html and NAME.json. Raises TenfoldError, or OSError."""
    with store.opened(plan.folder / f"{variant.name}.sqlite", _setup(variant, plan)) as data:
        _play(variant, plan, data, pool)
        games = data.games(len(variant.squares), plan.batches)
    source = material.evidence(variant, games)
    found = findings(source, games, {"nodes": plan.nodes, "seed": plan.seed, "weights": plan.weights})
    disk.write_whole(plan.folder / f"{variant.name}.json", json.dumps(found, allow_nan=False).encode())
    disk.write_whole(plan.folder / f"{variant.name}.html", report.page(found).encode())
    return found, source
