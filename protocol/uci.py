"""UCI, with Fairy-Stockfish's extensions for variants."""

import threading
from collections.abc import Mapping
from functools import partial

from tenfold import Board, Line, TenfoldError, __version__, variants
from tenfold.protocol.arguments import CommandError, whole_number
from tenfold.protocol.console import Command, Console, shorten
from tenfold.protocol.options import OPTIONS, PONDER, find_option
from tenfold.protocol.translator import Handler, Translator
from tenfold.protocol.turns import turn_text, turns_in, words_of
from tenfold.protocol.uci_choices import Choices
from tenfold.protocol.uci_go import read_go

_SIGNALS = {"stop", "ponderhit"}
_NEED_IDLE = {"go", "setoption", "ucinewgame"}


def _games_option() -> str:
    return "option name UCI_Variant type combo default chess " + " ".join(f"var {name}" for name in variants())


class Uci(Translator):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._endless = False
        self._pondering = False
        self._counting = False
        self._root_fen: str | None = None  # As the last `position` gave it; None for the start position.
        self._moves: list[str] = []  # Likewise.

    def commands(self) -> Mapping[str, Handler]:
        return {
            "uci": self._identify,
            "isready": self._answer_ready,
            "setoption": self._set_option,
            "ucinewgame": lambda _: self.session.new_game(),
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self.session.stop(),
            "ponderhit": self._ponderhit,
            "d": self._display,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def notify(self, text: str) -> None:
        self.console.send(f"info string {text}")

    def refuse(self, command: Command, cause: str) -> None:
        self.notify(f"Error ({shorten(cause)}): {shorten(command)}")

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

    def _identify(self, _: str) -> None:
        self.console.send(
            f"id name Tenfold {__version__}",
            "id author the Tenfold authors",
            *(f"option name {option.name} type {option.uci}" for option in (*OPTIONS, PONDER)),
            _games_option(),
            "uciok",
        )
        self.session.prepare()

    def _answer_ready(self, _: str) -> None:
        if not (self._counting or self.session.searching):
            self.session.wait_ready(unless={"stop", "quit"})
        self.console.send("readyok")

    def _set_option(self, text: str) -> None:
        if not text.startswith("name "):
            raise CommandError("expected 'name NAME value VALUE'")
        name, _, value = f"{text.removeprefix('name ')} ".partition(" value ")
        name, value = name.strip(), value.strip()
        if name.lower() == "uci_variant":
            self.session.board, self._root_fen, self._moves = Board(value), None, []
            self.session.prepare()
        elif name.lower() == "ponder":
            PONDER.read(value)
        else:
            games = _games_option()
            self.session.set_option(find_option(name), value)
            if _games_option() != games:
                self.console.send(_games_option())

    def _set_position(self, text: str) -> None:
        root, _, tail = f"{text} ".partition(" moves ")
        kind, _, fields = root.strip().partition(" ")
        if (kind, bool(fields)) not in (("startpos", False), ("fen", True)):
            raise CommandError("expected 'startpos' or 'fen FEN', then 'moves'")
        fen, moves = fields or None, tail.split()

        # A GUI sends the whole game before every move. Replaying it all would cost time on the clock.
        if fen == self._root_fen:
            board, played = self.session.board.copy(), self._moves
        else:
            board, played = Board(self.session.board.variant, fen), []
        shared = 0
        while shared < min(len(played), len(moves)) and played[shared] == moves[shared]:
            shared += 1
        for _step in range(sum(move.count(",") + 1 for move in played[shared:])):
            board.pop()
        for move in moves[shared:]:
            board.push_uci(move)
        self.session.board, self._root_fen, self._moves = board, fen, moves

    def _display(self, _: str) -> None:
        board = self.session.board
        self.console.send(*str(board).splitlines(), "", f"Fen: {board.fen()}")

    def _go(self, text: str) -> None:
        first, _, rest = text.partition(" ")
        if first == "perft":
            self._start_perft(whole_number("perft", rest, least=1))
            return
        go = read_go(self.session.board, text)
        choices = go.choices
        on_line, on_done = partial(self._send_line, choices), partial(self._send_move, choices)
        self.session.start(choices.start, go.limit, on_line, on_done, root_moves=choices.first_steps, ponder=go.ponder)
        self._endless, self._pondering = go.endless, go.ponder

    def _ponderhit(self, _: str) -> None:
        if self._pondering:
            self._pondering = False
            self.session.ponderhit()

    def _send_line(self, choices: Choices, line: Line) -> None:
        if not line.pv:
            return
        score = f"cp {line.score}" if line.mate is None else f"mate {line.mate}"
        speed = round(line.nodes / max(line.time, 0.001))
        self.console.send(
            f"info depth {line.depth} seldepth {line.seldepth} multipv {line.multipv} score {score} nodes {line.nodes}"
            f" nps {speed} hashfull {line.hashfull} time {round(line.time * 1000)}"
            f" pv {' '.join(map(turn_text, words_of(choices.board, choices.fitted(line))))}"
        )

    def _send_move(self, choices: Choices, line: Line) -> None:
        if line.pv:
            turns, begun = turns_in(choices.board, choices.fitted(line))
            self.console.send("bestmove " + " ponder ".join(map(turn_text, turns[:2] or [begun])))
        else:
            self.console.send(f"info depth 0 score {'cp 0' if line.mate is None else 'mate 0'}", "bestmove (none)")

    def _start_perft(self, depth: int) -> None:
        """Count on a thread of its own, so that `isready` and `quit` are still heard."""
        self._counting = True
        arguments = (self.session.board.copy(), depth, self.session.threads)
        threading.Thread(target=self._count, args=arguments, name="perft", daemon=True).start()

    def _count(self, board: Board, depth: int, threads: int) -> None:
        try:
            from tenfold.perft.count import divide

            counts = divide(board._game, depth, threads=threads)
            lines = [f"{move}: {count}" for move, count in counts.items()]
            self.console.post(partial(self.console.send, *lines, "", f"Nodes searched: {sum(counts.values())}"))
        except TenfoldError as error:
            self.console.post(partial(self.refuse, Command("go", f"perft {depth}"), str(error)))
        finally:
            self.console.post(self._end_perft)

    def _end_perft(self) -> None:
        self._counting = False
