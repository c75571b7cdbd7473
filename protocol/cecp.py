"""CECP version 2, the protocol of XBoard and WinBoard."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tenfold import BLACK, Board, Limit, LimitError, Line, Move, Outcome, __version__
from tenfold.protocol import options, xboard_setup
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.cecp_clock import Clock
from tenfold.protocol.console import Command, Console, shorten
from tenfold.protocol.translator import Handler, Translator
from tenfold.protocol.xboard_wire import Wire, looks_like_move

MATE_SCORE = 100_000  # A mate in N moves is shown as this plus N.
DRAW_ACCEPTED_AT = -50  # Centipawns: an offer is accepted when the engine's last search scored this or less.
HINT_SECONDS = 0.3
PONDER_CLOCK_SHARE = 0.9  # A ponder search plays on only if this much of the clock it assumed is really there.

_OFFERED = (options.MULTIPV, options.MOVE_OVERHEAD, options.SKILL_LEVEL)  # The other two have commands of their own.
_IGNORED = ("xboard", "accepted", "rejected", "random", "name", "rating", "ics", ".")

# While the engine thinks, these are obeyed at once, these end the search with no move, and the rest wait for the move.
_AT_ONCE = {"?", "post", "nopost", *_IGNORED}
_INTERRUPTS = {"force", "new", "result"}
# Pondering and analysis go on through these. Any other command ends them, and analysis then starts again.
_HARMLESS = {"ping", "time", "otim", "hint", "bk", "draw", "hard", "computer", "usermove", *_AT_ONCE}


class Task(Enum):
    """What the running search is for."""

    MOVE = auto()
    PONDER = auto()
    ANALYSIS = auto()
    HINT = auto()


@dataclass(frozen=True)
class Guess:
    """The opponent's move that the engine is pondering on, and the time it expected to have."""

    move: Move
    clock: float


class Cecp(Translator):
    def __init__(self, console: Console) -> None:
        self._clock = Clock()
        super().__init__(console)
        self._side: bool | None = BLACK  # None in force mode.
        self._analysing = False
        self._posting = False
        self._may_ponder = False
        self._against_computer = False
        self._last_task = Task.MOVE
        self._guess: Guess | None = None
        self._latest: Line | None = None  # The best line so far of the running search.
        self._score: int | None = None  # Of the engine's last move.
        self._turn_started = 0.0

    @property
    def _board(self) -> Board:
        return self.session.board

    @property
    def _wire(self) -> Wire:
        return Wire(self._board._variant)

    @property
    def _task(self) -> Task | None:
        return self._last_task if self.session.searching else None

    def commands(self) -> Mapping[str, Handler]:
        return {
            **dict.fromkeys(_IGNORED, lambda _: None),
            "protover": self._announce_features,
            "ping": self._ping,
            "new": self._new_game,
            "variant": self._set_variant,
            "setboard": self._set_board,
            "usermove": self._user_move,
            "undo": lambda _: self._take_back(1),
            "remove": lambda _: self._take_back(2),
            "force": lambda _: self._stand_by(),
            "result": lambda _: self._stand_by(),
            "go": self._go,
            "playother": self._play_other,
            "?": self._move_now,
            "level": lambda text: self._clock.set_level(text, self._board),
            "st": self._clock.set_time_per_move,
            "sd": self._clock.set_depth,
            "time": self._clock.set_own,
            "otim": self._clock.set_opponent,
            "post": lambda _: self._set_posting(True),
            "nopost": lambda _: self._set_posting(False),
            "hard": lambda _: self._set_pondering(True),
            "easy": lambda _: self._set_pondering(False),
            "computer": self._note_computer,
            "analyze": lambda _: self._set_analysing(True),
            "exit": lambda _: self._set_analysing(False),
            "hint": self._hint,
            "bk": lambda _: self.console.send(" Tenfold has no opening book.", ""),
            "draw": self._consider_draw,
            "memory": lambda text: self.session.set_option(options.HASH, text),
            "cores": lambda text: self.session.set_option(options.THREADS, text),
            "option": self._set_option,
        }

    def notify(self, text: str) -> None:
        self.console.send(f"# {text}")

    def refuse(self, command: Command, cause: str) -> None:
        if command.word == "usermove":
            self.console.send(f"Illegal move ({shorten(cause)}): {shorten(command.rest)}")
        elif command.word == "setboard":
            self.console.send(f"tellusererror Illegal position: {shorten(cause)}")
        else:
            self.console.send(f"Error ({shorten(cause)}): {shorten(command)}")

    def recognise(self, command: Command) -> Command:
        return Command("usermove", str(command)) if looks_like_move(command.word) else command

    def busy(self) -> bool:
        return self._task in (Task.MOVE, Task.HINT)

    def receive(self, command: Command) -> None:
        while self.busy() and command.word in _INTERRUPTS:
            self.session.abandon()
            self.release()
        if self.busy() and command.word not in _AT_ONCE:
            self.held.append(command)
        else:
            if command.word not in _HARMLESS:
                self.session.abandon()
            self.obey(command)
            if self._analysing and not self.session.searching:
                self._start(Task.ANALYSIS, self._board, Limit())

    def wind_up(self) -> None:
        self.session.abandon()

    # Settings

    def _announce_features(self, _: str) -> None:
        self.console.send(
            "feature done=0",
            f'feature myname="Tenfold {__version__}" usermove=1 playother=1 analyze=1 draw=1 time=1 reuse=1',
            "feature colors=0 san=0 sigint=0 sigterm=0 nps=0 debug=1 memory=1 smp=1",
            # XBoard copies the second and third word of a line into small buffers, so the long one comes fourth.
            f'feature ping=1 setboard=1 variants="{",".join(xboard_setup.announced_names())}"',
            *(f'feature option="{o.name} -spin {o.default} {o.least} {o.most}"' for o in _OFFERED),
            "feature done=1",
        )
        self.session.prepare()

    def _ping(self, token: str) -> None:
        if not self.session.searching:
            # XBoard does not always wait for the answer before it starts the engine's clock.
            self.session.wait_ready(unless={"go", "time", "quit"})
        self.console.send(f"pong {shorten(token)}")

    def _set_option(self, text: str) -> None:
        name, _, value = text.partition("=")
        self.session.set_option(options.find_option(name.strip()), value.strip())

    def _set_posting(self, posting: bool) -> None:
        self._posting = posting

    def _set_pondering(self, allowed: bool) -> None:
        self._may_ponder = allowed

    def _set_analysing(self, analysing: bool) -> None:
        self._analysing = analysing
        self._side = None

    def _note_computer(self, _: str) -> None:
        self._against_computer = True

    # The position

    def _new_game(self, _: str) -> None:
        self._start_game("chess")
        self.session.new_game()
        self._clock.new_game(self._board)
        self._side = None if self._analysing else BLACK
        self._against_computer = False

    def _set_variant(self, name: str) -> None:
        self._start_game(xboard_setup.variant_called(name))
        self.console.send(*xboard_setup.setup_lines(self._board._variant, self._wire))
        self.session.prepare()

    def _start_game(self, variant: str) -> None:
        self.session.board = Board(variant)
        self._clock.count_from(self._board)
        self._score = None

    def _set_board(self, fen: str) -> None:
        self._board.set_fen(self._wire.read_fen(fen))
        self._clock.count_from(self._board)
        self._score = None

    def _take_back(self, count: int) -> None:
        if len(self._board.move_stack) < count:
            raise CommandError("no move to take back")
        for _ in range(count):
            self._board.pop()
        self._score = None

    def _user_move(self, text: str) -> None:
        move = self._wire.read_move(self._board, text)
        self._board.push(move)
        if self._guessed_right(move):
            self._turn_started = time.monotonic()
            self._last_task = Task.MOVE
            self.session.ponderhit()
            if self._latest:
                self._on_line(self._latest)
            return
        self.session.abandon()
        if self._board.turn == self._side:
            self._think()

    # Playing

    def _stand_by(self) -> None:
        self._side = None

    def _go(self, _: str) -> None:
        self._analysing = False
        self._side = self._board.turn
        self._score = None
        self._think()

    def _play_other(self, _: str) -> None:
        self._analysing = False
        self._side = not self._board.turn
        self._score = None

    def _move_now(self, _: str) -> None:
        if self.busy():
            self.session.stop()

    def _think(self) -> None:
        self._turn_started = time.monotonic()
        if outcome := self._board.outcome():
            self._claim(outcome)
        else:
            self._start(Task.MOVE, self._board, self._clock.limit(self._board))

    def _play(self, move: Move, line: Line) -> None:
        self._clock.charge(self._board, time.monotonic() - self._turn_started)
        self._score = _score(line)
        text = self._wire.write_move(self._board, move)
        try:
            self._board.push(move)
        except LimitError as error:  # The game is as long as a game may be.
            self.console.send(f"tellusererror {error}", "resign")
            return
        outcome = self._board.outcome()
        if outcome and outcome.winner is None:
            self.console.send("offer draw")  # Before the move, this claims the draw with no race against the reply.
        self.console.send(f"move {text}")
        if outcome is None:
            self._ponder(line)
        elif not self._against_computer:
            # Between engines, XBoard forfeits one that claims a win which it cannot see. The loser may always concede.
            self._claim(outcome)

    def _claim(self, outcome: Outcome) -> None:
        self.console.send(f"{outcome.result()} {{{outcome.reason}}}")

    def _consider_draw(self, _: str) -> None:
        if outcome := self._board.outcome():
            acceptable = outcome.winner is None
        else:
            acceptable = self._side is not None and self._score is not None and self._score <= DRAW_ACCEPTED_AT
        if acceptable:
            self.console.send("offer draw")

    def _ponder(self, line: Line) -> None:
        if not self._may_ponder or len(line.pv) < 2:
            return
        expected = self._board.copy()
        try:
            expected.push(line.pv[1])
        except LimitError:
            return
        if expected.outcome() is None:
            self._guess = Guess(line.pv[1], self._clock.own)
            self._start(Task.PONDER, expected, self._clock.limit(expected))

    def _guessed_right(self, move: Move) -> bool:
        if self._task is not Task.PONDER or self._guess is None:
            return False
        return move == self._guess.move and self._clock.own >= PONDER_CLOCK_SHARE * self._guess.clock

    def _hint(self, _: str) -> None:
        if self._task is Task.PONDER and self._guess:
            self._send_hint(self._guess.move)
        elif self._task is Task.ANALYSIS and self._latest:
            self._send_hint(self._latest.pv[0])
        elif self._board.legal_moves:
            self.session.abandon()
            self._start(Task.HINT, self._board, Limit(time=HINT_SECONDS))

    def _send_hint(self, move: Move) -> None:
        self.console.send(f"Hint: {self._wire.write_move(self._board, move)}")

    # Searching

    def _start(self, task: Task, board: Board, limit: Limit) -> None:
        self._last_task, self._latest = task, None
        root_moves = None if task is Task.ANALYSIS else self._wire.safe_moves(board)
        self.session.start(
            board, limit, self._on_line, self._on_done, root_moves=root_moves, ponder=task is Task.PONDER
        )

    def _on_line(self, line: Line) -> None:
        if not line.pv:
            return
        if line.multipv == 1:
            self._latest = line
        if self._task is Task.ANALYSIS or (self._task is Task.MOVE and self._posting):
            moves = " ".join(map(self._wire.write_coordinates, line.pv))
            self.console.send(f"{line.depth} {_score(line)} {round(line.time * 100)} {line.nodes} {moves}")

    def _on_done(self, line: Line) -> None:
        if line.move and self._last_task is Task.MOVE:
            self._play(line.move, line)
        elif line.move and self._last_task is Task.HINT:
            self._send_hint(line.move)
            if self._analysing:
                self._start(Task.ANALYSIS, self._board, Limit())


def _score(line: Line) -> int:
    if line.mate is None:
        return line.score
    return line.mate + (MATE_SCORE if line.mate > 0 else -MATE_SCORE)
