"""UCI, with Fairy-Stockfish's extensions for variants."""

import itertools
import re
import threading
from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from tenfold import Board, Line, Move, TenfoldError, __version__
from tenfold.board import game_of
from tenfold.movegen.variants import catalog
from tenfold.protocol.arguments import CommandError, whole_number
from tenfold.protocol.castling import as_king_takes_rook
from tenfold.protocol.console import Command, Console, shorten
from tenfold.protocol.options import OPTIONS, Check, find_option, spelling
from tenfold.protocol.translator import Handler, Translator
from tenfold.protocol.turns import Turn, turn_text, turns_in, words_of
from tenfold.protocol.uci import wdl
from tenfold.protocol.uci.go import read_go
from tenfold.protocol.uci.position import Position
from tenfold.protocol.uci.searchmoves import Choices
lazy from tenfold.perft.count import divide

PONDER = Check("Ponder", False)  # It only tells the engine that `go ponder` may come.
SHOW_WDL = Check("UCI_ShowWDL", False)
ANALYSE_MODE = Check("UCI_AnalyseMode", False)
CHESS960 = Check("UCI_Chess960", False)  # A shuffled game writes castling so without it.
SWITCHES = {spelling(each.name): each for each in (PONDER, SHOW_WDL, ANALYSE_MODE, CHESS960)}  # UCI's alone.
NO_MOVE = "bestmove (none)"

_SIGNALS = {"stop", "ponderhit"}
_NEED_IDLE = {"go", "setoption", "ucinewgame"}


def _games_option() -> str:
    return "option name UCI_Variant type combo default chess " + " ".join(f"var {name}" for name in catalog.playable())


def _split_at(keyword: str, text: str) -> tuple[str, str]:
    """Return what is before and after the first `keyword`, but for one space after it."""
    before, *after = re.split(rf"(?<!\S){keyword}(?:\s|$)", text, maxsplit=1)
    return before, "".join(after)


class Uci(Translator):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._endless = False
        self._pondering = False
        self._counting = False
        self._switches = {option: option.default for option in SWITCHES.values()}
        self._position_refused = False  # If so, the board is not the GUI's, and no move may come from it.
        self._owes_no_move = False  # A `go` on a refused position is waiting for `stop` or `ponderhit`.

    @cached_property
    def _position(self) -> Position:
        return Position(self.session.board)

    def commands(self) -> Mapping[str, Handler]:
        return {
            "uci": self._identify,
            "isready": self._answer_ready,
            "setoption": self._set_option,
            "ucinewgame": lambda _: self.session.new_game(),
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self.wind_up(),
            "ponderhit": self._ponderhit,
            "d": self._display,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def notify(self, text: str) -> None:
        self.console.send(f"info string {text}")

    def refuse(self, command: Command, cause: str) -> None:
        self._report_error(command, cause)
        if command.word == "position":
            self._position_refused = True
        elif command.word == "go" and command.rest.partition(" ")[0] != "perft":
            self.console.send(NO_MOVE)

    def _report_error(self, command: Command, cause: str) -> None:
        self.notify(f"Error ({shorten(cause)}): {shorten(command)}")

    def recognise(self, command: Command) -> Command:
        return command.skip_to({*self.handlers, "quit"})

    def busy(self) -> bool:
        return self._counting or (self.session.searching and not (self._endless or self._pondering))

    def receive(self, command: Command) -> None:
        if command.word == "go" and not self.busy():
            self.wind_up()  # Waiting for an endless search would be waiting for ever.
        working = self._counting or self.session.searching
        if command.word in _SIGNALS:
            self.obey(command)
            if any(held.word == "go" for held in self.held):
                self.held.append(command)
        elif command.word != "isready" and (self.held or (working and command.word in _NEED_IDLE)):
            self.held.append(command)
        else:
            self.obey(command)

    def wind_up(self) -> None:
        self.session.stop()
        if self._owes_no_move:
            self._owes_no_move = False
            self.console.send(NO_MOVE)

    def _identify(self, _: str) -> None:
        self.console.send(
            f"id name Tenfold {__version__}",
            "id author the Tenfold authors",
            *(f"option name {option.name} type {option.uci}" for option in (*OPTIONS, *SWITCHES.values())),
            _games_option(),
            "uciok",
        )
        self.session.prepare()

    def _answer_ready(self, _: str) -> None:
        if not (self._counting or self.session.searching):
            self.session.wait_ready(unless={"stop", "quit"})
        self.console.send("readyok")

    def _set_option(self, text: str) -> None:
        name, value = _split_at("value", _split_at("name", text)[1])
        if not spelling(name):
            raise CommandError("expected 'name NAME value VALUE'")
        if spelling(name) == "uci_variant":
            self._set_up(Position(Board(value.strip())))
            self.session.prepare()
        elif switch := SWITCHES.get(spelling(name)):
            self._switches[switch] = switch.read(value)
        else:
            games = _games_option()
            self.session.set_option(find_option(name), value)
            if _games_option() != games:
                self.console.send(_games_option())

    def _set_position(self, text: str) -> None:
        self._set_up(self._position.followed_by(text))

    def _set_up(self, position: Position) -> None:
        self._position, self.session.board, self._position_refused = position, position.board, False

    def _display(self, _: str) -> None:
        board = self.session.board
        self.console.send(*str(board).splitlines(), "", f"Fen: {board.fen()}")

    def _go(self, text: str) -> None:
        first, _, rest = text.partition(" ")
        if first == "perft":
            self._start_perft(whole_number("perft", rest.partition(" ")[0], least=1))
            return
        go = read_go(text)
        self._endless, self._pondering = go.endless, go.ponder
        if self._position_refused:
            self._report_error(Command("go", text), "the last position was refused")
            self._owes_no_move = True
            self._answer_if_due()
            return
        choices = Choices(self.session.board, go.searchmoves)
        if faults := go.faults + choices.faults:
            self._report_error(Command("go", text), "; ".join(faults))
        self.session.start(
            choices.start,
            go.limit,
            partial(self._send_line, choices),
            partial(self._send_move, choices),
            root_moves=choices.first_steps,
            ponder=go.ponder,
            analysis=self._switches[ANALYSE_MODE],
        )

    def _ponderhit(self, _: str) -> None:
        if self._pondering:
            self._pondering = False
            self.session.ponderhit()
            self._answer_if_due()

    def _answer_if_due(self) -> None:
        if self._owes_no_move and not (self._endless or self._pondering):
            self.wind_up()

    def _score(self, line: Line) -> str:
        score = f"score cp {line.score}" if line.mate is None else f"score mate {line.mate}"
        return score + (" wdl {} {} {}".format(*wdl.chances(line)) if self._switches[SHOW_WDL] else "")

    def _written(self, board: Board, turns: Sequence[Turn]) -> list[str]:
        moves = [move for turn in turns for move in turn]
        written = iter(as_king_takes_rook(board, moves) if self._switches[CHESS960] else moves)
        return [turn_text(tuple(itertools.islice(written, len(turn)))) for turn in turns]

    def _send_line(self, choices: Choices, line: Line) -> None:
        if not line.pv:
            return
        speed = round(line.nodes / max(line.time, 0.001))
        hits = f" tbhits {line.tbhits}" * bool(line.tbhits)
        self.console.send(
            f"info depth {line.depth} seldepth {line.seldepth} multipv {line.multipv} {self._score(line)}"
            f" nodes {line.nodes} nps {speed} hashfull {line.hashfull}{hits} time {round(line.time * 1000)}"
            f" pv {' '.join(self._written(choices.board, words_of(choices.board, choices.fitted(line))))}"
        )

    def _send_move(self, choices: Choices, line: Line) -> None:
        if line.pv:
            turns, begun = turns_in(choices.board, choices.fitted(line))
            self.console.send("bestmove " + " ponder ".join(self._written(choices.board, turns[:2] or [begun])))
        else:
            self.console.send(f"info depth 0 {self._score(line)}", NO_MOVE)

    def _start_perft(self, depth: int) -> None:
        """Count on a thread of its own, so that `isready` and `quit` are still heard."""
        self._counting = True
        arguments = (self.session.board.copy(), depth, self.session.threads)
        threading.Thread(target=self._count, args=arguments, name="perft", daemon=True).start()

    def _count(self, board: Board, depth: int, threads: int) -> None:
        try:
            counts = divide(game_of(board), depth, threads=threads)
            lines = [f"{self._written(board, [(Move.from_uci(move),)])[0]}: {count}" for move, count in counts.items()]
            self.console.post(partial(self.console.send, *lines, "", f"Nodes searched: {sum(counts.values())}"))
        except TenfoldError as error:
            self.console.post(partial(self.refuse, Command("go", f"perft {depth}"), str(error)))
        finally:
            self.console.post(self._end_perft)

    def _end_perft(self) -> None:
        self._counting = False
