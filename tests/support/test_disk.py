"""Text as people save it, and files that are written whole."""

import pytest

from tenfold.support.disk import decode, plain, write_whole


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


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("cp1252", ""), *((name, mark) for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff"))],
)
@pytest.mark.parametrize(
    "text",
    [
        "[a:chess]",
        "1. e4 {é} *",
        "{ÀÉÎÕÜ ±§¶} ",
        "[m:chess]\nsummary = “Café”, €5 or ½\n",
        "# coding: latin-1\nZoë\n",
        "1. e4 e5 *\n" * 30_000 + '[White "Müller"]\n',
    ],
    ids=len,
)
def test_text_reads_alike_in_every_encoding(text, encoding, mark):
    assert plain(decode((mark + text).encode(encoding))) == text


@pytest.mark.parametrize("text", ["", "é", "[a:chess]\n\x1a", '[White "Таль"] {好棋 ♞}', "{}\n" + "\0" * 4096], ids=len)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text
