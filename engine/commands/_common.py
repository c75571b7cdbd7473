"""Argument types and notices, for any subcommand."""

import argparse
import math
import sys
from collections.abc import Callable


def whole_number(least: int) -> Callable[[str], int]:
    """An argparse type for integers from `least` up."""

    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number of at least {least}, not {text!r}")
        return int(text)

    return parse


def seconds(text: str) -> float:
    """An argparse type for a length of time."""
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")


def notify(text: str) -> None:
    """Tell the user something that is no part of the command's output."""
    print(text, file=sys.stderr)
