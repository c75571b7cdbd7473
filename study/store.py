"""A study's data file: an SQLite database, which docs/study.md describes."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from tenfold import TenfoldError
from tenfold.study.trials import Played, Trial
from tenfold.training.store import Count, Result, database

FORMAT = 1
_APPLICATION = b"10fs"
_SCHEMA = """
CREATE TABLE batches (setup TEXT, batch INTEGER, seconds REAL NOT NULL, PRIMARY KEY (setup, batch));
CREATE TABLE games (
    setup TEXT, batch INTEGER, trial TEXT NOT NULL, number INTEGER, result INTEGER NOT NULL, boards BLOB NOT NULL,
    reason TEXT NOT NULL, moves INTEGER NOT NULL, first TEXT NOT NULL, breadth BLOB NOT NULL,
    PRIMARY KEY (setup, batch, number)
);
"""
_RECORDS = """
CREATE TABLE IF NOT EXISTS records (
    setup TEXT, batch INTEGER, number INTEGER, fen TEXT NOT NULL, steps TEXT NOT NULL,
    PRIMARY KEY (setup, batch, number)
)
"""  # A file from an earlier release gains this table.


class _BatchRow(BaseModel):
    setup: str
    batch: Count
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _GameRow(BaseModel):
    setup: str
    batch: Count
    trial: Annotated[str, Field(pattern=f"^({'|'.join(Trial)})$")]
    number: Count
    result: Result
    boards: bytes
    reason: str
    moves: Count
    first: str
    breadth: bytes


class Store:
    """The games of one `setup`. Those of other rules or settings stay in the file, and are not mixed in."""

    def __init__(self, connection: sqlite3.Connection, setup: str) -> None:
        self._db, self._setup = connection, setup

    def batches(self) -> dict[int, float]:
        """Those that have been played, each with the seconds by which it lengthened its run."""
        return dict(self._db.execute("SELECT batch, seconds FROM batches WHERE setup = ?", (self._setup,)))

    def add(self, batch: int, seconds: float, games: list[Played]) -> None:
        rows = [
            (
                *(self._setup, batch, trial.value, number, result, zlib.compress(boards.tobytes())),
                *(reason, moves, first, breadth.astype("<i2").tobytes()),
            )
            for trial, number, result, boards, reason, moves, first, breadth, _, _ in games
        ]
        with self._db:
            self._db.execute("INSERT INTO batches VALUES (?, ?, ?)", (self._setup, batch, seconds))
            self._db.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            records = [(self._setup, batch, game.number, game.fen, game.steps) for game in games]
            self._db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", records)

    def games(self, squares: int, batches: int) -> list[Played]:
        """Those of the first so many batches, on a board with so many squares."""
        query = """
            SELECT trial, number, result, boards, reason, moves, first, breadth, fen, steps
            FROM games LEFT JOIN records USING (setup, batch, number)
            WHERE setup = ? AND batch < ? ORDER BY batch, number
        """
        rows = self._db.execute(query, (self._setup, batches))
        try:
            return [
                Played(
                    Trial(trial),
                    number,
                    result,
                    np.frombuffer(zlib.decompress(boards), np.uint8).reshape(-1, squares),
                    reason,
                    moves,
                    first,
                    np.frombuffer(breadth, "<i2"),
                    str(fen or ""),
                    str(steps or ""),
                )
                for trial, number, result, boards, reason, moves, first, breadth, fen, steps in rows
            ]
        except (ValueError, TypeError, zlib.error) as error:
            raise TenfoldError(f"a stored game of the study is damaged: {error}") from error


@contextlib.contextmanager
def opened(path: Path, setup: str) -> Iterator[Store]:
    with database(path, _APPLICATION, FORMAT, _SCHEMA, {"batches": _BatchRow, "games": _GameRow}) as db:
        db.execute(_RECORDS)
        yield Store(db, setup)
