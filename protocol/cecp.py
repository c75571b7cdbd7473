"""CECP version 2, the protocol of XBoard and WinBoard."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from tenfold import BLACK, Board, Limit, LimitError, Line, Outcome, __version__
from tenfold.protocol import options, xboard_setup
from tenfold.protocol.cecp_clock import Clock
from tenfold.protocol.cecp_game import CecpGame
from tenfold.protocol.cecp_notation import looks_like_move
from tenfold.protocol.console import Command, Console, shorten
from tenfold.protocol.translator import Handler, Translator
from tenfold.protocol.turns import Turn, turns_in
from tenfold.protocol.xboard_game import XBoardGame

MATE_SCORE = 100_000  # A mate in N moves is shown as this plus N.
DRAW_ACCEPTED_AT = -50  # Centipawns: an offer is accepted when the engine's last search scored this or less.
HINT_SECONDS = 0.3
PONDER_CLOCK_SHARE = 0.9  # A ponder search plays on only if this much of the clock it assumed is really there.

# The other two have commands of their own.
_OFFERED = [option for option in options.OPTIONS if option not in (options.HASH, options.THREADS)]
_IGNORED = ("xboard", "rejected", "random", "name", "rating", "ics", "hover", ".")

# While the engine thinks, these are obeyed at once, these end the search with no move, and the rest wait for the move.
_AT_ONCE = {"?", "post", "nopost", "accepted", "lift", "put", *_IGNORED}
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
    """The opponent's turn that the engine is pondering on, the steps before it, and the time it expected to have."""

    turn: Turn
    start: int
    clock: float


def _games_feature() -> str:
    # XBoard copies the second and third word of a line into small buffers, so the long one comes fourth.
    return f'feature ping=1 setboard=1 variants="{",".join(xboard_setup.announced_names())}"'


class Cecp(Translator):
    def __init__(self, console: Console) -> None:
        self._clock = Clock(lambda: self._game.extra_moves)
        super().__init__(console)
        self._kind_of_game = CecpGame
        self._advised: set[str] = set()  # The games of which the user has been told.
        self._side: bool | None = BLACK  # None in force mode.
        self._analysing = False
        self._posting = False
        self._may_ponder = False
        self._against_computer = False
        self._last_task = Task.MOVE
        self._guess: Guess | None = None
        self._latest: Line | None = None  # The best line so far of the running search.
        self._played: Line | None = None  # The line of the engine's last turn.
        self._played_until = 0  # The number of steps in the game when that turn is over.
        self._expected: list[Turn] = []  # The reply in that line, if it has the whole of one.
        self._turn_started = 0.0

    @cached_property
    def _game(self) -> CecpGame:
        return self._kind_of_game(self.session.board)

    @property
    def _board(self) -> Board:
        return self._game.board

    @property
    def _steps(self) -> int:
        return len(self._board._game.history)

    @property
    def _task(self) -> Task | None:
        return self._last_task if self.session.searching else None

    def commands(self) -> Mapping[str, Handler]:
        return {
            **dict.fromkeys(_IGNORED, lambda _: None),
            "protover": self._announce_features,
            "accepted": self._note_feature,
            "ping": self._ping,
            "new": self._new_game,
            "variant": self._set_variant,
            "setboard": self._set_board,
            "usermove": self._user_move,
            "undo": lambda _: self._take_back(1),
            "remove": lambda _: self._take_back(2),
            "lift": lambda square: self.console.send(*self._game.lift(square)),
            "put": lambda square: self.console.send(*self._game.put(square)),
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
            "bk": self._show_book,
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
            "feature colors=0 san=0 sigint=0 sigterm=0 nps=0 debug=1 memory=1 smp=1 highlight=1",
            _games_feature(),
            *(f'feature option="{option.name} -{option.cecp}"' for option in _OFFERED),
            "feature done=1",
        )
        self.session.prepare()

    def _note_feature(self, feature: str) -> None:
        if feature == "highlight":  # Only XBoard and WinBoard know it. It holds from the next `new` or `variant`.
            self._kind_of_game = XBoardGame

    def _ping(self, token: str) -> None:
        if not self.session.searching:
            # XBoard does not always wait for the answer before it starts the engine's clock.
            self.session.wait_ready(unless={"go", "time", "quit"})
        self.console.send(f"pong {shorten(token)}")

    def _set_option(self, text: str) -> None:
        name, _, value = text.partition("=")
        games = _games_feature()
        self.session.set_option(options.find_option(name.strip()), value.strip())
        if _games_feature() != games:
            self.console.send(_games_feature())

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
        self.console.send(*xboard_setup.setup_lines(self._game.notation))
        if isinstance(self._game, XBoardGame) and name not in self._advised:
            self._advised.add(name)
            self.console.send(*xboard_setup.advice_lines(self._board._variant))
        self.session.prepare()

    def _start_game(self, variant: str) -> None:
        self.session.board = Board(variant)
        self._game = self._kind_of_game(self.session.board)
        self._clock.count_from(self._board)
        self._played = None

    def _set_board(self, fen: str) -> None:
        if self._game.takes_for_pass(fen):
            self._answer_move()
            return
        self.console.send(*self._game.set_fen(fen))
        self._clock.count_from(self._board)
        self._played = None

    def _take_back(self, count: int) -> None:
        self._game.take_back(count)
        self._played = None

    def _user_move(self, text: str) -> None:
        self._game.receive(text)
        self._answer_move()

    def _answer_move(self) -> None:
        if not self._is_as_guessed():
            self.session.abandon()
        if self._game.turn == self._side:
            self._think()

    # Playing

    def _stand_by(self) -> None:
        self._side = None

    def _go(self, _: str) -> None:
        self._analysing = False
        self._side = self._game.turn
        self._played = None
        self._think()

    def _play_other(self, _: str) -> None:
        self._analysing = False
        self._side = not self._game.turn
        self._played = None

    def _move_now(self, _: str) -> None:
        if self.busy():
            self.session.stop()

    def _think(self) -> None:
        self._turn_started = time.perf_counter()
        if text := self._game.play_on():
            self._send_move(text)
        elif outcome := self._game.outcome():
            self._claim(outcome)
        elif self._task is Task.PONDER:
            self._last_task = Task.MOVE
            self.session.ponderhit()
            if self._latest:
                self._on_line(self._latest)
        else:
            self._start(Task.MOVE, self._board, self._clock.limit(self._board))

    def _play(self, line: Line) -> None:
        self._clock.charge(self._board, time.perf_counter() - self._turn_started)
        self._played, self._played_until = line, self._steps + len(line.turn)
        self._expected = turns_in(self._board, line.pv)[0][1:2] if self._may_ponder else []
        try:
            self._send_move(self._game.play(line.turn))
        except LimitError as error:  # The game is as long as a game may be.
            self.console.send(f"tellusererror {error}", "resign")

    def _send_move(self, text: str) -> None:
        outcome = self._game.outcome()
        if outcome and outcome.winner is None:
            self.console.send("offer draw")  # Before the move, this claims the draw with no race against the reply.
        self.console.send(f"move {text}")
        if outcome is None:
            self._ponder()
        elif not self._against_computer:
            # Between engines, XBoard forfeits one that claims a win which it cannot see. The loser may always concede.
            self._claim(outcome)

    def _claim(self, outcome: Outcome) -> None:
        self.console.send(f"{outcome.result()} {{{outcome.reason}}}")

    def _consider_draw(self, _: str) -> None:
        if outcome := self._game.outcome():
            acceptable = outcome.winner is None
        else:
            acceptable = (
                self._side is not None and self._played is not None and _score(self._played) <= DRAW_ACCEPTED_AT
            )
        if acceptable:
            self.console.send("offer draw")

    def _ponder(self) -> None:
        """Think about the reply that the last search expected, if the engine's turn has just ended."""
        if not (self._played and self._expected and self._steps == self._played_until):
            return
        if self.session.searching or not (self._may_ponder and self._game.is_between_turns()):
            return
        expected = self._board.copy()
        try:
            for move in self._expected[0]:
                expected.push(move)
        except LimitError:
            return
        if expected.outcome() is None:
            self._guess = Guess(self._expected[0], self._steps, self._clock.own)
            self._start(Task.PONDER, expected, self._clock.limit(expected))

    def _still_guessed(self) -> Turn | None:
        """Return the steps of the guess that are still to come, or None if the opponent has played others."""
        if self._task is not Task.PONDER or self._guess is None:
            return None
        played = tuple(self._board.move_stack[self._guess.start :])
        return self._guess.turn[len(played) :] if played == self._guess.turn[: len(played)] else None

    def _is_as_guessed(self) -> bool:
        if self._guess is None or self._still_guessed() is None:
            return False
        return self._clock.own >= PONDER_CLOCK_SHARE * self._guess.clock

    def _hint(self, _: str) -> None:
        if turn := self._still_guessed():
            self._send_hint(turn)
        elif self._task is Task.ANALYSIS and self._latest:
            self._send_hint(self._latest.turn)
        elif self._board.legal_moves:
            self.session.abandon()
            self._start(Task.HINT, self._board, Limit(time=HINT_SECONDS))

    def _show_book(self, _: str) -> None:
        moves = self.session.book_moves(self._board)
        lines = [f" {self._game.write_line([move])} {count / sum(moves.values()):.0%}" for move, count in moves.items()]
        self.console.send(*lines or [" The book has no move here."], "")

    def _send_hint(self, turn: Turn) -> None:
        self.console.send(f"Hint: {self._game.write_move(turn)}")

    # Searching

    def _start(self, task: Task, board: Board, limit: Limit) -> None:
        self._last_task, self._latest = task, None
        root_moves = None if task is Task.ANALYSIS else self._game.safe_moves(board)
        self.session.start(
            board, limit, self._on_line, self._on_done, root_moves=root_moves, ponder=task is Task.PONDER
        )

    def _on_line(self, line: Line) -> None:
        if not line.pv:
            return
        if line.multipv == 1:
            self._latest = line
        if self._task is Task.ANALYSIS or (self._task is Task.MOVE and self._posting):
            moves = self._game.write_line(line.pv)
            self.console.send(f"{line.depth} {_score(line)} {round(line.time * 100)} {line.nodes} {moves}")

    def _on_done(self, line: Line) -> None:
        if line.move and self._last_task is Task.MOVE:
            self._play(line)
        elif line.move and self._last_task is Task.HINT:
            self._send_hint(line.turn)
            if self._analysing:
                self._start(Task.ANALYSIS, self._board, Limit())


def _score(line: Line) -> int:
    if line.mate is None:
        return line.score
    return line.mate + (MATE_SCORE if line.mate > 0 else -MATE_SCORE)
