"""Driving an engine over CECP."""

import itertools
import math
import re
import time
from collections.abc import Sequence

from tenfold import Board, InvalidMoveError, Move, TenfoldError
from tenfold.arena.clock import Clock
from tenfold.arena.driver import START_SECONDS, Answer, Driver, Option, Thought, is_on
from tenfold.arena.games import Work
from tenfold.arena.process import Fault, Process
from tenfold.arena.settings import Player
from tenfold.board import game_of, move_of
from tenfold.pgn.dialect import Dialect, shift_ranks
from tenfold.protocol.castling import cecp_words
from tenfold.support.errors import quoted

FEATURE_SECONDS = 10.0  # An engine that announces nothing for so long speaks the first version of the protocol.
AMPLE_SECONDS = 3600  # The time for a move that only depth limits.
TIMED = 3  # Centiseconds. A shorter search says nothing of speed.

_FEATURE = re.compile(r'(\w+)=(?:"([^"]*)"|(\S*))')
_OPTION = re.compile(r"(.+?) -(\w+) ?(.*)")
_SPIN = re.compile(r"-?[0-9]+ (-?[0-9]+) (-?[0-9]+)")
_MOVE = re.compile(r"(?:move|[0-9]+\.? *\.\.\.)\s+(\S+).*")
_THINKING = re.compile(r"([0-9]{1,9})\S?\s+([-+]?[0-9]{1,9})\s+([0-9]{1,12})\s+([0-9]{1,18})\b")
_SETUP = re.compile(r"setup\s+(?:\(.*\)\s+)?(?:[0-9]+x[0-9]+\S*\s+)?(\S+/.*)")
_REFUSAL = re.compile(r"(tellusererror )?illegal (move|position)", re.IGNORECASE)
_NO_SUCH_GAME = re.compile(r"Error.*\bvariant\b")
_RESULT = re.compile(r"(1-0|0-1|1/2-1/2)(\s|$)")

_ACCEPTED = set(
    "done myname variants option ping setboard usermove time memory smp nps colors sigint sigterm reuse".split()
)
_NAMES = {"chess": ["normal"], "falcon": ["schulz", "10x10+0_falcon", "falcon"]}
_COMMANDS = {"memory": "Hash", "smp": "Threads"}  # Features that stand for UCI's options.


class CecpDriver(Driver):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._features: dict[str, str] = {}
        self._pings = itertools.count(1)
        self._rank_shift = 0
        self._known = 0  # How many of the game's moves the engine has seen.
        self._start = Board()
        self._used = False  # Whether this process has been given a game.

    def handshake(self) -> None:
        self._process.send("xboard")
        self._read_features()
        if self.player.nodes and not self._has("nps"):
            raise TenfoldError(f"{self.player.name} cannot be limited by nodes over CECP: give it tc, st or depth")
        if self.player.nodes and (self.player.control or self.player.move_time):
            raise TenfoldError(f"over CECP, {self.player.name} can be limited by nodes or by time, not both")
        self._process.send(*(self._option_command(option, value) for option, value in self._wanted_options()))

    def new_game(self, start: Board) -> None:
        if self._used and self._features.get("reuse") == "0":
            self._restart()
        name, self._used = self._name_of(start.variant), True
        self._start, self._rank_shift, self._known = start.copy(), int(start.ranks == 10), 0
        self._process.send("force", "new", *([] if name == "normal" else [f"variant {name}"]), "force", "easy", "post")
        said = self._settle()
        if error := next(filter(_NO_SUCH_GAME.match, said), None):
            raise self._unknown_game(start.variant, f": it answers {quoted(error)}")
        if arrays := [setup[1] for line in said if (setup := _SETUP.fullmatch(line))]:
            self._check_array(start, arrays[-1])
        elif name == "falcon" and start.variant not in self.player.variant_names:
            raise self._unknown_game(start.variant, ": it means Falcon Chess, on ten files and eight ranks")
        self._process.send(*self._position_commands(start), *self._limit_commands())
        self._synchronise(START_SECONDS)

    def think(self, moves: Sequence[str], own: Clock, other: Clock, turn: bool) -> Answer:
        cue = self._catch_up(moves)
        seconds = own.left if own.left is not None else 1 if self.player.nodes else AMPLE_SECONDS
        clocks = [f"time {_centiseconds(seconds)}", f"otim {_centiseconds(other.left or seconds)}"]
        started = time.perf_counter()
        self._process.send(*(clocks if self._features.get("time") != "0" else []), cue)
        text, thought = self._read_move(own.timeout, turn)
        return Answer(text, max(0.0, self._process.heard_at - started), thought)

    def play(self, board: Board, text: str) -> str:
        try:
            return super().play(board, shift_ranks(text.removesuffix("="), self._rank_shift))
        except InvalidMoveError:  # O-O, or other SAN
            step = Dialect(first_rank=1 - self._rank_shift, xboard=False, caseless=False).read(game_of(board), text)
            return super().play(board, move_of(game_of(board).variant, step).uci())

    def _catch_up(self, moves: Sequence[str]) -> str:
        """Tell the engine all that does not start it thinking, and return the command that does."""
        if game_of(self._start).variant.shuffled:
            castlings = cecp_words(self._start, [Move.from_uci(move) for move in moves])
            moves = [castling or move for castling, move in zip(castlings, moves, strict=True)]
        news = [self._move_command(move) for move in moves[self._known :]]
        playing, self._known = self._known > 0, len(moves) + 1
        # An engine that claims a result which the rules do not give has stopped playing, until it is told to go.
        if playing and not any(map(_RESULT.match, self._synchronise(self.player.timeout))) and news:
            self._process.send(*news[:-1])
            return news[-1]
        self._process.send("force", *news)
        self._synchronise(self.player.timeout)
        return "go"

    def _read_move(self, seconds: float, turn: bool) -> tuple[str | None, Thought]:
        thought, lines = Thought(), self._process.lines(seconds, "move")
        while not (move := _MOVE.fullmatch(line := next(lines))):
            _check_refusal(line)
            if line.startswith(("resign", "0-1" if turn else "1-0")):
                return None, thought
            if _RESULT.match(line) and self._has("ping"):  # Without pings, it may be left from an earlier game.
                raise Fault("false claim", quoted(line))
            if numbers := _THINKING.match(line):
                depth, score, centiseconds, nodes = map(int, numbers.groups())
                thought = Thought(score, depth, Work(nodes, centiseconds / 100) if centiseconds >= TIMED else Work())
        return move[1], thought

    def _synchronise(self, seconds: float) -> list[str]:
        if not self._has("ping"):
            return []
        number = next(self._pings)
        self._process.send(f"ping {number}")
        said = list(iter(self._process.lines(seconds, "pong").__next__, f"pong {number}"))
        for line in said:
            _check_refusal(line)
        return said

    # The handshake

    def _restart(self) -> None:
        self.close()
        self._process, self._features = Process(self.player), {}
        self.handshake()

    def _has(self, feature: str) -> bool:
        return self._features.get(feature) == "1"

    def _read_features(self) -> None:
        self._features.pop("done", None)
        self._process.send("protover 2")
        try:
            self._read_features_until(("0", "1"), FEATURE_SECONDS)
        except Fault as fault:
            if fault.reason != "hang":
                raise
        else:
            self._read_features_until(("1",), START_SECONDS)

    def _read_features_until(self, done: tuple[str, ...], seconds: float) -> None:
        lines = self._process.lines(seconds, "'feature done=1'")
        while self._features.get("done") not in done:
            for name, text, word in _FEATURE.findall(next(lines).partition("feature ")[2]):
                self._note_feature(name, text or word)

    def _note_feature(self, name: str, value: str) -> None:
        self._process.send(f"{'accepted' if name in _ACCEPTED or value == '0' else 'rejected'} {name}")
        self._features[name] = value
        if name in _COMMANDS and value == "1":
            self._options[_COMMANDS[name].lower()] = Option(_COMMANDS[name], name, bounds=(1, 1 << 30))
        elif name == "option" and (parts := _OPTION.fullmatch(value)):
            title, kind, rest = parts.groups()
            bounds = _SPIN.fullmatch(rest) if kind in ("spin", "slider") else None
            choices = [choice.strip().lstrip("*") for choice in rest.split("///")] if kind == "combo" else []
            self._options[title.lower()] = Option(title, kind, bounds and (int(bounds[1]), int(bounds[2])), choices)

    def _option_command(self, option: Option, value: str) -> str:
        match option.kind:
            case "memory":
                return f"memory {value}"
            case "smp":
                return f"cores {value}"
            case "button" | "save" | "reset":
                return f"option {option.name}"
            case "check":
                return f"option {option.name}={int(is_on(value))}"
        return f"option {option.name}={value}"

    def _offered_names(self, variant: str) -> list[str]:
        given = self.player.variant_names.get(variant)
        names = [given] if given else [*_NAMES.get(variant, []), variant]
        if "variants" not in self._features:  # The protocol then takes it to play them all.
            return names
        return [name for name in names if name in re.split(r"\s*,\s*", self._features["variants"])]

    def _name_of(self, variant: str) -> str:
        if not self._offered_names(variant) and self._may_have_more_games:
            self._read_features()
        if names := self._offered_names(variant):
            return names[0]
        raise self._unknown_game(variant)

    # Setting up a game

    def _move_command(self, move: str) -> str:
        return ("usermove " if self._has("usermove") else "") + shift_ranks(move, -self._rank_shift)

    def _position_commands(self, start: Board) -> list[str]:
        usual = Board(start.variant)
        if start.fen() == usual.fen() and not game_of(start).variant.shuffled:
            return []
        if self._has("setboard"):
            return [f"setboard {start.fen()}"]
        # `edit` keeps the side to move, so Black gets the move by way of any move of White's.
        waiting = [] if start.turn else [self._move_command(usual.legal_moves[0].uci())]
        men = [(symbol, shift_ranks(square, -self._rank_shift)) for square, symbol in start.piece_map().items()]
        white = [symbol + square for symbol, square in men if symbol.isupper()]
        black = [symbol.upper() + square for symbol, square in men if symbol.islower()]
        return [*waiting, "edit", "#", *white, "c", *black, "."]

    def _limit_commands(self) -> list[str]:
        player = self.player
        depth = [f"sd {player.depth}"] if player.depth else []
        if control := player.control:
            minutes, seconds = divmod(math.ceil(control.seconds), 60)
            return [f"level {control.moves} {minutes}:{seconds:02} {control.increment:g}", *depth]
        if player.nodes:
            return ["st 1", f"nps {player.nodes}", *depth]
        return [f"st {player.move_time or AMPLE_SECONDS:g}", *depth]


def _centiseconds(seconds: float) -> int:
    return max(1, int(seconds * 100))


def _check_refusal(line: str) -> None:
    if _REFUSAL.match(line):
        raise Fault("refusal", quoted(line))
