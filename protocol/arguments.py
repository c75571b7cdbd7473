"""Reading the numbers in a command."""

import re

from tenfold import TenfoldError

HUGE = 10**12  # Larger numbers are read as this: more milliseconds or nodes than any search will see.

_DECIMAL = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


class CommandError(TenfoldError):
    """A command that is malformed, or that cannot be obeyed now."""


def is_number(text: str) -> bool:
    return bool(_DECIMAL.fullmatch(text))


def whole_number(name: str, text: str, least: int = -HUGE) -> int:
    """Read an integer no less than `least`. Raises `CommandError`, naming `name`, for anything else."""
    if not (is_number(text) and decimal(name, text) % 1 == 0):
        raise CommandError(f"{name} needs a whole number, not '{text}'")
    return int(decimal(name, text, least))


def decimal(name: str, text: str, least: float = -HUGE) -> float:
    """Read a number that may have a fraction, as `whole_number` does."""
    if not is_number(text):
        raise CommandError(f"{name} needs a number, not '{text}'")
    value = max(-HUGE, min(float(text), HUGE))
    if value < least:
        raise CommandError(f"{name} must be at least {least}, not {text}")
    return value
