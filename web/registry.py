"""All the games of one server: those on disk, and the rooms of those that are open."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Callable

from tenfold import LimitError, TenfoldError, pgn
from tenfold.web.connection import Page
from tenfold.web.game import Table
from tenfold.web.messages import MAX_STEPS
from tenfold.web.session import Room
from tenfold.web.store import Store
from tenfold.web.tree import Record
from tenfold.web.views import Json

MAX_PAGES = 16
MAX_IMPORTED = 20  # games from one PGN


class House:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._rooms: dict[str, Room] = {}

    def table(self, name: str) -> Table:
        """A table of its own, as last saved. It is slow, and may be asked for in any thread."""
        return Table.from_saved(self.store.load(name))

    def listing(self, start: int, count: int) -> Json:
        names = self.store.names()
        return {"total": len(names), "games": [self._summary(name) for name in names[start : start + count]]}

    def _summary(self, name: str) -> Json:
        try:
            saved = self.store.load(name)
        except TenfoldError as error:
            return {"id": name, "fault": str(error)}
        return {
            "id": name,
            "variant": saved.variant,
            "tags": saved.tags,
            "fen": saved.fen,
            "steps": len(saved.nodes) - 1,
        }

    def add_pgn(self, data: bytes) -> Json:
        """Save each sound game, and say what is wrong with the others."""
        games = list(itertools.islice(pgn.read_games(data), MAX_IMPORTED + 1))
        if not 0 < len(games) <= MAX_IMPORTED:
            raise LimitError(f"the PGN must hold from 1 to {MAX_IMPORTED} games, each of at most {MAX_STEPS} steps")
        names, remarks = [], []
        for game in games:
            try:
                if not game.errors:
                    names.append(self.store.add(Table(Record(game), [], None).saved()))
            except LimitError as error:
                remarks.append(str(error))
            remarks += map(str, [*game.errors, *game.notes])
        return {"ids": names, "remarks": remarks}

    def delete(self, name: str) -> None:
        if name in self._rooms:
            raise TenfoldError("that game is open in another page")
        self.store.delete(name)

    @contextlib.asynccontextmanager
    async def visit(self, name: str, send: Callable[[Json], None]) -> AsyncIterator[Page]:
        """Open a page on a game. The last to leave ends all that runs there. Raises TenfoldError."""
        with self.store.claim(name):
            if name not in self._rooms:
                table = await asyncio.to_thread(self.table, name)
            if sum(len(room.pages) for room in self._rooms.values()) >= MAX_PAGES:
                raise LimitError(f"at most {MAX_PAGES} boards can be open at once")
            if name not in self._rooms:  # still
                self._rooms[name] = Room(table, lambda table: self.store.save(name, table.saved()))
            room = self._rooms[name]
            room.pages.append(page := Page(room, send))
            try:
                room.settle(save=False)
                yield page
            finally:
                room.pages.remove(page)
                page.close()
                room.settle(save=room.table.is_live and room.table.clocks is not None)
                if not room.pages:
                    self._rooms.pop(name).close()
