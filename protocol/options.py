"""The settings that both protocols offer."""

from dataclasses import dataclass

from tenfold.eval.files import SHIPPED
from tenfold.protocol.arguments import CommandError, whole_number
from tenfold.search.limits import MAX_HASH_MB, MAX_MULTIPV, MAX_SKILL, MAX_THREADS


@dataclass(frozen=True)
class Spin:
    """A whole number, with its range."""

    name: str
    default: int
    least: int
    most: int

    @property
    def uci(self) -> str:
        return f"spin default {self.default} min {self.least} max {self.most}"

    @property
    def cecp(self) -> str:
        return f"spin {self.default} {self.least} {self.most}"

    def read(self, text: str) -> int:
        """Return the value that `text` gives. Raises `CommandError` if it is no number in range."""
        value = whole_number(self.name, text)
        if not self.least <= value <= self.most:
            raise CommandError(f"{self.name} must be from {self.least} to {self.most}, not {text}")
        return value


@dataclass(frozen=True)
class Check:
    name: str
    default: bool

    @property
    def uci(self) -> str:
        return f"check default {str(self.default).lower()}"

    @property
    def cecp(self) -> str:
        return f"check {self.default:d}"

    def read(self, text: str) -> bool:
        if text.lower() not in ("true", "false", "1", "0"):
            raise CommandError(f"{self.name} must be true or false, not '{text}'")
        return text.lower() in ("true", "1")


@dataclass(frozen=True)
class Text:
    name: str
    default: str

    @property
    def uci(self) -> str:
        return f"string default {self.default}"

    @property
    def cecp(self) -> str:
        return f"string {self.default}"

    def read(self, text: str) -> str:
        return self.default if text in ("", "<empty>") else text


Option = Spin | Check | Text

HASH = Spin("Hash", 64, 1, MAX_HASH_MB)  # Megabytes.
THREADS = Spin("Threads", 1, 1, MAX_THREADS)
MULTIPV = Spin("MultiPV", 1, 1, MAX_MULTIPV)
MOVE_OVERHEAD = Spin("Move Overhead", 20, 0, 5000)  # Milliseconds.
SKILL_LEVEL = Spin("Skill Level", MAX_SKILL, 0, MAX_SKILL)
WEIGHTS = Text("Weights", SHIPPED)
USE_NETWORK = Check("Use Network", True)
OWN_BOOK = Check("OwnBook", False)
BOOKS = Text("Books", SHIPPED)
VARIANT_PATH = Text("VariantPath", "<empty>")

OPTIONS: tuple[Option, ...] = (
    HASH,
    THREADS,
    MULTIPV,
    MOVE_OVERHEAD,
    SKILL_LEVEL,
    VARIANT_PATH,  # before the folders that may name its games, for a GUI that sets options in order
    WEIGHTS,
    USE_NETWORK,
    OWN_BOOK,
    BOOKS,
)
PONDER = Check("Ponder", False)  # UCI's alone. It only tells the engine that `go ponder` may come.


def find_option(name: str) -> Option:
    """Return the option called `name`, in any letter case. Raises `CommandError` if there is none."""
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option
    raise CommandError(f"unknown option '{name}'")
