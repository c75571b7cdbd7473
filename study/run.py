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

from tenfold import Board, Move, pgn
from tenfold.eval.files import SHIPPED, Source, model_files
from tenfold.movegen.variants.variant import Variant
from tenfold.study import material, report, store
from tenfold.study.findings import findings
from tenfold.study.intervals import Json
from tenfold.study.trials import BATCH, ROUND, ROUND_GAMES, UNFINISHED, Batch, Played, Trial, play_batch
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
    fairness: bool = False  # only the plain games are played

    @property
    def batches(self) -> range:
        stride = ROUND if self.fairness else 1
        return range(0, stride * -(-max(self.games or MAX_GAMES, ROUND_GAMES) // BATCH), stride)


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
    played = {number: seconds for number, seconds in data.batches().items() if number % plan.batches.step == 0}
    spent, since = sum(played.values()), None

    def batches() -> Iterator[Batch]:
        for number in itertools.filterfalse(played.__contains__, plan.batches):
            if plan.batches.index(number) * BATCH >= ROUND_GAMES and plan.seconds and spent >= plan.seconds:
                return
            yield Batch(variant.name, number, plan.nodes, plan.seed, plan.weights)

    def progress() -> int:
        return round(100 * min(1, max(len(played) / len(plan.batches), spent / plan.seconds if plan.seconds else 0)))

    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(None, variant.name, 100, False, initial=progress(), bar_format=shape, disable=None, smoothing=0) as bar:
        for batch, games in pool.run(play_batch, batches()):
            # The time up to the first batch is mostly loading, or a compile, and does not count.
            played[batch.number] = seconds = time.perf_counter() - since if since else 0.0
            data.add(batch.number, seconds, games)
            spent, since = spent + seconds, time.perf_counter()
            bar.set_postfix_str(f"{len(played) * BATCH:,} games", refresh=False)
            bar.update(progress() - bar.n)


def study(variant: Variant, plan: Plan, pool: workers.Pool) -> tuple[Json, material.Evidence, list[Played]]:
    """Write NAME.html and NAME.json. Raises TenfoldError, or OSError."""
    with store.opened(plan.folder / f"{variant.name}.sqlite", _setup(variant, plan)) as data:
        _play(variant, plan, data, pool)
        games = data.games(len(variant.squares), plan.batches.stop)
    games = [game for game in games if game.trial is Trial.PLAIN or not plan.fairness]
    source = material.evidence(variant, games)
    settings = {"nodes": plan.nodes, "seed": plan.seed, "weights": plan.weights}
    found = findings(source, games, settings, start_limit=10**6 if plan.fairness else 10**7)
    disk.write_whole(plan.folder / f"{variant.name}.json", json.dumps(found, allow_nan=False).encode())
    disk.write_whole(plan.folder / f"{variant.name}.html", report.page(found).encode())
    return found, source, games


def as_pgn(variant: Variant, games: list[Played]) -> str:
    """Those that have a record. Raises TenfoldError."""

    def written(round_number: int, played: Played) -> str:
        game = pgn.Game()
        game.setup(Board(variant.name, played.fen))
        names = ("Tenfold, more nodes", "Tenfold, fewer nodes") if played.trial is Trial.SKILL else ("Tenfold",) * 2
        white, black = names[:: -1 if played.number % 2 else 1]
        game.headers.update(
            Event=f"Tenfold study, {played.trial.value}", Round=str(round_number), White=white, Black=black
        )
        game.headers["Result"] = "*" if played.reason == UNFINISHED else ("1/2-1/2", "1-0", "0-1")[played.result]
        node: pgn.GameNode = game
        for step in played.steps.split():
            node = node.add_variation(Move.from_uci(step))
        return pgn.write_game(game)

    return "".join(written(number, played) for number, played in enumerate(games, 1) if played.fen)
