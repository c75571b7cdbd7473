"""Damaged files are refused by name, whatever the damage."""

import contextlib
import json
import random
import sqlite3
from pathlib import Path

import numpy as np
import pytest

from tenfold import TenfoldError, book
from tenfold.arena import results
from tenfold.arena.report import report
from tenfold.eval import files
from tenfold.eval.nnue import network
from tenfold.movegen.variants import catalog
from tenfold.study import store as study_store
from tenfold.study.trials import Played, Trial
from tenfold.training import store as training_store
from tenfold.training.selfplay import Record
from tenfold.web.game import Game
from tenfold.web.messages import NewGame
from tenfold.web.store import Store


def flipped(data, places):
    dice = random.Random(1)
    for at in places:
        yield data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]


def mistyped(value):
    """Copies of some JSON, each with one value of a type that cannot be right."""
    yield [[]] if isinstance(value, dict) else {"a": []}
    if value is not None:
        yield "1" if not isinstance(value, str) else 1
    if type(value) in (int, float):
        yield from (True, float("nan"))
    if isinstance(value, dict):
        yield from (value | {key: wrong} for key in value for wrong in mistyped(value[key]))
    elif isinstance(value, list):
        yield from ([*value[:at], bad, *value[at + 1 :]] for at, each in enumerate(value[:4]) for bad in mistyped(each))


def test_a_network_with_a_flipped_bit_is_refused_or_unchanged(tmp_path):
    shapes = (1, 2, 2, 2, network.NEURONS), network.NEURONS, (2, 2, network.NEURONS)
    data = network.Layers(("pawn",), *(np.ones(shape, np.int16) for shape in shapes)).archive
    refused = 0
    for damaged in flipped(data, range(len(data))):
        (path := tmp_path / "network.npz").write_bytes(damaged)
        try:
            assert network.read_layers(path).archive == data
        except TenfoldError as error:
            refused += str(path) in str(error)
    assert refused > len(data) / 2


@pytest.mark.parametrize(
    ("data", "read"),
    [
        (b"tenfold book 1\ne2e4 e7e5 g1f3\nd2d4\n", lambda path: book.read_book(path, "chess")),
        (
            b'{"format": 1, "weights": {"P.material": [[1,2]]}}',
            lambda path: files.read_model(path, catalog.find("chess")),
        ),
    ],
    ids=["book", "weights"],
)
def test_a_text_with_a_flipped_bit_is_read_or_refused_by_name(tmp_path, data, read):
    (path := tmp_path / "file").write_bytes(data)
    assert read(path)
    refused = 0
    for damaged in flipped(data, [*range(len(data))] * 3):
        path.write_bytes(damaged)
        try:
            read(path)
        except TenfoldError as error:
            assert str(path) in str(error)
            refused += 1
    assert refused > len(data)


def test_a_value_of_the_wrong_type_anywhere_in_a_results_file(tmp_path):
    lines = (Path(__file__).parents[1] / "released" / "files" / "version-1.jsonl").read_text().splitlines()
    path = tmp_path / "match.jsonl"
    for at, line in enumerate(lines):
        for wrong in mistyped(json.loads(line)):
            path.write_text("\n".join([*lines[:at], json.dumps(wrong), *lines[at + 1 :], ""]))
            with pytest.raises(TenfoldError, match=f"line {at + 1} of" if at else r"match\.jsonl"):
                results.read(path)
    path.write_text("\n".join(lines).replace('"detail":""', '"detail":"caf\\udce9"'))
    assert "25.0%" in report(results.read(path))


def test_a_value_of_the_wrong_type_anywhere_in_a_saved_game(tmp_path):
    wanted = NewGame(variant="chess", seats=[{"name": "a"}, {"level": 1}], control={"seconds": 60})
    name = (store := Store(tmp_path)).add(Game.new(wanted).saved())
    assert store.load(name).control.seconds == 60
    for wrong in mistyped(store.load(name).model_dump(mode="json")):
        if isinstance(wrong, dict) and wrong.get("format") is True:  # which Python takes for 1
            continue
        (tmp_path / f"{name}.json").write_text(json.dumps(wrong))
        with pytest.raises(TenfoldError, match="cannot read the saved game"):
            store.load(name)


def fill_training(data):
    data.begin_round(1, {"seed": 1})
    data.add("chess", 1, 0, [Record(np.ones(2, np.uint32), np.ones(2, np.int16), 1)])


def fill_study(data):
    data.add(0, 0.0, [Played(Trial.ODDS, 0, 1, np.zeros((1, 64), np.uint8))])


@pytest.mark.parametrize(
    ("opened", "fill", "tables"),
    [
        (training_store.opened, fill_training, ["rounds", "games"]),
        (lambda path: study_store.opened(path, "setup"), fill_study, ["batches", "games"]),
    ],
    ids=["training", "study"],
)
def test_a_value_of_the_wrong_type_anywhere_in_a_database(tmp_path, opened, fill, tables):
    with opened(path := tmp_path / "data.sqlite") as data:
        fill(data)
    with opened(path):
        pass
    sound = path.read_bytes()
    with contextlib.closing(sqlite3.connect(path)) as db:
        columns = [(table, *column[1:3]) for table in tables for column in db.execute(f"PRAGMA table_info({table})")]
    for table, column, kind in columns:
        for wrong in ("x'00'", "CAST(x'ff' AS TEXT)") if kind == "TEXT" else ("'x'", "-1.5"):
            if (table, column) == ("rounds", "round"):  # SQLite guards a row's number itself.
                continue
            path.write_bytes(sound)
            with contextlib.closing(sqlite3.connect(path)) as db, db:
                db.execute(f"UPDATE {table} SET {column} = {wrong}")
            with pytest.raises(TenfoldError, match=r"data\.sqlite"), opened(path):
                pass
