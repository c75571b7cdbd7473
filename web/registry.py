"""All the games of one server: those on disk, and the sessions of those that are open."""

import asyncio
import contextlib
import itertools
from collections.abc import AsyncIterator, Callable

from tenfold import LimitError, TenfoldError, pgn
from tenfold.web.connection import Connection
from tenfold.web.game import Game
from tenfold.web.messages import MAX_STEPS
from tenfold.web.session import Session
from tenfold.web.store import Store
from tenfold.web.tree import GameTree
from tenfold.web.views import Json

MAX_CONNECTIONS = 16
MAX_IMPORTED = 20  # games from one PGN


class Registry:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._sessions: dict[str, Session] = {}

    def load(self, name: str) -> Game:
        """A new copy, as last saved. It is slow, and may be asked for in any thread."""
        return Game.from_saved(self.store.load(name))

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
                    names.append(self.store.add(Game(GameTree(game), [], None).saved()))
            except LimitError as error:
                remarks.append(str(error))
            remarks += map(str, [*game.errors, *game.notes])
        return {"ids": names, "remarks": remarks}

    def delete(self, name: str) -> None:
        if name in self._sessions:
            raise TenfoldError("that game is open in another page")
        self.store.delete(name)

    @contextlib.asynccontextmanager
    async def connect(self, name: str, send: Callable[[Json], None]) -> AsyncIterator[Connection]:
        """Connect a page to a game. The last to leave ends the session. Raises TenfoldError."""
        with self.store.claim(name):
            if name not in self._sessions:
                game = await asyncio.to_thread(self.load, name)
            if sum(len(session.connections) for session in self._sessions.values()) >= MAX_CONNECTIONS:
                raise LimitError(f"at most {MAX_CONNECTIONS} boards can be open at once")
            if name not in self._sessions:  # still
                self._sessions[name] = Session(game, lambda game: self.store.save(name, game.saved()))
            session = self._sessions[name]
            session.connections.append(connection := Connection(session, send))
            try:
                session.update(save=False)
                yield connection
            finally:
                session.connections.remove(connection)
                connection.close()
                session.update(save=session.game.is_live and bool(session.game.clocks or session.game.recess))
                if not session.connections:
                    self._sessions.pop(name).close()
