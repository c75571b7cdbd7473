import signal
from pathlib import Path

import pytest

from tenfold.movegen.variants import catalog

# A shell's background job ignores Ctrl-C, and so would every process that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# For `pytest -m quick`: the folders and files that cover the most in the least time.
QUICK = """
    test_docs.py arena/test_rules_of_play.py arena/test_statistics.py engine/test_foreign_input.py engine/test_manual.py
    eval/families eval/nnue eval/test_weight_files.py movegen/families movegen/generate/test_rules movegen/notation
    movegen/variants/test_variant_files.py perft protocol/cecp/test_clock.py protocol/cecp/xboard/test_dialogues.py
    protocol/uci released search/test_bench.py search/test_soundness.py support/test_disk.py web/test_game.py
""".split()

# These hold the longest files. They start first, so that no worker is left with one while the others are idle.
LONG = ("study", "training", "web", "cli", "search", "arena", "protocol")


def path_of(item):
    return item.path.relative_to(Path(__file__).parent).as_posix()


def pytest_itemcollected(item):
    if path_of(item).startswith(tuple(QUICK)):
        item.add_marker("quick")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not path_of(item).startswith(LONG))


@pytest.fixture
def own_games(monkeypatch, tmp_path):
    """Loads the text of a variant file for this test alone, and returns the file."""
    monkeypatch.setattr(catalog, "_loaded", {})

    def load(text):
        (path := tmp_path / "own.ini").write_text(text, encoding="utf-8")
        catalog.load(path)
        return path

    return load
