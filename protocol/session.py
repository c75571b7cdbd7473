"""The engine as both protocols see it: a position, the settings, and at most one search."""

import os
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import wait
from functools import cached_property, partial

from tenfold import Board, Limit, Line, Move, Search, Searcher
from tenfold.movegen.variants import catalog
from tenfold.protocol import options
from tenfold.protocol.console import Console
from tenfold.search.limits import MAX_SKILL
from tenfold.searcher import books_of, count_nodes_as_time, pool_of, progress_of
from tenfold.thinking import Progress

READY_WAIT = 10.0  # Seconds. cutechess waits 15 for a ping, and does not count them on the clock.
READY_POLL = 0.01

Listener = Callable[[Line], None]


class Session:
    """Every method is for the main thread, and every listener is called on it."""

    def __init__(self, console: Console, on_notice: Callable[[str], None]) -> None:
        self._console, self._on_notice = console, on_notice
        self._searcher = Searcher(
            hash_mb=options.HASH.default,
            threads=options.THREADS.default,
            on_notice=lambda text: console.post(partial(on_notice, text)),
        )
        self._searcher.move_overhead = options.MOVE_OVERHEAD.default / 1000
        self._multipv = options.MULTIPV.default
        self._skill, self._own_book = options.SKILL_LEVEL.default, options.OWN_BOOK.default
        self._search: Search | None = None
        self._abandoned = False

    @cached_property
    def board(self) -> Board:
        """The position, which a protocol may replace. The first is not built until the handshake is out."""
        return Board()

    @property
    def searching(self) -> bool:
        """Whether a search has started and not yet reported its result."""
        return self._search is not None

    @property
    def threads(self) -> int:
        return self._searcher.threads

    def set_option(self, option: options.Option, text: str) -> None:
        """Give `option` the value in `text`, or raise a `TenfoldError` and leave it as it was."""
        searcher = self._searcher
        match option:
            case options.HASH:
                searcher.hash_mb = options.HASH.read(text)
            case options.THREADS:
                searcher.threads = options.THREADS.read(text)
            case options.MULTIPV:
                self._multipv = options.MULTIPV.read(text)
            case options.MOVE_OVERHEAD:
                searcher.move_overhead = options.MOVE_OVERHEAD.read(text) / 1000
            case options.SKILL_LEVEL:
                self._skill = options.SKILL_LEVEL.read(text)
            case options.WEIGHTS:
                searcher.weights = options.WEIGHTS.read(text)
            case options.USE_NETWORK:
                searcher.use_network = options.USE_NETWORK.read(text)
            case options.OWN_BOOK:
                self._own_book = options.OWN_BOOK.read(text)
            case options.BOOKS:
                searcher.books = options.BOOKS.read(text)
            case options.TABLEBASES:
                searcher.tablebases = options.TABLEBASES.read(text)
            case options.VARIANT_PATH:
                self._load_games(options.VARIANT_PATH.read(text))
            case options.CLEAR_HASH:
                self.new_game()
                self.prepare()

    def _load_games(self, paths: str) -> None:
        """As in Fairy-Stockfish, several files may be joined as in PATH."""
        for path in filter(None, paths.split(os.pathsep)):
            for remark in catalog.remarks(catalog.load(path)):
                self._on_notice(remark)

    def book_moves(self, board: Board) -> dict[Move, int]:
        """The book's steps in a position, with their weights, whether or not it is switched on."""
        return books_of(self._searcher).moves(board)

    def prepare(self) -> None:
        """Begin to load the compiled code of the present game, in the background."""
        self._searcher.prepare(self.board.variant)

    def new_game(self) -> None:
        """Forget what earlier searches learned."""
        self._searcher.new_game()

    def wait_ready(self, unless: Collection[str]) -> None:
        """Give loading or compiling some time to end, but none once a command named in `unless` has arrived."""
        pool = pool_of(self._searcher, catalog.find(self.board.variant))
        deadline = time.perf_counter() + READY_WAIT
        while wait([pool], READY_POLL).not_done:
            self._console.run_events()
            if time.perf_counter() > deadline or self._console.has_waiting(unless):
                return

    def start(
        self,
        board: Board,
        limit: Limit,
        on_line: Listener,
        on_done: Listener,
        *,
        root_moves: Sequence[Move] | None = None,
        ponder: bool = False,
        analysis: bool = False,
        node_rate: float | None = None,
    ) -> None:
        """Start to search `board`. No other search may be running.

        An `analysis` is at full strength and without the book. For `node_rate`, see `timeman.Stopwatch`.
        """
        self._abandoned = False
        self._searcher.skill = MAX_SKILL if analysis else self._skill
        self._searcher.own_book = self._own_book and not analysis
        count_nodes_as_time(self._searcher, node_rate)
        self._search = self._searcher.start(
            board,
            limit,
            multipv=self._multipv,
            root_moves=root_moves,
            ponder=ponder,
            on_line=lambda line: self._console.post(partial(self._report, on_line, line)),
            on_done=lambda line: self._console.post(partial(self._finish, on_done, line)),
        )

    def progress(self) -> Progress:
        return progress_of(self._search) if self._search else Progress()

    def ponderhit(self) -> None:
        """Put a pondering search on the clock."""
        if self._search:
            self._search.ponderhit()

    def stop(self) -> None:
        """End the search, if there is one, and return when its listener has had the result."""
        if search := self._search:
            search.stop()
            while self._search is search:
                self._console.next_event()()

    def abandon(self) -> None:
        """End the search, if there is one, and tell its listeners nothing more."""
        self._abandoned = True
        self.stop()

    def close(self) -> None:
        self._searcher.close()

    def _report(self, listener: Listener, line: Line) -> None:
        if not self._abandoned:
            listener(line)

    def _finish(self, listener: Listener, line: Line) -> None:
        self._search = None
        self._report(listener, line)
