"""A table while pages are open on it: the engine's seats, the clocks, saving, and telling every page."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Protocol

from tenfold import Limit, TenfoldError
from tenfold.pgn import GameNode
from tenfold.web.game import Table
from tenfold.web.thinker import LEVELS, Thinker
from tenfold.web.views import Json

_PACE = 0.45  # seconds that the engine takes at least, so that a person can follow
_TIME_TROUBLE = 20  # seconds, below which it does not
_PROGRESS_SECONDS = 0.5


class Watcher(Protocol):
    def send(self, message: Json) -> None: ...

    def show(self) -> None: ...


class Chore:
    """At most one running task, whose TenfoldError goes to `tell`."""

    def __init__(self, tell: Callable[[Json], None]) -> None:
        self._tell = tell
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Coroutine[None, None, None]) -> None:
        self.cancel()
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._ended)

    def cancel(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()

    def _ended(self, task: "asyncio.Task[None]") -> None:
        try:
            task.cancelled() or task.result()
        except TenfoldError as error:
            self._tell({"type": "refused", "text": str(error), "squares": []})


class Room:
    """Nothing runs, neither search nor clock, unless a page is open."""

    def __init__(self, table: Table, save: Callable[[Table], None]) -> None:
        self.table, self._save = table, save
        self.pages: list[Watcher] = []
        self._thinker = Thinker(table.variant)
        self._turn, self._alarm, self._loading = Chore(self.tell), Chore(self.tell), Chore(self.tell)
        self._thinking_at: GameNode | None = None
        self._loading.start(self._report_loading())

    def tell(self, message: Json) -> None:
        for page in self.pages:
            page.send(message)

    def settle(self, *, save: bool = True) -> None:
        """Do what follows from a change to the table."""
        table = self.table
        due = table.engine_due() if self.pages else None
        waiting = due is not None and self._thinker.is_loading
        self._alarm.cancel()
        if (seconds := table.keep_time(bool(self.pages) and not waiting)) is not None:
            self._alarm.start(self._wake(seconds))
        due = table.engine_due() if self.pages else None  # a flag may have fallen, or a time-out ended
        if (place := table.record.head if due else None) is not self._thinking_at:
            self._thinking_at = place
            self._turn.start(self._step(*due)) if due else self._turn.cancel()
        try:
            if save:
                self._save(table)
        except TenfoldError as error:
            self.tell({"type": "unsaved", "text": str(error)})
        for page in self.pages:
            page.show()

    def close(self) -> None:
        for chore in (self._turn, self._alarm, self._loading):
            chore.cancel()
        self._thinker.close()

    async def _wake(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self.settle()

    async def _report_loading(self) -> None:
        started, compiling = time.perf_counter(), False
        while self._thinker.is_loading:
            done, total = await self._thinker.compiled()
            if compiling := compiling or done < total:
                seconds = round(time.perf_counter() - started)
                self.tell({"type": "compiling", "done": done, "total": total, "seconds": seconds})
            await asyncio.sleep(_PROGRESS_SECONDS)
        self.tell({"type": "ready"})
        if self.table.clocks:
            self.settle(save=False)

    async def _step(self, level: int, steps: list[int]) -> None:
        table, started = self.table, time.perf_counter()
        if LEVELS[level].waits:
            await self._thinker.ready()
        head, board, limit = table.record.head, table.board.copy(), Limit(time=LEVELS[level].seconds)
        left = table.clocks.left[not board.turn] if table.clocks else None
        if left is not None and table.control:
            limit = Limit(time=min(LEVELS[level].seconds, left / 25 + min(table.control.increment, left) / 3))
        line = await self._thinker.search(board, limit, steps=steps, level=level)
        if left is None or left > _TIME_TROUBLE:
            await asyncio.sleep(_PACE - (time.perf_counter() - started))
        assert line.move
        table.play(head, line.move)
        self.settle()
