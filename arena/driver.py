"""What the referee asks of an engine, whatever its protocol."""

import re
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tenfold import Board, TenfoldError
from tenfold.arena.clock import Clock
from tenfold.arena.games import Work
from tenfold.arena.process import Fault, Process
from tenfold.arena.settings import Player
from tenfold.board import game_of
from tenfold.movegen.variants import catalog
from tenfold.support.errors import quoted

START_SECONDS = 60.0  # For each answer before a game.
PROMPT_SECONDS = 5.0  # An engine that takes longer to say that it is ready may only have tired of waiting.
SETTLE_SECONDS = 900.0


class Thought(NamedTuple):
    """An engine's last report on a search."""

    score: int | None = None
    depth: int | None = None
    work: Work = Work()


class Answer(NamedTuple):
    """A move as the engine wrote it, or None if it resigns, and the seconds that it took."""

    text: str | None
    seconds: float
    thought: Thought


@dataclass(frozen=True)
class Option:
    """An option that an engine offers."""

    name: str
    kind: str
    bounds: tuple[int, int] | None = None
    choices: Collection[str] = field(default_factory=tuple)


class Driver(ABC):
    """A running engine. Methods raise Fault for its misconduct, and TenfoldError for what it cannot be asked."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._process = Process(player)
        self._options: dict[str, Option] = {}  # by their names in lower case
        self._folder: tempfile.TemporaryDirectory[str] | None = None  # holds the games that it has been taught

    @abstractmethod
    def handshake(self) -> None:
        """Shake hands, and set the options."""

    @abstractmethod
    def new_game(self, start: Board) -> None:
        """Return when the engine is ready to play from this position at full strength."""

    @abstractmethod
    def think(self, moves: Sequence[str], own: Clock, other: Clock, turn: bool) -> Answer:
        """Ask for a move after the game's `moves`, which only grow. Only the search itself is timed."""

    @abstractmethod
    def _synchronise(self, seconds: float) -> list[str]:
        """Wait until the engine has obeyed all that it was sent, and return what it said meanwhile."""

    def play(self, board: Board, text: str) -> str:
        """Play the engine's move on the board, and return it in our notation. Raises TenfoldError."""
        board.push_uci(text)
        return ",".join(step.upper()[:2] + step[2:] if "@" in step else step for step in text.lower().split(","))

    def close(self) -> None:
        self._process.close()
        if self._folder:
            self._folder.cleanup()

    def _settle(self) -> list[str]:
        """Synchronise until that is quick. While Tenfold compiles, it answers after ten seconds, ready or not."""
        said: list[str] = []
        deadline = time.perf_counter() + SETTLE_SECONDS
        while (asked := time.perf_counter()) < deadline:
            said += self._synchronise(START_SECONDS)
            if time.perf_counter() - asked < PROMPT_SECONDS:
                return said
        raise Fault("hang", f"not ready in {SETTLE_SECONDS:g} s")

    def _variant_path_options(self) -> list[tuple[Option, str]]:
        """The settings that give it the user's own games, if it has a VariantPath and was given none."""
        option, games = self._options.get("variantpath"), catalog.definitions()
        if not (option and games) or "variantpath" in map(str.lower, self.player.options):
            return []
        try:
            self._folder = tempfile.TemporaryDirectory(prefix="tenfold-", ignore_cleanup_errors=True)
            paths = {Path(self._folder.name, f"{name}.ini"): source for name, source in games.items()}
            for path, source in paths.items():
                path.write_text(source, encoding="utf-8", errors="replace")
        except OSError as error:
            raise TenfoldError(f"cannot write your games to a temporary file for {self.player.name}: {error}") from None
        return [(option, str(path)) for path in paths]

    @property
    def _may_have_more_games(self) -> bool:
        """Whether an option may have given it more games since it listed them."""
        return bool(self.player.options or self._folder)

    def _wanted_options(self) -> list[tuple[Option, str]]:
        """The player's options, checked against those offered. One thread needs no option."""
        wanted = self._variant_path_options()
        for name, value in self.player.options.items():
            if option := self._options.get(name.lower()):
                if allowed := _mismatch(option, value):
                    raise TenfoldError(f"{option.name} of {self.player.name} must be {allowed}, not {quoted(value)}")
                wanted.append((option, value))
            elif (name.lower(), value) != ("threads", "1"):
                offered = ", ".join(option.name for option in self._options.values()) or "none"
                raise TenfoldError(f"{self.player.name} has no option {quoted(name)}; it has {offered}")
        return wanted

    def _unknown_game(self, variant: str, why: str = "") -> TenfoldError:
        advice = f"if it has another name for it, give variant.{variant}=NAME"
        return TenfoldError(f"{self.player.name} does not play {variant}{why}; {advice}")

    def _check_array(self, start: Board, fen: str) -> None:
        """Refuse an engine that means another game by the name, as the start position that it announces shows."""
        if _outline(fen) != _outline(game_of(start).variant.start_fen):
            raise self._unknown_game(start.variant, f": its game of that name starts from {fen.split()[0]}")


def _outline(fen: str) -> str:
    """Where a FEN has men, whatever their letters."""
    return re.sub(r"\+?[A-Za-z]~?", "x", re.split(r"[ \[]", fen)[0])


def _mismatch(option: Option, value: str) -> str | None:
    """What the option's value has to be, if this one is not."""
    if option.bounds and not (
        re.fullmatch("-?[0-9]{1,18}", value) and option.bounds[0] <= int(value) <= option.bounds[1]
    ):
        return "a whole number from {} to {}".format(*option.bounds)
    if option.kind == "check" and value.lower() not in ("true", "false", "1", "0"):
        return "true or false"
    if option.choices and value.lower() not in map(str.lower, option.choices):
        return f"one of {', '.join(option.choices)}"
    return None


def is_on(value: str) -> bool:
    return value.lower() in ("true", "1")
