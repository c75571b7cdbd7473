"""Driving an engine over UCI."""

import re
import time
from collections.abc import Sequence

from tenfold import Board
from tenfold.arena.clock import Clock
from tenfold.arena.driver import START_SECONDS, Answer, Driver, Option, Thought, is_on
from tenfold.arena.games import MATE, Work
from tenfold.arena.settings import Player
from tenfold.board import game_of

WARM_UP_SECONDS = 10.0

_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")
_BOUNDS = re.compile(r"\smin\s+(-?[0-9]+)\s+max\s+(-?[0-9]+)")
_ARRAY = re.compile(r"info string variant .* startpos (.+)")  # Fairy-Stockfish's answer to UCI_Variant
_NUMBER = re.compile(r"\s(depth|multipv|cp|mate|nodes|nps|time)\s+([-+]?[0-9]{1,18})\b")


class UciDriver(Driver):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._variant: str | None = None
        self._warm: set[str] = set()
        self._root = "startpos"

    def handshake(self) -> None:
        self._read_options()
        for option, value in self._wanted_options():
            text = str(is_on(value)).lower() if option.kind == "check" else value
            self._process.send(f"setoption name {option.name}" + ("" if option.kind == "button" else f" value {text}"))

    def new_game(self, start: Board) -> None:
        if start.variant != self._variant:
            self._choose_variant(start)
        if start.variant not in self._warm:
            self._process.send("position startpos")
            self._search("go depth 1", min(WARM_UP_SECONDS, self.player.timeout))
            self._warm.add(start.variant)
        fen = start.fen()
        self._root = "startpos" if fen == Board(start.variant).fen() else f"fen {fen}"
        self._process.send("ucinewgame")
        self._settle()

    def think(self, moves: Sequence[str], own: Clock, other: Clock, turn: bool) -> Answer:
        self._process.send(f"position {self._root}" + (f" moves {' '.join(moves)}" if moves else ""))
        if own.left is not None:
            self._synchronise(self.player.timeout)
        limits = self._clocks(own, other, turn) | {"nodes": self.player.nodes, "depth": self.player.depth}
        words = (f"{name} {value}" for name, value in limits.items() if value is not None)
        return self._search(f"go {' '.join(words)}", own.timeout)

    def _clocks(self, own: Clock, other: Clock, turn: bool) -> dict[str, int | None]:
        if self.player.control is None:
            return {"movetime": _milliseconds(own.left)}
        if other.left is None:
            other = own
        white, black = (own, other) if turn else (other, own)
        return {
            "wtime": _milliseconds(white.left),
            "btime": _milliseconds(black.left),
            "winc": _milliseconds(white.increment or None),
            "binc": _milliseconds(black.increment or None),
            "movestogo": own.moves_to_go,
        }

    def _search(self, command: str, seconds: float) -> Answer:
        said = []
        started = time.perf_counter()
        self._process.send(command)
        for line in self._process.lines(seconds, "move"):
            if line.startswith("bestmove"):
                break
            said.append(line)
        return Answer([*line.split(), ""][1], max(0.0, self._process.heard_at - started), _thought(said))

    def _synchronise(self, seconds: float) -> list[str]:
        self._process.send("isready")
        return list(iter(self._process.lines(seconds, "readyok").__next__, "readyok"))

    def _read_options(self) -> None:
        self._process.send("uci")
        for line in self._process.lines(min(START_SECONDS, 10 * self.player.timeout), "uciok"):
            if line == "uciok":
                return
            if parts := _OPTION.fullmatch(line):
                name, kind, rest = parts.groups()
                bounds = _BOUNDS.search(rest) if kind == "spin" else None
                choices = re.split(r"\s+var\s+", rest)[1:] if kind == "combo" else []
                self._options[name.lower()] = Option(name, kind, bounds and (int(bounds[1]), int(bounds[2])), choices)

    def _games(self) -> list[str]:
        return list(self._options["uci_variant"].choices) if "uci_variant" in self._options else ["chess"]

    def _choose_variant(self, start: Board) -> None:
        name = self.player.variant_names.get(start.variant, start.variant)
        if name not in self._games() and self._may_have_more_games:
            self._read_options()
        if "uci_chess960" in self._options:
            is_shuffled = game_of(start).variant.shuffled
            if all(option.name.lower() != "uci_chess960" for option, _ in self._wanted_options()):
                self._process.send(f"setoption name UCI_Chess960 value {str(is_shuffled).lower()}")
            name = "chess" if name == "fischerandom" and name not in self._games() else name
        if name not in self._games():
            raise self._unknown_game(start.variant)
        if "uci_variant" in self._options:
            self._process.send(f"setoption name UCI_Variant value {name}")
        for line in self._settle():
            if array := _ARRAY.fullmatch(line):
                self._check_array(start, array[1])
        self._variant = start.variant


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else max(1, round(seconds * 1000))


def _thought(said: list[str]) -> Thought:
    """The last exact score of the best line, and the last count of nodes."""
    work = None
    for line in reversed(said):
        if not line.startswith("info "):
            continue
        numbers = {name: int(value) for name, value in _NUMBER.findall(line.partition(" string ")[0])}
        work = work or _work(numbers)
        if numbers.get("multipv", 1) == 1 and numbers.keys() & {"cp", "mate"} and "bound " not in f"{line} ":
            mate = numbers.get("mate")
            score = numbers["cp"] if mate is None else mate + (MATE if mate > 0 else -MATE)
            return Thought(score, numbers.get("depth"), work or Work())
    return Thought(work=work or Work())


def _work(numbers: dict[str, int]) -> Work | None:
    if "nodes" in numbers and numbers.get("nps", 0) > 0:  # finer than whole milliseconds
        return Work(numbers["nodes"], numbers["nodes"] / numbers["nps"])
    return Work(numbers["nodes"], numbers["time"] / 1000) if {"nodes", "time"} <= numbers.keys() else None
