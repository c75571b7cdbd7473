"""One search, running in a thread of its own, and the lines that it reports."""

import atexit
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tenfold.board import Move, move_of
from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.game import Game
from tenfold.search import skill, standin, timeman
from tenfold.search.limits import MAX_DEPTH, MAX_NODES, MAX_SKILL, Limit
from tenfold.search.threads import RootLine, ThreadPool
from tenfold.search.worker import DECISIVE, FRAMES_BEFORE, MATE

if TYPE_CHECKING:
    from tenfold.tablebase.loading import Library

_STANDIN_TIME = 0.2
_POLL = 0.004
_NO_MATE_DEPTH = 8  # at which a move is chosen, once it is proved that there is no such mate as was asked for


@dataclass(frozen=True)
class Line:
    """A line of play that a search found, and the state of the search then.

    `score` is in centipawns for the side to move. `mate` is the number of moves to a forced win, negative for a loss.
    `time` is in seconds, `hashfull` in thousandths, and `multipv` the line's rank from 1. `tbhits` counts the
    positions that were found in endgame tables.
    """

    pv: tuple[Move, ...]
    score: int = 0
    mate: int | None = None
    depth: int = 0
    seldepth: int = 0
    nodes: int = 0
    time: float = 0.0
    hashfull: int = 0
    multipv: int = 1
    _turn_length: int = field(default=1, repr=False)
    tbhits: int = 0

    @property
    def move(self) -> Move | None:
        """The best move, or None if there is no legal one."""
        return self.pv[0] if self.pv else None

    @property
    def turn(self) -> tuple[Move, ...]:
        """The steps of `pv` before the opponent's first. In a search's final line they finish the turn."""
        return self.pv[: self._turn_length]


Listener = Callable[[Line], None] | None


@dataclass(frozen=True)
class Progress:
    """How far a search has got: at `depth` it is trying `move`, and has `moves_left` of its root `moves` after that."""

    time: float = 0.0
    nodes: int = 0
    depth: int = 0
    moves_left: int = 0
    moves: int = 0
    move: Move | None = None


@dataclass(frozen=True)
class Request:
    """All that a Search is to do. `steps` are the root steps to choose among, or None for all."""

    game: Game
    limit: Limit
    steps: list[int] | None
    multipv: int
    skill: int
    overhead: float
    ponder: bool
    on_line: Listener
    on_done: Listener
    watch: timeman.Stopwatch
    tables: Callable[[], Library | None]  # for a position near enough to them


def _turn_ends(game: Game, steps: list[int]) -> list[int]:
    """How many of these steps have been played at the end of each turn."""
    if not game.tables.family.long_turns:
        return list(range(1, len(steps) + 1))
    game, ends = game.branch(), []
    for played, step in enumerate(steps, 1):
        game.push(step)
        if not game.pos.now.midturn:
            ends.append(played)
    return ends


def _mate_in(score: int) -> int | None:
    """In the winner's turns."""
    if abs(score) <= DECISIVE:
        return None
    moves = (MATE - abs(score) + 1) // 2
    return moves if score > 0 else -moves


class Search:
    """A running search, as `Searcher.start` returns it."""

    def __init__(self, request: Request, pool: Future[ThreadPool], compiling: threading.Event) -> None:
        limit = request.limit
        self._request, self._coming, self._compiling = request, pool, compiling
        self._pool: ThreadPool | None = None
        self._watch = request.watch
        overhead = 0 if self._watch.node_rate else request.overhead  # no delay costs nodes
        self._budget = timeman.budget(limit, request.game.pos.now.side == WHITE, overhead)
        self._endless = self._budget.hard == math.inf and not (limit.depth or limit.nodes or limit.mate)
        self._stopped = threading.Event()
        self._released = threading.Event()  # set once the answer may be given
        self._result: Future[Line] = Future()
        self._best: RootLine | None = None
        self._stable = 0
        self._reported: list[RootLine] = []
        if not request.ponder:
            self._start_clock(backdated=True)
        self._thread = threading.Thread(target=self._run, name="tenfold search", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def stop(self) -> None:
        """End the search as soon as possible. It still gives a legal move."""
        self._stopped.set()
        if pool := self._pool:
            pool.stop()
        self._released.set()

    def ponderhit(self) -> None:
        """The opponent has played the move that was being pondered: the limit applies from now."""
        if not self._watch.running:
            self._start_clock(backdated=False)

    def wait(self, timeout: float | None = None) -> Line | None:
        """The best line, or None if the search has not ended within `timeout` seconds."""
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout)
            if self._thread.is_alive():
                return None
        return self._result.result() if self._result.done() else None

    def _finish(self) -> None:
        self.stop()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _start_clock(self, *, backdated: bool) -> None:
        self._watch.start(backdated=backdated)
        if self._budget.hard < threading.TIMEOUT_MAX and not self._watch.node_rate:
            threading.Thread(target=self._stop_in_time, name="tenfold alarm", daemon=True).start()
        if not self._endless:
            self._released.set()

    def _stop_in_time(self) -> None:
        """CPU time may pass faster than the wall's, so it is polled."""
        while (left := self._budget.hard - self._spent()) > 0:
            if self._stopped.wait(left if self._watch.node_rate is None else _POLL):
                return
        self.stop()

    def _spent(self) -> float:
        pool = self._pool
        return self._watch.spent(pool.nodes if pool else 0)

    def _node_limit(self) -> int:
        nodes, rate = self._request.limit.nodes or MAX_NODES, self._watch.node_rate
        return int(min(nodes, self._budget.hard * rate)) if rate else nodes

    def _progress(self) -> Progress:
        """Read from the main worker's record while it searches."""
        if (pool := self._pool) is None:
            return Progress(self._watch.elapsed())
        main = pool.main
        steps = [main.roots[at].step for at in main.ranking[: main.root_count]]
        step = main.frames[FRAMES_BEFORE].step
        begun = steps.index(step) + 1 if step in steps else 0
        move = move_of(self._request.game.variant, step) if begun else None
        return Progress(self._watch.elapsed(), pool.nodes, main.root_depth, len(steps) - begun, len(steps), move)

    def _run(self) -> None:
        try:
            line = self._think()
            self._released.wait()
            self._result.set_result(line)
        except BaseException as error:
            self._result.set_exception(error)
            raise
        finally:
            self._pool = None
            del self._coming
            self._stopped.set()
            atexit.unregister(self._finish)
        if self._request.on_done:
            self._request.on_done(line)

    def _think(self) -> Line:
        request, game = self._request, self._request.game
        if game.is_stuck():
            return Line((), game.verdict() * MATE, 0 if game.verdict() else None)
        if not self._is_ready() and (steps := self._stand_in()):
            turn = tuple(move_of(game.variant, step) for step in steps)
            return Line(turn, time=self._watch.elapsed(), _turn_length=len(turn))
        pool = self._coming.result()
        pool.set_root(game, request.steps, self._node_limit())
        if request.limit.mate:
            pool.seek_mate(request.limit.mate)
        self._open_tables(pool)
        self._pool = pool
        if self._stopped.is_set():  # too late to be heard; a glance at each step is still better than none
            pool.glance()
        else:
            pool.run(self._lines(), lambda depth: self._go_on(pool, depth))
        self._report(pool)
        root_lines = pool.lines(self._lines())
        chosen = root_lines[0] if request.skill == MAX_SKILL else skill.choose(root_lines, request.skill)
        line = self._line(pool, chosen, 1)
        if _turn_ends(game, chosen.steps):
            return line
        turn = tuple(move_of(game.variant, step) for step in game.complete_turn(chosen.steps, pool.quick_step))
        return replace(line, pv=turn, _turn_length=len(turn))

    def _open_tables(self, pool: ThreadPool) -> None:
        """Wait for them while time allows. Any that come later are used from then on."""
        if library := self._request.tables():
            pool.use_tables(library.tablebase.shelf)
            reading, patience = library.approach(self._request.game), self._budget.soft / 2
            while reading and reading.is_alive() and not self._stopped.is_set() and self._spent() < patience:
                reading.join(_POLL)

    def _has_failed(self) -> bool:
        return self._coming.done() and self._coming.exception() is not None

    def _is_ready(self) -> bool:
        return self._coming.done() and not self._has_failed()

    def _stand_in(self) -> list[int] | None:
        """Wait for the compiled search while time allows. If it does not come, a turn chosen without it."""
        request = self._request
        deadline = time.perf_counter() + min(_STANDIN_TIME, self._budget.hard / 2)
        step = standin.choose(request.game, request.steps or request.game.legal_steps(), deadline, self._stopped)
        turn = request.game.complete_turn(
            [step], lambda game: standin.choose(game, game.legal_steps(), deadline, self._stopped)
        )
        while not self._is_ready():
            if (
                self._stopped.wait(_POLL)
                or self._has_failed()
                or (self._compiling.is_set() and self._spent() > self._budget.soft)
            ):
                return turn
        return None

    def _lines(self) -> int:
        request = self._request
        return request.multipv if request.skill == MAX_SKILL else max(request.multipv, skill.lines_for(request.skill))

    def _go_on(self, pool: ThreadPool, depth: int) -> bool:
        request, limit = self._request, self._request.limit
        self._report(pool)
        best, previous = pool.lines(1)[0], self._best
        self._best = best
        self._stable = self._stable + 1 if previous and previous.steps[0] == best.steps[0] else 0
        if depth >= (limit.depth or MAX_DEPTH) or (
            request.skill < MAX_SKILL and depth >= skill.depth_for(request.skill)
        ):
            return False
        mate = _mate_in(best.score)
        if limit.mate and (
            (mate and 0 < mate <= limit.mate) or (depth >= _NO_MATE_DEPTH and pool.has_disproved_mate())
        ):
            return False
        proven = mate is not None and depth >= 2 * (MATE - abs(best.score)) + 6
        if self._budget.hard < math.inf and proven and request.multipv == 1:
            return False
        if (
            pool.main.root_count == 1
            and not request.game.tables.family.long_turns
            and self._budget.soft < math.inf
            and depth >= 4
        ):
            return False
        drop = previous.score - best.score if previous else 0
        share = best.nodes / max(1, pool.main.nodes)
        return self._spent() < self._budget.soft * timeman.urgency(self._stable, drop, share)

    def _line(self, pool: ThreadPool, root_line: RootLine, rank: int) -> Line:
        return Line(
            pv=tuple(move_of(self._request.game.variant, step) for step in root_line.steps),
            score=root_line.score,
            mate=_mate_in(root_line.score),
            depth=root_line.depth,
            seldepth=max(pool.main.seldepth, len(root_line.steps)),
            nodes=pool.nodes,
            time=self._watch.elapsed(),
            hashfull=pool.hashfull,
            multipv=rank,
            tbhits=pool.tbhits,
            _turn_length=next(iter(_turn_ends(self._request.game, root_line.steps)), len(root_line.steps)),
        )

    def _report(self, pool: ThreadPool) -> None:
        root_lines = pool.lines(self._request.multipv)
        if self._request.on_line and root_lines != self._reported:
            self._reported = root_lines
            for rank, root_line in enumerate(root_lines, 1):
                if root_line.depth:
                    self._request.on_line(self._line(pool, root_line, rank))
