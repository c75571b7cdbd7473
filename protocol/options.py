"""The settings that both protocols offer."""

import os
from dataclasses import dataclass
from typing import Literal

from tenfold.eval.files import SHIPPED
from tenfold.protocol.arguments import CommandError, whole_number
from tenfold.search.limits import MAX_HASH_MB, MAX_MULTIPV, MAX_SKILL, MAX_THREADS

EMPTY = "<empty>"  # UCI's empty string.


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
        value = whole_number(self.name, text.strip())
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
        word = text.strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise CommandError(f"{self.name} must be true or false, not '{text}'")
        return word in ("true", "1")


@dataclass(frozen=True)
class Location:
    """A file, or a folder, which CECP calls a path."""

    name: str
    default: str
    kind: Literal["file", "path"]

    @property
    def uci(self) -> str:
        return f"string default {self.default or EMPTY}"

    @property
    def cecp(self) -> str:
        return f"{self.kind} {self.default}"

    def read(self, text: str) -> str:
        """Spaces at either end are padding, unless the name really has them."""
        if text.strip().lower() in ("", EMPTY):
            return self.default
        return text if os.path.lexists(text) else text.strip(" \t")


@dataclass(frozen=True)
class Button:
    name: str
    uci = cecp = "button"


Option = Spin | Check | Location | Button

HASH = Spin("Hash", 64, 1, MAX_HASH_MB)  # Megabytes.
THREADS = Spin("Threads", 1, 1, MAX_THREADS)
MULTIPV = Spin("MultiPV", 1, 1, MAX_MULTIPV)
MOVE_OVERHEAD = Spin("Move Overhead", 20, 0, 5000)  # Milliseconds.
SKILL_LEVEL = Spin("Skill Level", MAX_SKILL, 0, MAX_SKILL)
WEIGHTS = Location("Weights", SHIPPED, "path")
USE_NETWORK = Check("Use Network", True)
OWN_BOOK = Check("OwnBook", False)
BOOKS = Location("Books", SHIPPED, "path")
TABLEBASES = Location("Tablebases", "", "path")
VARIANT_PATH = Location("VariantPath", "", "file")
CLEAR_HASH = Button("Clear Hash")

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
    TABLEBASES,
    CLEAR_HASH,
)


def spelling(name: str) -> str:
    """Return what counts in an option's name, which is neither letter case nor spaces."""
    return "".join(name.lower().split())


def find_option(name: str) -> Option:
    """Return the option called `name`. Raises `CommandError` if there is none."""
    for option in OPTIONS:
        if spelling(option.name) == spelling(name):
            return option
    raise CommandError(f"unknown option '{' '.join(name.split())}'")
