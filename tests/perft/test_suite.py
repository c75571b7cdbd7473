"""Reading tables of counts as people write and save them."""

import pytest

from tenfold.perft.suite import Result, TableError, check, read_table

FEN = "4k3/8/8/8/2pP4/8/8/4K3 b - d3 0 1"
TABLE = f"# Zugzw\N{LATIN SMALL LETTER A WITH DIAERESIS}nge\n\n{FEN} ;D1 7 ;D2 39\n"


def read(tmp_path, content):
    path = tmp_path / "table.epd"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encoding_and_line_ends_do_not_matter(tmp_path, encoding, newline):
    [entry] = read(tmp_path, TABLE.replace("\n", newline).encode(encoding))
    assert (entry.fen, entry.counts) == (FEN, {1: 7, 2: 39})
    assert entry.place.endswith("table.epd, line 3")


@pytest.mark.parametrize(
    "counts",
    [
        "; D1 7; D2 1039;",
        ";d1 7;d2 1039",
        "\t;D2\t1,039 ;D1  7  ",
        " D1 7; D2 1039;",
        ' ;id "no. #1; D3 5" ;D1 7 ;D2 1039 # checked',
    ],
)
def test_counts_may_be_written_in_the_usual_ways(tmp_path, counts):
    [entry] = read(tmp_path, FEN + counts)
    assert (entry.fen, entry.counts) == (FEN, {1: 7, 2: 1039})


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ("", "no counts"),
        (";D1", "not 'D1'"),
        (";D1 seven", "not 'D1 seven'"),
        (";D1 7 D2 39", "not 'D1 7 D2 39'"),
        (";D1 -7", "not 'D1 -7'"),
        (";E1 7", "not 'E1 7'"),
        (";D1 7 ;D1 8", "two different counts for depth 1"),
    ],
)
def test_a_bad_line_is_named(tmp_path, counts, cause):
    with pytest.raises(TableError, match=f"table.epd, line 4: .*{cause}"):
        read(tmp_path, f"{TABLE}{FEN} {counts}\n")


def test_a_table_must_hold_a_position(tmp_path):
    with pytest.raises(TableError, match="no position"):
        read(tmp_path, "# nothing\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TableError, match=r"cannot read .*lost\.epd"):
        read_table(tmp_path / "lost.epd")


def test_check_goes_no_deeper_than_asked(tmp_path):
    [entry] = read(tmp_path, f"{FEN} ;D3 300 ;D1 7 ;D2 39")
    assert list(check(entry, {1: 7, 2: 40}.get, max_depth=2)) == [Result(1, 7, 7), Result(2, 39, 40)]
