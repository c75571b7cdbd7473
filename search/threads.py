"""The workers that search one game together, and their shared table (lazy SMP)."""

import ctypes
import threading
from collections.abc import Callable
from typing import NamedTuple

from tenfold.eval.evaluator import evaluate_kernel, new_evaluator, refresh
from tenfold.eval.model import Model
from tenfold.movegen.board.squares import SQUARES
from tenfold.movegen.board.steps import DOUBTFUL
from tenfold.movegen.board.structs import MAX_PLY
from tenfold.movegen.board.tables import restore, snapshot, tables_of
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.families.base import Family
from tenfold.movegen.game import Game
from tenfold.movegen.jit import Kernel, loader
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants.variant import Variant
from tenfold.search import parameters
from tenfold.search.alphabeta import search
from tenfold.search.endings import consult
from tenfold.search.limits import MAX_DEPTH, MAX_NODES
from tenfold.search.mate import prove
from tenfold.search.quiescence import quiesce
from tenfold.search.reductions import reduction_table
from tenfold.search.root import deepen, list_roots
from tenfold.search.tt import GENERATIONS, fullness
from tenfold.search.worker import (
    FRAMES_BEFORE,
    MAX_EARLIER,
    NO_SCORE,
    PIECE_SQUARES,
    Bucket,
    Table,
    Worker,
)
from tenfold.tablebase.records import Probe, Shelf

SEARCH_KERNELS: list[Kernel] = [search, quiesce, prove, consult, deepen, list_roots, fullness]

_PRETOUCH_BYTES = 256 << 20  # this much of the table is paged in beforehand, off the clock
_QUICK_NODES, _QUICK_DEPTH = 800, 3
_GLANCE_NODES = 3000
_REDUCTIONS = reduction_table()


class RootLine(NamedTuple):
    """What is known of one root move."""

    steps: list[int]
    score: int
    depth: int
    nodes: int


def kernels(variant: Variant) -> list[Kernel]:
    """All that must be compiled to search this game."""
    rules = loader.hooks_of(tables_of(variant).rules).values()
    return [*SEARCH_KERNELS, evaluate_kernel(variant), *rules]


def _reverse_futility_margin(family: Family) -> int:
    if family.paired_steps:
        return parameters.TWO_STEP_REVERSE_FUTILITY_MARGIN
    return parameters.MUST_TAKE_REVERSE_FUTILITY_MARGIN if family.must_take else parameters.REVERSE_FUTILITY_MARGIN


def _new_worker(model: Model, table: Table, buckets: int) -> Worker:
    tables = tables_of(model.variant)
    worker = overlay(Worker)
    worker.ev = ev = new_evaluator(model)
    worker.pos, worker.weights, worker.table, worker.buckets = ev.pos, ev.weights, table, buckets
    worker.search, worker.quiesce, worker.prove, worker.consult = search, quiesce, prove, consult
    worker.probe = Probe()
    worker.probe.shelf = Shelf()
    worker.selective = True
    worker.null_move, worker.exchanges = tables.family.passing_is_worst, tables.family.exchanges
    worker.paired_steps, worker.lookback = tables.family.paired_steps, tables.family.lookback
    worker.is_race, worker.must_take = tables.family.is_race, tables.family.must_take
    worker.reverse_futility_margin = _reverse_futility_margin(tables.family)
    worker.orthodox_mates = tables.family.orthodox_mates and tables.rules.stalemate == DRAW and not tables.rules.hoppers
    worker.row_length = min(tables.rules.pieces * SQUARES, PIECE_SQUARES)
    for depth, row in enumerate(_REDUCTIONS):
        worker.reductions[depth][:] = row
    for index in range(FRAMES_BEFORE):
        worker.frames[index].static = NO_SCORE
    for record in (tables.rules, ev, worker):
        loader.bind(record)
    return worker


class ThreadPool:
    """Making one loads or compiles the search. Raises LimitError if memory is short."""

    def __init__(self, model: Model, threads: int, hash_mb: int, on_notice: loader.Notify = None) -> None:
        loader.load(kernels(model.variant), on_notice)
        size = hash_mb << 20
        table = overlay(Table, size)
        ctypes.memset(ctypes.addressof(table), 0, min(size, _PRETOUCH_BYTES))
        self.workers = [_new_worker(model, table, size // ctypes.sizeof(Bucket)) for _ in range(threads)]
        self.main = self.workers[0]
        self.main.proves = True

    def set_position(self, game: Game, node_limit: int = MAX_NODES) -> None:
        keys = [*game.recent_keys()[-MAX_EARLIER:], game.pos.now.key]
        for worker in self.workers:
            restore(worker.pos, snapshot(game.pos))
            refresh(worker.pos, game.variant)
            worker.keys[: len(keys)] = keys
            worker.earlier, worker.floor = len(keys) - 1, 0
            worker.stop, worker.nodes, worker.node_limit = False, 0, max(1, node_limit // len(self.workers))

    def set_root(self, game: Game, steps: list[int] | None = None, node_limit: int = MAX_NODES) -> None:
        """Get ready to search among some of a game's legal moves, or all of them."""
        self.set_position(game, node_limit)
        for worker in self.workers:
            worker.probe.hits = worker.mate_horizon = 0
            worker.generation = (worker.generation + 1) % GENERATIONS
            loader.native(list_roots)(worker)
            if steps is not None:
                wanted = {step | DOUBTFUL for step in steps}
                kept = [at for at in worker.ranking[: worker.root_count] if worker.roots[at].step | DOUBTFUL in wanted]
                worker.ranking[: len(kept)], worker.root_count = kept, len(kept)

    def use_tables(self, shelf: Shelf) -> None:
        for worker in self.workers:
            worker.probe.shelf = shelf

    def seek_mate(self, moves: int) -> None:
        """After `set_root`: give most of the search to proving a win within so many moves."""
        main = self.main
        main.mate_horizon = min(2 * moves + (-1 if main.orthodox_mates else 1), MAX_PLY // 2 - 3)

    def has_disproved_mate(self) -> bool:
        roots = [self.main.roots[at] for at in self.main.ranking[: self.main.root_count]]
        return all(root.no_win_within >= self.main.mate_horizon or root.proof != NO_SCORE for root in roots)

    def run(self, lines: int, go_on: Callable[[int], bool]) -> None:
        """Deepen until stopped, or until `go_on`, which is told each depth that the main worker completes, says no."""

        def assist(worker: Worker, head_start: int) -> None:
            for depth in range(1 + head_start, MAX_DEPTH + 1):
                if not worker.stop:
                    loader.native(deepen)(worker, depth, lines)

        helpers = [
            threading.Thread(target=assist, args=(worker, index % 2), daemon=True)
            for index, worker in enumerate(self.workers[1:], 1)
        ]
        try:
            for helper in helpers:
                helper.start()
            for depth in range(1, MAX_DEPTH + 1):
                loader.native(deepen)(self.main, depth, lines)
                if self.main.stop or not go_on(depth):
                    break
        finally:
            self.stop()
            for helper in helpers:
                if helper.is_alive():
                    helper.join()

    def glance(self) -> None:
        """One iteration of a few milliseconds at most, for a search that was stopped before it began."""
        self.main.stop, self.main.node_limit = False, min(self.main.node_limit, _GLANCE_NODES)
        loader.native(deepen)(self.main, 1, 1)

    def quick_step(self, game: Game) -> int:
        """The best move by a search of about a millisecond."""
        self.set_root(game, node_limit=_QUICK_NODES * len(self.workers))
        for depth in range(1, _QUICK_DEPTH + 1):
            if not self.main.stop:
                loader.native(deepen)(self.main, depth, 1)
        return self.lines(1)[0].steps[0]

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop = True

    def lines(self, count: int) -> list[RootLine]:
        """The main worker's best lines, best first."""
        main = self.main
        roots = [main.roots[at] for at in main.ranking[: min(count, main.root_count)]]
        return [RootLine(root.pv.steps[: root.pv.length], root.score, root.depth, root.nodes) for root in roots]

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self.workers)

    @property
    def tbhits(self) -> int:
        return sum(worker.probe.hits for worker in self.workers)

    @property
    def hashfull(self) -> int:
        return loader.native(fullness)(self.main)
