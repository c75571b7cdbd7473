import signal

import pytest

from tenfold.movegen.variants import catalog

# A shell's background job ignores Ctrl-C, and so would every process that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def own_games(monkeypatch, tmp_path):
    """Loads the text of a variant file for this test alone, and returns the file."""
    monkeypatch.setattr(catalog, "_loaded", {})

    def load(text):
        (path := tmp_path / "own.ini").write_text(text, encoding="utf-8")
        catalog.load(path)
        return path

    return load
