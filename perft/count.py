"""Perft: how many legal sequences of steps a position has, on any number of threads."""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from tenfold.movegen.board.tables import restore, snapshot, tables_of
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.jit import loader
from tenfold.movegen.jit.memory import MAX_HASH_MB, MAX_THREADS, overlay
from tenfold.movegen.variants.variant import Variant
from tenfold.perft.walk import MAX_DEPTH, Entry, Memo, Walker, walk
from tenfold.support.errors import require_range

Progress = Callable[[int, int], None] | None

_SPLIT_FROM_DEPTH = 6  # deeper counts are shared out two steps down, for even loads and finer progress


def prepare(variant: Variant, on_notice: loader.Notify = None) -> None:
    """Load or compile all that counting in this game needs."""
    tables = tables_of(variant)
    loader.load([walk, tables.family.count_steps, *loader.hooks_of(tables.rules).values()], on_notice)
    loader.bind(tables.rules)


def _positions_after(game: Game, steps: int) -> list[bytes]:
    if steps == 0:
        return [snapshot(game.pos)]
    found = []
    for step in game.legal_steps():
        game.push(step)
        found += _positions_after(game, steps - 1)
        game.pop()
    return found


def divide(game: Game, depth: int, threads: int = 1, hash_mb: int = 0, on_progress: Progress = None) -> dict[str, int]:
    """The count below each legal step. `on_progress` is told the parts done and their number. Raises LimitError."""
    require_range("the perft depth", depth, 1, MAX_DEPTH)
    require_range("the number of threads", threads, 1, MAX_THREADS)
    require_range("the hash size in MB", hash_mb, 0, MAX_HASH_MB)
    game = game.branch()
    texts = {step: step_text(game.variant, step) for step in game.legal_steps()}
    if depth == 1:
        return dict.fromkeys(texts.values(), 1)
    prepare(game.variant)
    split = 2 if depth >= _SPLIT_FROM_DEPTH else 1
    parts = []
    for step, text in texts.items():
        game.push(step)
        parts += [(text, saved) for saved in _positions_after(game, split - 1)]
        game.pop()

    memo = overlay(Memo, hash_mb << 20)
    walkers: list[Walker] = []
    own = threading.local()
    stopped = threading.Event()

    def count(saved: bytes) -> int:
        if not hasattr(own, "walker"):
            own.walker = walker = overlay(Walker)
            walker.pos, walker.memo, walker.walk = game.copy_position(), memo, walk
            walker.count_steps = tables_of(game.variant).family.count_steps
            walker.entries = (hash_mb << 20) // ctypes.sizeof(Entry)
            loader.bind(walker)
            walkers.append(walker)
        restore(own.walker.pos, saved)
        return 0 if stopped.is_set() else loader.native(walk)(own.walker, depth - split)

    counts = dict.fromkeys(texts.values(), 0)
    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = {pool.submit(count, saved): text for text, saved in parts}
            for done, future in enumerate(as_completed(futures), 1):
                counts[futures[future]] += future.result()
                if on_progress:
                    on_progress(done, len(parts))
        finally:  # so that Ctrl-C does not wait for the count
            stopped.set()
            for walker in walkers:
                walker.stop = True
    return counts


def perft(game: Game, depth: int, threads: int = 1, hash_mb: int = 0) -> int:
    require_range("the perft depth", depth, 0, MAX_DEPTH)
    return sum(divide(game, depth, threads, hash_mb).values()) if depth else 1
