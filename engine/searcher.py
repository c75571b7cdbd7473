"""The searcher of the public API: its settings, and the tables that it keeps from move to move."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import Self

from tenfold.board import Board, Move, game_of, step_of
from tenfold.book import Library
from tenfold.eval.files import Source
from tenfold.movegen.game import Game
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.search.limits import MAX_HASH_MB, MAX_MULTIPV, MAX_SKILL, MAX_THREADS, Limit
from tenfold.search.threads import ThreadPool
from tenfold.search.timeman import Stopwatch
from tenfold.search.worker import Table
from tenfold.support import disk
from tenfold.support.errors import TablebaseError, TenfoldError, require_range
from tenfold.thinking import Line, Listener, Progress, Request, Search
lazy from tenfold.tablebase import loading

_MAX_OVERHEAD = 60.0
_CTRL_C_POLL = 0.2  # a wait without a timeout ignores Ctrl-C on Windows
_NEAR_TABLES = 7  # men
_BOOK_DEPTH = 8  # a book step is still searched a little, for a score, a reply to ponder, and the rest of its turn


class Searcher:
    """Searches one position at a time. A setting out of range raises LimitError and stays as it was.

    `on_notice` is told, from another thread, when a first compile begins or the search cannot be started.
    """

    def __init__(self, hash_mb: int = 64, threads: int = 1, on_notice: Callable[[str], None] | None = None) -> None:
        self._on_notice = on_notice
        self._variant: Variant | None = None
        self._pool: Future[ThreadPool] | None = None
        self._search: Search | None = None
        self._compiling = threading.Event()
        self._hash_mb = self._threads = 0
        self._source, self._use_network, self._library = Source(), True, Library()
        self._tablebases = ""
        self._tables: loading.Library | None = None
        self._node_rate: float | None = None
        self.own_book = False
        """Whether a search that has a limit, and one line, takes its first step from the opening book."""
        self.hash_mb, self.threads, self.skill, self.move_overhead = hash_mb, threads, MAX_SKILL, 0.02

    @property
    def hash_mb(self) -> int:
        """The size of the transposition table. A change empties it."""
        return self._hash_mb

    @hash_mb.setter
    def hash_mb(self, size: int) -> None:
        require_range("the hash size in MB", size, 1, MAX_HASH_MB)
        if size != self._hash_mb:
            overlay(Table, size << 20)  # touches no page, but is refused now rather than in a game
            self._hash_mb, self._pool = size, None

    @property
    def threads(self) -> int:
        return self._threads

    @threads.setter
    def threads(self, count: int) -> None:
        require_range("the number of threads", count, 1, MAX_THREADS)
        if count != self._threads:
            self._threads, self._pool = count, None

    @property
    def skill(self) -> int:
        """From 0, which a beginner can beat, to 20, full strength."""
        return self._skill

    @skill.setter
    def skill(self, level: int) -> None:
        require_range("the skill level", level, 0, MAX_SKILL)
        self._skill = level

    @property
    def move_overhead(self) -> float:
        """Seconds that each move is assumed to lose on its way to the clock."""
        return self._move_overhead

    @move_overhead.setter
    def move_overhead(self, seconds: float) -> None:
        require_range("the move overhead in seconds", seconds, 0, _MAX_OVERHEAD)
        self._move_overhead = seconds

    @property
    def weights(self) -> str:
        """`shipped`, `derived` from the pieces' moves, or a folder that `tenfold train` wrote. Raises WeightsError."""
        return self._source.name

    @weights.setter
    def weights(self, source: str | os.PathLike[str]) -> None:
        self._source, self._pool = Source(os.fspath(source)), None

    @property
    def use_network(self) -> bool:
        return self._use_network

    @use_network.setter
    def use_network(self, wanted: bool) -> None:
        if wanted != self._use_network:
            self._use_network, self._pool = wanted, None

    @property
    def books(self) -> str:
        """`shipped`, or a folder that `tenfold book` wrote. Raises BookError."""
        return self._library.name

    @books.setter
    def books(self, source: str | os.PathLike[str]) -> None:
        self._library = Library(os.fspath(source))

    @property
    def tablebases(self) -> str:
        """A folder of endgame tables, or "" for that into which `tenfold endgame` writes. Raises TablebaseError."""
        return self._tablebases

    @tablebases.setter
    def tablebases(self, folder: str | os.PathLike[str]) -> None:
        if os.fspath(folder) and not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises for some names)
            raise TablebaseError(f"there is no folder {os.fspath(folder)} of endgame tables")
        self._tablebases, self._tables, self._pool = os.fspath(folder), None, None

    def _tables_for(self, game: Game) -> loading.Library | None:
        if sum(game.pos.size) > _NEAR_TABLES:
            return None
        if not self._tables and (folder := Path(self._tablebases or disk.tables_folder())).is_dir():
            self._tables = loading.Library(game.variant, folder, self._on_notice or (lambda text: None))
        return self._tables

    def _pool_for(self, variant: Variant, *, plays_without: bool = True) -> Future[ThreadPool]:
        if self._pool is not None and variant is self._variant:
            return self._pool
        pool: Future[ThreadPool] = Future()
        compiling = threading.Event()
        self._variant, self._pool, self._compiling, self._tables = variant, pool, compiling, None

        def notice(text: str) -> None:
            compiling.set()
            if self._on_notice:
                self._on_notice(text)

        def build(source: Source, use_network: bool, threads: int, hash_mb: int) -> None:
            try:
                model = source.model(variant)
                pool.set_result(ThreadPool(model if use_network else model.without_network, threads, hash_mb, notice))
            except Exception as error:
                if plays_without:
                    notice(f"cannot start the search, so moves will be weak: {error}")
                pool.set_exception(error)

        settings = self._source, self.use_network, self.threads, self.hash_mb
        threading.Thread(target=build, args=settings, name="tenfold load", daemon=True).start()
        return pool

    def prepare(self, variant: str) -> None:
        """Start to load, or compile, the search for a game in the background. Raises UnknownVariantError."""
        self._pool_for(catalog.find(variant))

    def wait_ready(self, timeout: float | None = None) -> bool:
        """Wait until a search of the game last prepared or searched can start at once.

        False if time runs out, or if the search cannot be started at all, which `on_notice` is told.
        """
        if self._variant is None:
            return True
        pool = self._pool_for(self._variant)
        return not wait([pool], timeout).not_done and pool.exception() is None

    def new_game(self) -> None:
        """Forget all that earlier searches learned."""
        if self._search is not None:
            self._end_search()
            self._pool = None

    def _end_search(self) -> None:
        if self._search is not None:
            self._search._finish()
            self._search = None

    def start(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move] | None = None,
        ponder: bool = False,
        on_line: Listener = None,
        on_done: Listener = None,
    ) -> Search:
        """Search a copy of the board in the background, having stopped any earlier search.

        `on_line` gets each line found and `on_done` the best one, both in the search's thread. An endless or pondering
        search is done only after `stop` or `ponderhit`. Raises LimitError, or IllegalMoveError for a root move.
        """
        watch = Stopwatch(self._node_rate)
        require_range("the number of lines", multipv, 1, MAX_MULTIPV)
        steps = [step_of(board, move) for move in root_moves or ()] or None
        if self.own_book and not steps and multipv == 1 and limit != Limit() and (move := self._library.choose(board)):
            steps, limit = [step_of(board, move)], replace(limit, depth=min(limit.depth or _BOOK_DEPTH, _BOOK_DEPTH))
        self._end_search()
        game = game_of(board).copy()
        request = Request(
            game,
            limit,
            steps,
            multipv,
            self.skill,
            self.move_overhead,
            ponder,
            on_line,
            on_done,
            watch,
            lambda: self._tables_for(game),
        )
        self._search = Search(request, self._pool_for(game_of(board).variant), self._compiling)
        return self._search

    def search(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move] | None = None,
        on_line: Listener = None,
    ) -> Line:
        """Search, and return the best line. See `start`."""
        search = self.start(board, limit, multipv=multipv, root_moves=root_moves, on_line=on_line)
        try:
            while (line := search.wait(_CTRL_C_POLL)) is None:
                pass
        finally:
            search.stop()
        return line

    def close(self) -> None:
        """Stop any search and free the tables."""
        self._end_search()
        self._pool = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def analyse(board: Board, limit: Limit) -> Line:
    """The best line from one search with default settings. Loading and compiling are not counted against the limit.

    Raises TenfoldError if the search cannot be started.
    """
    with Searcher() as searcher:
        require_ready(searcher, game_of(board).variant)
        return searcher.search(board, limit)


# For the commands, the protocols and the browser board, which need more of a Searcher than the public API gives.


def books_of(searcher: Searcher) -> Library:
    return searcher._library


def pool_of(searcher: Searcher, variant: Variant) -> Future[ThreadPool]:
    """As `prepare`, but the result tells when the search is ready, or why it cannot be."""
    return searcher._pool_for(variant)


def require_ready(searcher: Searcher, variant: Variant) -> None:
    """Load or compile the search for a game, however long that takes. Raises TenfoldError if it cannot be started."""
    pool = searcher._pool_for(variant, plays_without=False)
    while wait([pool], _CTRL_C_POLL).not_done:
        pass
    if error := pool.exception():
        raise TenfoldError(f"the engine cannot start: {error}") from error


def count_nodes_as_time(searcher: Searcher, node_rate: float | None) -> None:
    """See `Stopwatch`."""
    searcher._node_rate = node_rate


def progress_of(search: Search) -> Progress:
    return search._progress()
