"""The numeric settings that both protocols offer."""

from dataclasses import dataclass

from tenfold.protocol.arguments import CommandError, whole_number
from tenfold.search.limits import MAX_HASH_MB, MAX_MULTIPV, MAX_SKILL, MAX_THREADS


@dataclass(frozen=True)
class Option:
    """A whole-number setting, with its range."""

    name: str
    default: int
    least: int
    most: int

    def read(self, text: str) -> int:
        """Return the value that `text` gives. Raises `CommandError` if it is no number in range."""
        value = whole_number(self.name, text)
        if not self.least <= value <= self.most:
            raise CommandError(f"{self.name} must be from {self.least} to {self.most}, not {text}")
        return value


HASH = Option("Hash", 64, 1, MAX_HASH_MB)  # Megabytes.
THREADS = Option("Threads", 1, 1, MAX_THREADS)
MULTIPV = Option("MultiPV", 1, 1, MAX_MULTIPV)
MOVE_OVERHEAD = Option("Move Overhead", 20, 0, 5000)  # Milliseconds.
SKILL_LEVEL = Option("Skill Level", MAX_SKILL, 0, MAX_SKILL)

OPTIONS = (HASH, THREADS, MULTIPV, MOVE_OVERHEAD, SKILL_LEVEL)


def find_option(name: str) -> Option:
    """Return the option called `name`, in any letter case. Raises `CommandError` if there is none."""
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option
    raise CommandError(f"unknown option '{name}'")
