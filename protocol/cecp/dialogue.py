"""CECP version 2, the protocol of XBoard and WinBoard."""

import time
from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property

from tenfold import BLACK, WHITE, Board, Limit, LimitError, Line, Move, Outcome
from tenfold.board import game_of
from tenfold.protocol import options
from tenfold.protocol.cecp import exclusions, features, reports
from tenfold.protocol.cecp.clock import Clock
from tenfold.protocol.cecp.edit import Editor, edited_fen
from tenfold.protocol.cecp.game import CecpGame
from tenfold.protocol.cecp.guess import Guess
from tenfold.protocol.cecp.notation import looks_like_move
from tenfold.protocol.cecp.xboard import setup
from tenfold.protocol.cecp.xboard.game import XBoardGame
from tenfold.protocol.console import Command, Console, shorten
from tenfold.protocol.translator import Handler, Translator
from tenfold.protocol.turns import Turn, turns_in

DRAW_ACCEPTED_AT = -50  # Centipawns: an offer is accepted when the engine's last search scored this or less.
HINT_SECONDS = 0.3
ANSWER_SECONDS = 0.5  # From the features, for the answer of a GUI that has gone on without them.

_IGNORED = ("xboard", "random", "name", "rating", "ics", "hover")
_XBOARDS_ANSWER = Command("accepted", "highlight")  # Only XBoard and WinBoard know that feature.

# While the engine thinks, these are obeyed at once, these end the search with no move, and the rest wait for the move.
_AT_ONCE = {"?", "post", "nopost", "accepted", "rejected", "lift", "put", ".", *_IGNORED}
_INTERRUPTS = {"force", "new", "result"}
# Pondering and analysis go on through these. Any other command ends them, and analysis then starts again.
_HARMLESS = {"ping", "time", "otim", "hint", "bk", "draw", "hard", "computer", "usermove", *_AT_ONCE}
# After an illegal position, and until the next, these are refused and those are passed over.
_NEED_POSITION = {"usermove", "go", "undo", "remove", "exclude", "include"}
_ABOUT_POSITION = {"hint", "draw", "lift", "put"}


class Task(Enum):
    """What the running search is for."""

    MOVE = auto()
    PONDER = auto()
    ANALYSIS = auto()
    HINT = auto()


class Cecp(Translator):
    def __init__(self, console: Console) -> None:
        self._clock = Clock(lambda: self._game.extra_moves)
        super().__init__(console)
        self._kind_of_game = CecpGame
        self._answer_due = 0.0  # Until when the first answer to the features is waited for.
        self._editor = Editor()
        self._edited_turn: bool | None = None  # The side to move after an `edit`, if `white` or `black` has named it.
        self._advised: set[str] = set()  # The games of which the user has been told.
        self._side: bool | None = BLACK  # None in force mode.
        self._position_refused = False  # If so, the board is not the GUI's.
        self._excluded: set[Move] = set()
        self._analysing = False
        self._posting = False
        self._may_remark = True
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
        return len(game_of(self._board).history)

    @property
    def _task(self) -> Task | None:
        return self._last_task if self.session.searching else None

    def commands(self) -> Mapping[str, Handler]:
        return {
            **dict.fromkeys(_IGNORED, lambda _: None),
            "protover": self._announce_features,
            "accepted": self._note_feature,
            "rejected": self._note_rejection,
            "ping": self._ping,
            "new": self._new_game,
            "variant": self._set_variant,
            "setboard": self._set_board,
            "edit": self._edit,
            "white": lambda _: self._name_turn(WHITE),
            "black": lambda _: self._name_turn(BLACK),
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
            "nps": self._clock.set_node_rate,
            "time": self._clock.set_own,
            "otim": self._clock.set_opponent,
            "post": lambda _: self._set_posting(True),
            "nopost": lambda _: self._set_posting(False),
            "hard": lambda _: self._set_pondering(True),
            "easy": lambda _: self._set_pondering(False),
            "computer": self._note_computer,
            "analyze": lambda _: self._set_analysing(True),
            "exit": lambda _: self._set_analysing(False),
            ".": self._show_status,
            "exclude": lambda text: self._excluded.update(exclusions.steps_named(self._game, text)),
            "include": lambda text: self._excluded.difference_update(exclusions.steps_named(self._game, text)),
            "hint": self._hint,
            "bk": self._show_book,
            "draw": self._consider_draw,
            "memory": lambda text: self.session.set_option(options.HASH, text),
            "cores": lambda text: self.session.set_option(options.THREADS, text),
            "option": self._set_option,
        }

    def notify(self, text: str) -> None:
        if self._may_remark:
            self.console.send(f"# {text}")

    def refuse(self, command: Command, cause: str) -> None:
        if command.word == "usermove":
            self.console.send(f"Illegal move ({shorten(cause)}): {shorten(command.rest)}")
        elif command.word in ("setboard", "edit"):
            self._position_refused = True
            self.console.send(f"tellusererror Illegal position: {shorten(cause)}")
        else:
            self.console.send(f"Error ({shorten(cause)}): {shorten(command)}")

    def recognise(self, command: Command) -> Command:
        whole = self._editor.gather(command) or Command(_IGNORED[0])
        return Command("usermove", str(whole)) if looks_like_move(whole.word) else whole

    def obey(self, command: Command) -> None:
        if self._position_refused and command.word in _NEED_POSITION:
            self.refuse(command, "the last position was refused")
        elif not (self._position_refused and command.word in _ABOUT_POSITION):
            super().obey(command)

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
            self._analyse()

    def wind_up(self) -> None:
        self.session.abandon()

    # Settings

    def _announce_features(self, _: str) -> None:
        self.console.send(*features.handshake())
        self._answer_due = time.perf_counter() + ANSWER_SECONDS
        self.session.prepare()

    def _note_feature(self, feature: str) -> None:
        self._answer_due = 0.0
        if feature == _XBOARDS_ANSWER.rest:  # It holds from the next `new` or `variant`.
            self._kind_of_game = XBoardGame

    def _await_answer(self) -> None:
        """After a slow start, XBoard has begun the game before it answers the features."""
        due, self._answer_due = self._answer_due, 0.0
        if due and self.console.has_coming(_XBOARDS_ANSWER, due - time.perf_counter()):
            self._kind_of_game = XBoardGame

    def _note_rejection(self, feature: str) -> None:
        if feature == "debug":
            self._may_remark = False

    def _ping(self, token: str) -> None:
        if not self.session.searching:
            # XBoard does not always wait for the answer before it starts the engine's clock.
            self.session.wait_ready(unless={"go", "time", "quit"})
        self.console.send(f"pong {shorten(token)}")

    def _set_option(self, text: str) -> None:
        name, _, value = text.partition("=")
        games = features.games()
        self.session.set_option(features.option_called(name), value)
        if features.games() != games:
            self.console.send(features.games())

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
        self._start_game(setup.variant_called(name))
        self.console.send(*setup.setup_lines(self._game.notation))
        if isinstance(self._game, XBoardGame) and name not in self._advised:
            self._advised.add(name)
            self.console.send(*setup.advice_lines(game_of(self._board).variant))
        self.session.prepare()

    def _start_game(self, variant: str) -> None:
        self.session.board = Board(variant)
        self._await_answer()
        self._game = self._kind_of_game(self.session.board)
        self._note_position()

    def _note_position(self) -> None:
        self._clock.count_from(self._board)
        self._played, self._edited_turn, self._position_refused = None, None, False
        self._excluded.clear()

    def _set_board(self, fen: str) -> None:
        if self._game.takes_for_pass(fen):
            self._position_refused = False
            self._answer_move()
            return
        self.console.send(*self._game.set_fen(fen))
        self._note_position()

    def _name_turn(self, side: bool) -> None:
        self._edited_turn, self._side = side, not side

    def _edit(self, text: str) -> None:
        if fen := edited_fen(self._game, text, self._game.turn if self._edited_turn is None else self._edited_turn):
            self.console.send(*self._game.set_fen(fen))
        self._note_position()

    def _take_back(self, count: int) -> None:
        self._game.take_back(count)
        self._played = None
        self._excluded.clear()

    def _user_move(self, text: str) -> None:
        self._game.receive(text)
        self._answer_move()

    def _answer_move(self) -> None:
        self._edited_turn = None
        self._excluded.clear()
        if not (self._task is Task.PONDER and self._guess and self._guess.holds(self._board, self._clock.own)):
            self.session.abandon()
        if self._game.turn == self._side:
            self._think()

    # Playing

    def _stand_by(self) -> None:
        self._side = None

    def _go(self, _: str) -> None:
        self._analysing = False
        self._side = self._game.turn
        self._played = self._edited_turn = None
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
        self._clock.charge(self._board, self._clock.cost_of(line, time.perf_counter() - self._turn_started))
        self._played, self._played_until = line, self._steps + len(line.turn)
        self._expected = turns_in(self._board, line.pv)[0][1:2] if self._may_ponder else []
        try:
            self._send_move(self._game.play(line.turn))
        except LimitError as error:  # The game is as long as a game may be.
            self.console.send(f"tellusererror {error}", "resign")

    def _send_move(self, text: str) -> None:
        self._excluded.clear()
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
            last = self._played if self._side is not None else None
            acceptable = last is not None and reports.score(last) <= DRAW_ACCEPTED_AT
        if acceptable:
            self.console.send("offer draw")

    def _ponder(self) -> None:
        """Think about the reply that the last search expected, if the engine's turn has just ended."""
        if not (self._played and self._expected and self._steps == self._played_until):
            return
        if self.session.searching or not (self._may_ponder and self._game.is_between_turns()):
            return
        if self._clock.node_rate is not None:  # The GUI would charge the engine for the nodes or the CPU time.
            return
        self._guess = Guess(self._expected[0], self._steps, self._clock.own)
        if expected := self._guess.position_after(self._board):
            self._start(Task.PONDER, expected, self._clock.limit(expected))

    # Advice

    def _analyse(self) -> None:
        if self._analysing and not (self.session.searching or self._position_refused):
            self._start(Task.ANALYSIS, self._board, Limit())

    def _show_status(self, _: str) -> None:
        if self._analysing:
            self.console.send(reports.status(self._game, self.session.progress()))

    def _hint(self, _: str) -> None:
        if self._task is Task.PONDER and self._guess and (turn := self._guess.still_to_come(self._board)):
            self._send_hint(turn)
        elif self._task is Task.ANALYSIS and self._latest:
            self._send_hint(self._latest.turn)
        elif self._board.legal_moves:
            self.session.abandon()
            self._start(Task.HINT, self._board, Limit(time=HINT_SECONDS))

    def _show_book(self, _: str) -> None:
        moves = {} if self._position_refused else self.session.book_moves(self._board)
        self.console.send(*reports.book(self._game, moves))

    def _send_hint(self, turn: Turn) -> None:
        self.console.send(f"Hint: {self._game.write_move(turn)}")

    # Searching

    def _start(self, task: Task, board: Board, limit: Limit) -> None:
        self._last_task, self._latest = task, None
        safe = None if task is Task.ANALYSIS else self._game.safe_moves(board)
        steps = exclusions.without(self._excluded, self._game, safe)
        if steps == [] and task is Task.ANALYSIS:  # It waits for an `include`, but a move must be made regardless.
            return
        self.session.start(
            board,
            limit,
            self._on_line,
            self._on_done,
            root_moves=steps or safe,
            ponder=task is Task.PONDER,
            analysis=task is Task.ANALYSIS,
            node_rate=None if task is Task.HINT else self._clock.node_rate,
        )

    def _on_line(self, line: Line) -> None:
        if not line.pv:
            return
        if line.multipv == 1:
            self._latest = line
        if self._task is Task.ANALYSIS or (self._task is Task.MOVE and self._posting):
            self.console.send(reports.thinking(self._game, line))

    def _on_done(self, line: Line) -> None:
        if line.move and self._last_task is Task.MOVE:
            self._play(line)
        elif line.move and self._last_task is Task.HINT:
            self._send_hint(line.turn)
            self._analyse()
