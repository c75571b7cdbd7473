"""Argument types and notices, for any subcommand."""

import argparse
import functools
import math
import sys
from collections.abc import Callable

from tenfold.movegen.variants import catalog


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


def named_games(words: list[str], complaint: str = "name a variant") -> list[str]:
    """The games that some words name, which may be joined by commas, or be `all`."""
    names = [name for word in words for name in word.lower().split(",") if name]
    if not names:
        raise argparse.ArgumentError(None, complaint)
    return catalog.names() if "all" in names else list(dict.fromkeys(catalog.find(name).name for name in names))


def notify(text: str) -> None:
    """Tell the user something that is no part of the command's output."""
    print(text, file=sys.stderr)


notify_once = functools.cache(notify)  # for the notice of a compile, which each part of each game would repeat
