import json
import shlex
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def scripted():
    """The words that enter `faulty_engine.py` for a match, under the name of its fault."""

    def words(fault, *marker):
        command = shlex.join([sys.executable, str(Path(__file__).with_name("faulty_engine.py")), fault, *marker])
        return ["--engine", f"cmd={command}", f"name={fault}"]

    return words


@pytest.fixture
def entries():
    """The whole lines of one type in the default results file."""

    def read(kind="game"):
        path = Path("match.jsonl")
        lines = path.read_text().split("\n")[1:-1] if path.exists() else []
        return [entry for entry in map(json.loads, filter(None, lines)) if entry["type"] == kind]

    return read
