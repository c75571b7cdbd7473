"""The data file: an SQLite database of self-play games, and of what each round made of them. See docs/training.md."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from tenfold.support.errors import TenfoldError
from tenfold.support.validation import complaint
from tenfold.training.selfplay import Record

FORMAT = 1
_APPLICATION = b"10fd"
_SCHEMA = """
CREATE TABLE rounds (round INTEGER PRIMARY KEY, settings TEXT NOT NULL, report TEXT);
CREATE TABLE games (
    variant TEXT, round INTEGER, batch INTEGER, number INTEGER,
    result INTEGER NOT NULL, steps BLOB NOT NULL, scores BLOB NOT NULL,
    PRIMARY KEY (variant, round, batch, number)
);
"""

Count = Annotated[int, Field(ge=0)]
Result = Annotated[int, Field(ge=-1, le=1)]


def _json_object(text: str) -> str:
    if not isinstance(json.loads(text), dict):
        raise ValueError("it is not a JSON object")
    return text


class _RoundRow(BaseModel):
    round: Count
    settings: Annotated[str, AfterValidator(_json_object)]
    report: str | None


class _GameRow(BaseModel):
    variant: str
    round: Count
    batch: Count
    number: Count
    result: Result
    steps: bytes
    scores: bytes

    def model_post_init(self, context: object) -> None:
        if len(self.steps) % 4 or len(self.steps) != 2 * len(self.scores):
            raise ValueError("its steps and scores do not pair off")


class Store:
    """Each change is one transaction, so a run that is killed leaves only whole batches."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = connection, path

    def begin_round(self, number: int, settings: dict[str, Any]) -> None:
        """Raises TenfoldError if the round was begun before with other settings."""
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO rounds VALUES (?, ?, NULL)", (number, json.dumps(settings)))
        earlier = json.loads(self._db.execute("SELECT settings FROM rounds WHERE round = ?", (number,)).fetchone()[0])
        for name in settings | earlier:
            if earlier.get(name) != (value := settings.get(name)):
                raise TenfoldError(
                    f"round {number} in {self._path} was begun with {name} = {earlier.get(name)}, not {value}:"
                    " give the same settings to go on, or another folder"
                )

    def end_round(self, number: int, report: list[str]) -> None:
        with self._db:
            self._db.execute("UPDATE rounds SET report = ? WHERE round = ?", ("\n".join(report), number))

    def report(self, number: int) -> list[str] | None:
        """The lines that a round printed, or None if it has not ended."""
        [text] = self._db.execute("SELECT report FROM rounds WHERE round = ?", (number,)).fetchone()
        return None if text is None else text.splitlines()

    def batches(self, number: int) -> set[tuple[str, int]]:
        """The game and number of each batch of a round that has been played."""
        return set(self._db.execute("SELECT DISTINCT variant, batch FROM games WHERE round = ?", (number,)))

    def add(self, variant: str, number: int, batch: int, records: list[Record]) -> None:
        rows = [
            (variant, number, batch, at, result, steps.astype("<u4").tobytes(), scores.astype("<i2").tobytes())
            for at, (steps, scores, result) in enumerate(records)
        ]
        with self._db:
            self._db.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def stream(self, variant: str, last_round: int, first_round: int = 1) -> Iterator[Record]:
        """Oldest first, and in an order that does not depend on which batch was finished when."""
        query = "SELECT steps, scores, result FROM games WHERE variant = ? AND round BETWEEN ? AND ?"
        rows = self._db.execute(f"{query} ORDER BY round, batch, number", (variant, first_round, last_round))
        return (Record(np.frombuffer(steps, "<u4"), np.frombuffer(scores, "<i2"), end) for steps, scores, end in rows)

    def games(self, variant: str, last_round: int) -> list[Record]:
        return list(self.stream(variant, last_round))


def _check_rows(db: sqlite3.Connection, path: Path, table: str, model: type[BaseModel]) -> None:
    """SQLite lets any column hold a value of any type."""
    columns = list(model.model_fields)
    for number, *values in db.execute(f"SELECT rowid, {', '.join(columns)} FROM {table}"):
        try:
            model.model_validate(dict(zip(columns, values, strict=True)), strict=True)
        except ValidationError as error:
            raise TenfoldError(f"row {number} of the {table} in {path} is damaged: {complaint(error)}") from None


@contextlib.contextmanager
def database(
    path: Path, mark: bytes, version: int, schema: str, rows: Mapping[str, type[BaseModel]]
) -> Iterator[sqlite3.Connection]:
    """Open or create a file of the kind that `mark` names, and keep other runs out of it. Raises TenfoldError."""
    application = int.from_bytes(mark)
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                marks = f"PRAGMA application_id = {application}; PRAGMA user_version = {version};"
                db.executescript(f"BEGIN; {schema} {marks} COMMIT;")
            if db.execute("PRAGMA application_id").fetchone() != (application,):
                raise TenfoldError(f"{path} is not a data file of Tenfold's, or is one of another command's")
            if (found := db.execute("PRAGMA user_version").fetchone()[0]) != version:
                raise TenfoldError(f"{path} has format {found}, and this release reads format {version}")
            for table, model in rows.items():
                _check_rows(db, path, table, model)
            yield db
    except sqlite3.Error as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        cause = "another run is using it" if is_busy else error
        raise TenfoldError(f"cannot use the data file {path}: {cause}") from error


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Store]:
    with database(path, _APPLICATION, FORMAT, _SCHEMA, {"rounds": _RoundRow, "games": _GameRow}) as db:
        yield Store(db, path)
