"""Reading the KEY=VALUE words that describe engines and adjudication on the command line."""

import dataclasses
import math
import re
from collections.abc import Sequence
from pathlib import Path

from tenfold import Board, TenfoldError
from tenfold.arena import launch
from tenfold.arena.settings import Control, Draw, Player, Resign
from tenfold.support.errors import quoted

MOVE_TIME_MARGIN = 0.25  # Seconds. Told a time for the move, engines use all of it.
MAX_SECONDS = 1_000_000
MAX_ENGINES = 32

_LIMITS = ("tc", "st", "nodes", "depth")
_KEYS = ("cmd", "name", "proto", "dir", *_LIMITS, "margin", "timeout")
_PROTOCOLS = {"uci": "uci", "cecp": "cecp", "xboard": "cecp"}
_NUMBER = r"[0-9]*\.?[0-9]+"
_CONTROL = re.compile(rf"(?:([0-9]+)/)?(?:([0-9]+):)?({_NUMBER})(?:\+({_NUMBER}))?")


def read_players(engines: Sequence[Sequence[str]], each: Sequence[str]) -> list[Player]:
    """The players of `--engine` and `--each`. An engine with a limit of its own takes none from `--each`."""
    if not 2 <= len(engines) <= MAX_ENGINES:
        raise TenfoldError(
            f"a match needs --engine twice, and a tournament up to {MAX_ENGINES} times, not {len(engines)}"
        )
    shared, players = _terms(each), []
    for own in map(_terms, engines):
        overridden = _LIMITS if own.keys() & _LIMITS else ()
        players.append(_player({key: value for key, value in shared.items() if key not in overridden} | own))
    if len({player.name for player in players}) < len(players):
        return [dataclasses.replace(player, name=f"{player.name} {index}") for index, player in enumerate(players, 1)]
    return players


def read_rule[Rule: (Resign, Draw)](kind: type[Rule], words: Sequence[str]) -> Rule | None:
    """The rule of `--resign` or `--draw`, or None for `off`."""
    if [word.lower() for word in words] == ["off"]:
        return None
    terms, keys = _terms(words), [field.name for field in dataclasses.fields(kind)]
    if unknown := terms.keys() - keys:
        raise TenfoldError(f"--{kind.__name__.lower()} takes {', '.join(keys)} or off, not {quoted(min(unknown))}")
    return kind(**{key: _count(key, value, least=int(key == "moves")) for key, value in terms.items()})


def _terms(words: Sequence[str]) -> dict[str, str]:
    terms = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or re.search(r"[\r\n\0]", word):
            raise TenfoldError(f"expected KEY=VALUE on one line, not {quoted(word)}")
        kind, dot, name = key.partition(".")
        terms[kind.lower() + dot + name] = value
    return terms


def _prefixed(terms: dict[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): value for key, value in terms.items() if key.startswith(prefix)}


def _player(terms: dict[str, str]) -> Player:
    for key in terms:
        if key not in _KEYS and not key.startswith(("option.", "variant.")):
            raise TenfoldError(f"an engine takes {', '.join(_KEYS)}, option.NAME and variant.NAME, not {quoted(key)}")
    command = _command(terms.get("cmd", ""), terms.get("dir"))
    name = terms.get("name") or Path(command[0]).name
    if (protocol := _PROTOCOLS.get(terms.get("proto", "uci").lower())) is None:
        raise TenfoldError(f"proto must be uci, cecp or xboard, not {quoted(terms['proto'])}")
    if not terms.keys() & _LIMITS:
        raise TenfoldError(f"{name} needs a limit: tc=3+0.03, st=SECONDS, nodes=N or depth=N")
    if {"tc", "st"} <= terms.keys():
        raise TenfoldError(f"{name} can have tc or st, not both")
    return Player(
        name=name,
        command=command,
        protocol=protocol,
        directory=terms.get("dir"),
        options=_prefixed(terms, "option."),
        variant_names={Board(ours).variant: its for ours, its in _prefixed(terms, "variant.").items()},
        control=_control(terms["tc"]) if "tc" in terms else None,
        move_time=_seconds("st", terms["st"]) if "st" in terms else None,
        nodes=_count("nodes", terms["nodes"]) if "nodes" in terms else None,
        depth=_count("depth", terms["depth"]) if "depth" in terms else None,
        margin=_seconds("margin", terms.get("margin", str(MOVE_TIME_MARGIN * ("st" in terms))), least=0),
        timeout=_seconds("timeout", terms.get("timeout", str(Player.timeout))),
    )


def _command(text: str, directory: str | None) -> list[str]:
    try:
        words = launch.split(text, directory)
    except ValueError as error:
        raise TenfoldError(f"cannot split cmd={quoted(text)} into words: {error}") from None
    if not words:
        raise TenfoldError("each engine needs cmd=COMMAND")
    return words


def _control(text: str) -> Control:
    if parts := _CONTROL.fullmatch(text):
        moves, minutes, seconds, increment = parts.groups("0")
        control = Control(60 * float(minutes) + float(seconds), float(increment), int(moves))
        if 0 < control.seconds <= MAX_SECONDS and control.increment <= MAX_SECONDS:
            return control
    raise TenfoldError(f"tc must be [MOVES/]SECONDS[+INCREMENT], such as 3+0.03 or 40/60, not {quoted(text)}")


def _count(key: str, text: str, least: int = 1) -> int:
    if not re.fullmatch("[0-9]{1,18}", text) or int(text) < least:
        raise TenfoldError(f"{key} must be a whole number of at least {least}, not {quoted(text)}")
    return int(text)


def _seconds(key: str, text: str, least: float = 0.001) -> float:
    seconds = float(text) if re.fullmatch(_NUMBER, text) else math.nan
    if not least <= seconds <= MAX_SECONDS:
        raise TenfoldError(f"{key} must be from {least} to {MAX_SECONDS} seconds, not {quoted(text)}")
    return seconds
