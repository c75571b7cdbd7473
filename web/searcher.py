"""Searches for the event loop. They run in threads, and each ends when its task is cancelled."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from tenfold import Board, Limit, Line, Searcher, TenfoldError
from tenfold.board import game_of, move_of
from tenfold.movegen.jit import loader
from tenfold.movegen.variants.variant import Variant
from tenfold.search.limits import MAX_SKILL
from tenfold.search.threads import kernels
from tenfold.searcher import pool_of

_HASH_MB = 32
_POLL = 0.01
_REPORT_SECONDS = 0.25


class Level(NamedTuple):
    skill: int
    seconds: float
    waits: bool  # for a first compile, where a lower level plays on with the stand-in


LEVELS = {
    1: Level(0, 0.3, False),
    2: Level(2, 0.3, False),
    3: Level(5, 0.3, False),
    4: Level(8, 0.4, True),
    5: Level(11, 0.5, True),
    6: Level(14, 0.7, True),
    7: Level(17, 1.0, True),
    8: Level(MAX_SKILL, 2.0, True),
}


class AsyncSearcher:
    """One search at a time, of one game. Its code starts to load, or to compile, at once."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._searcher = Searcher(hash_mb=_HASH_MB)
        self._pool = pool_of(self._searcher, variant)

    @property
    def is_loading(self) -> bool:
        return not self._pool.done()

    async def compiled(self) -> tuple[int, int]:
        """How many parts are compiled, and of how many."""
        wanted = kernels(self._variant)
        return await asyncio.to_thread(lambda: sum(map(loader.is_cached, wanted))), len(wanted)

    async def ready(self) -> None:
        """Raises TenfoldError if the search cannot be started."""
        while self.is_loading:
            await asyncio.sleep(5 * _POLL)
        if error := self._pool.exception():
            raise TenfoldError(f"The engine cannot start: {error}")

    async def search(
        self,
        board: Board,
        limit: Limit,
        *,
        steps: list[int] | None = None,
        level: int | None = None,
        lines: int = 1,
        report: Callable[[list[Line]], Awaitable[None]] | None = None,
    ) -> Line:
        """The best line among `steps`: at a level and with the opening book, or else at full strength."""
        self._searcher.skill, self._searcher.own_book = LEVELS[level].skill if level else MAX_SKILL, bool(level)
        is_choice = steps is not None and len(steps) < len(game_of(board).legal_steps())
        moves = [move_of(self._variant, step) for step in steps or ()] if is_choice else None
        found: dict[int, Line] = {}
        search = self._searcher.start(
            board, limit, multipv=lines, root_moves=moves, on_line=lambda line: found.update({line.multipv: line})
        )
        try:
            told: list[Line] = []
            while True:
                await asyncio.sleep(_REPORT_SECONDS if told else _POLL)
                best = search.wait(0)
                if report and (latest := [line for _, line in sorted(found.copy().items())]) != told:
                    await report(told := latest)
                if best:
                    return best
        finally:
            search.stop()

    def close(self) -> None:
        self._searcher.close()
