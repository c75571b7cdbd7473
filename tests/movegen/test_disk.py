"""Files that are written whole."""

import pytest

from tenfold.movegen.disk import write_whole


def test_only_the_named_file_is_touched(tmp_path):
    before = {"match.jsonl": b"old", "match.jsonl.partial": b"mine"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    write_whole(tmp_path / "match.jsonl", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before | {"match.jsonl": b"new"}


def test_a_write_that_fails_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match="folder"):
        write_whole(tmp_path / "folder", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
