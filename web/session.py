"""A game while pages are connected to it: the engine's seats, the clocks, saving, and telling every page."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Protocol

from tenfold import Limit, TenfoldError
from tenfold.pgn import GameNode
from tenfold.web.game import Game
from tenfold.web.searcher import LEVELS, AsyncSearcher
from tenfold.web.views import Json

_PACE = 0.45  # seconds that the engine takes at least, so that a person can follow
_TIME_TROUBLE = 20  # seconds, below which it does not
_PROGRESS_SECONDS = 0.5


class Client(Protocol):
    def send(self, message: Json) -> None: ...

    def show(self) -> None: ...


class TaskSlot:
    """At most one running task, whose TenfoldError goes to `send`."""

    def __init__(self, send: Callable[[Json], None]) -> None:
        self._send = send
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Coroutine[None, None, None]) -> None:
        self.cancel()
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._ended)

    def cancel(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()

    def _ended(self, task: asyncio.Task[None]) -> None:
        try:
            task.cancelled() or task.result()
        except TenfoldError as error:
            self._send({"type": "refused", "text": str(error), "squares": []})


class Session:
    """Nothing runs, neither search nor clock, unless a page is open."""

    def __init__(self, game: Game, save: Callable[[Game], None]) -> None:
        self.game, self._save = game, save
        self.connections: list[Client] = []
        self._searcher = AsyncSearcher(game.variant)
        self._turn, self._alarm, self._loading = (
            TaskSlot(self.broadcast),
            TaskSlot(self.broadcast),
            TaskSlot(self.broadcast),
        )
        self._thinking_at: GameNode | None = None
        self._loading.start(self._report_loading())

    def broadcast(self, message: Json) -> None:
        for connection in self.connections:
            connection.send(message)

    def update(self, *, save: bool = True) -> None:
        """Do what follows from a change to the game."""
        game = self.game
        due = game.engine_due() if self.connections else None
        waiting = due is not None and self._searcher.is_loading
        self._alarm.cancel()
        if (seconds := game.keep_time(bool(self.connections) and not waiting)) is not None:
            self._alarm.start(self._wake(seconds))
        due = game.engine_due() if self.connections else None  # a flag may have fallen, or a time-out ended
        if (place := game.tree.head if due else None) is not self._thinking_at:
            self._thinking_at = place
            self._turn.start(self._step(*due)) if due else self._turn.cancel()
        try:
            if save:
                self._save(game)
        except TenfoldError as error:
            self.broadcast({"type": "unsaved", "text": str(error)})
        for connection in self.connections:
            connection.show()

    def close(self) -> None:
        for slot in (self._turn, self._alarm, self._loading):
            slot.cancel()
        self._searcher.close()

    async def _wake(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self.update()

    async def _report_loading(self) -> None:
        started, compiling = time.perf_counter(), False
        while self._searcher.is_loading:
            done, total = await self._searcher.compiled()
            if compiling := compiling or done < total:
                seconds = round(time.perf_counter() - started)
                self.broadcast({"type": "compiling", "done": done, "total": total, "seconds": seconds})
            await asyncio.sleep(_PROGRESS_SECONDS)
        self.broadcast({"type": "ready"})
        if self.game.clocks:
            self.update(save=False)

    async def _step(self, level: int, steps: list[int]) -> None:
        game, started = self.game, time.perf_counter()
        if LEVELS[level].waits:
            await self._searcher.ready()
        head, board, limit = game.tree.head, game.board.copy(), Limit(time=LEVELS[level].seconds)
        left = game.clocks.left[not board.turn] if game.clocks else None
        if left is not None and game.control:
            limit = Limit(time=min(LEVELS[level].seconds, left / 25 + min(game.control.increment, left) / 3))
        line = await self._searcher.search(board, limit, steps=steps, level=level)
        if left is None or left > _TIME_TROUBLE:
            await asyncio.sleep(_PACE - (time.perf_counter() - started))
        assert line.move
        game.play(head, line.move)
        self.update()
