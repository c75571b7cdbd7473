"""The results file, whose format docs/matches.md defines: a line of JSON for each thing that has happened."""

import contextlib
import json
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import filelock

from tenfold import TenfoldError
from tenfold.arena import launch, schema
from tenfold.arena.games import GameRecord, Opening, Played, Work, pair_of
from tenfold.arena.settings import Settings
from tenfold.arena.statistics import Sprt
from tenfold.support import disk

FORMAT, VERSION = "tenfold match", 1

_BEGINNING = json.dumps({"format": FORMAT})[:-1]


@dataclass
class Results:
    """A match so far. Openings are by the numbers of their pairs, and games by their own."""

    identity: str
    settings: Settings
    sprt: Sprt | None = None
    openings: dict[int, Opening] = field(default_factory=dict)
    games: dict[int, GameRecord] = field(default_factory=dict)

    def pairs(self, variant: str | None = None, *, forfeits: bool = True) -> list[list[float]]:
        """The first player's points in each pair that has a game to count."""
        pairs: dict[int, list[float]] = {}
        for game in self.games.values():
            pair = pair_of(game.number)
            if variant in (None, self.openings[pair].variant) and (forfeits or not game.forfeit):
                pairs.setdefault(pair, []).append(game.points)
        return list(pairs.values())


class Journal:
    """Results that are on disk before they count."""

    def __init__(self, path: Path, results: Results) -> None:
        self._path, self.results = path, results

    def set_sprt(self, sprt: Sprt | None) -> None:
        if sprt != self.results.sprt:
            self._append({"type": "sprt", "test": sprt and asdict(sprt)})
            self.results.sprt = sprt

    def add_opening(self, pair: int, opening: Opening) -> None:
        self._append({"type": "opening", "pair": pair, **vars(opening)})
        self.results.openings[pair] = opening

    def add_game(self, game: GameRecord) -> None:
        self._append({"type": "game", **{key: value for key, value in vars(game).items() if value is not None}})
        self.results.games[game.number] = game

    def _append(self, entry: dict[str, Any]) -> None:
        with _writing(self._path):
            disk.append_whole(self._path, json.dumps(entry, separators=(",", ":")).encode() + b"\n")


def read(path: Path) -> Results:
    """The results in a file, which a match may be writing. Raises TenfoldError."""
    if lines := _whole_lines(_contents(path)):
        return _parse(path, lines)
    raise TenfoldError(f"{path} holds no match")


@contextlib.contextmanager
def journal(path: Path, settings: Settings) -> Iterator[Journal]:
    """Begin or resume a match, and lock its file. Raises TenfoldError, and then leaves the file as it was."""
    with _locked(path):
        data = _contents(path) if path.exists() else b""
        header = {"format": FORMAT, "version": VERSION, "id": uuid.uuid4().hex[:12], "settings": asdict(settings)}
        lines = _whole_lines(data) or [json.dumps(header)]
        results = _parse(path, lines)
        settings = _as_recorded(settings, results.settings)
        if differences := "; ".join(_differences("", asdict(results.settings), asdict(settings))):
            raise TenfoldError(f"{path} holds a match with other settings ({differences}): name another --results")
        if (clean := "".join(f"{line}\n" for line in lines)).encode() != data:
            with _writing(path):
                disk.write_whole(path.resolve(), clean.encode())
        try:
            yield Journal(path, results)
        finally:
            if not data and not results.openings:  # Nothing was played, so nothing should bind the next attempt.
                path.unlink(missing_ok=True)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise TenfoldError(f"cannot write {path}: " + ("it is not a file" if path.exists() else "no such folder"))
    lock = filelock.FileLock(f"{path.resolve()}.lock")
    with _writing(path):
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise TenfoldError(f"another match is writing {path}") from None
    try:
        yield
    finally:
        lock.release()


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise TenfoldError(f"cannot read {path}: {error.strerror}") from None


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TenfoldError(f"cannot write {path}: {error.strerror}") from None


def _whole_lines(data: bytes) -> list[str]:
    """The lines, without a last one that a killed run did not finish."""
    text = disk.decode(data).removeprefix("\ufeff").rstrip("\0\x1a")
    lines = [line.decode().strip() for line in text.rstrip().encode().splitlines()]
    if lines and (len(lines) > 1 or _BEGINNING.startswith(lines[0][: len(_BEGINNING)])):
        try:
            json.loads(lines[-1])
        except ValueError, RecursionError:
            if not text.endswith("\n"):
                lines.pop()
    return lines


def _parse(path: Path, lines: list[str]) -> Results:
    (number, first), *entries = [(number, line) for number, line in enumerate(lines, 1) if line] or [(1, "")]
    header = _header(path, first)
    try:
        schema.check(schema.HEADER, header)
        results = Results(header["id"], Settings.from_json(header["settings"]))
        for number, line in entries:  # noqa: B007 (the error names it)
            _enter(results, json.loads(line))
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise TenfoldError(f"line {number} of {path} is damaged: {error}") from None
    return results


def _header(path: Path, line: str) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except ValueError, RecursionError:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise TenfoldError(f"{path} is not a results file of 'tenfold match'")
    if (version := header.get("version")) != VERSION:
        advice = "it needs a later Tenfold" if isinstance(version, int) and version > VERSION else "it is damaged"
        raise TenfoldError(f"{path} gives its format's version as {json.dumps(version)}: {advice}")
    return header


def _enter(results: Results, entry: dict[str, Any]) -> None:
    schema.check(schema.ENTRY, entry)
    match entry.pop("type"):
        case "sprt":
            results.sprt = entry["test"] and Sprt(**entry["test"])
        case "opening":
            if entry["variant"] not in results.settings.variants:
                raise ValueError("the opening is for none of the match's variants")
            results.openings.setdefault(entry.pop("pair"), Opening(**entry))
        case "game":
            entry["work"] = [Work(*each) for each in entry["work"]]
            entry["moves"] = [Played(*each) for each in entry["moves"]]
            game = GameRecord(**entry)
            if pair_of(game.number) not in results.openings:
                raise ValueError("the game has no opening")
            results.games.setdefault(game.number, game)


def _as_recorded(settings: Settings, recorded: Settings) -> Settings:
    """The settings, with the recorded words of any command that is the same, and the name that was taken from them."""
    players = [
        replace(new, command=old.command, name=old.name) if launch.is_respelt(old.command, new.command) else new
        for old, new in zip(recorded.players, settings.players, strict=False)
    ]
    return replace(settings, players=players)


def _differences(name: str, old: Any, new: Any) -> Iterator[str]:
    if name == "players":
        for number, (before, after) in enumerate(zip(old, new, strict=False), 1):
            yield from _differences(f"engine {number}", before, after)
    elif name == "definitions":
        yield from (f"{game} had other keys" for game in old if old[game] != new.get(game))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(f"{name} {key}".strip(), old.get(key), new.get(key))
    elif old != new:
        yield f"{name} was {json.dumps(old)}, and is now {json.dumps(new)}"
