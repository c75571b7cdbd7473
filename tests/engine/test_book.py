"""Opening books: the shipped ones, a user's, and the command that builds them."""

from importlib import resources

import pytest
from command_line import refusal, tenfold

from tenfold import Board, BookError, Limit, Searcher, variants
from tenfold.book import Library

BOOK = "tenfold book 1\n# Two ways to one position\na2a3 h7h6 b2b3 g7g6\nb2b3 h7h6 a2a3 a7a5\nb2b3 h7h5\n"


@pytest.fixture
def searcher(tmp_path):
    (tmp_path / "chess.book").write_text(BOOK)
    with Searcher(hash_mb=1) as searcher:
        searcher.books, searcher.own_book = tmp_path, True
        yield searcher


def answers(searcher, moves="", **options):
    board = Board()
    for move in moves.split():
        board.push_uci(move)
    return {searcher.search(board, Limit(depth=2), **options).move.uci() for _ in range(60)}


def test_the_book_is_followed_at_random_and_through_transpositions(searcher):
    assert answers(searcher) == {"a2a3", "b2b3"}
    assert answers(searcher, "a2a3 h7h6 b2b3") == {"g7g6", "a7a5"}


def test_it_is_off_by_default_and_in_analysis(searcher):
    assert not answers(searcher, multipv=2) & {"a2a3", "b2b3"}
    searcher.own_book = Searcher().own_book
    assert not answers(searcher) & {"a2a3", "b2b3"}


WITH_BOOK = [name for name in variants() if resources.files("tenfold").joinpath("books", f"{name}.book").is_file()]


def test_no_game_has_lost_its_shipped_book():
    assert len(WITH_BOOK) >= 53


@pytest.mark.parametrize("name", WITH_BOOK)
def test_a_shipped_book_has_a_choice_of_openings(name):
    book = Library().book(name)
    assert Library().moves(Board(name))
    assert sum(len(moves) - 1 for moves in book.values()) >= 9


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_book_as_people_save_it_reads_as_a_clean_one(searcher, tmp_path, encoding):
    clean = searcher._library.book("chess")
    (tmp_path / "chess.book").write_bytes(f"\n{BOOK.upper()}".replace("\n", " \r\n\r\n").encode(encoding))
    assert Library(str(tmp_path)).book("chess") == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("e2e4", "does not begin"),
        (f"{BOOK}e2e5", "line 6: illegal move"),
        (f"{BOOK}e4", "line 6"),
        (BOOK * 4000, "larger"),
    ],
    ids=["heading", "illegal", "invalid", "long"],
)
def test_a_bad_book_is_refused_and_the_old_one_kept(searcher, tmp_path, text, cause):
    (tmp_path / "chess.book").write_text(text)
    with pytest.raises(BookError, match=cause):
        searcher.books = tmp_path
    assert answers(searcher) == {"a2a3", "b2b3"}


def test_the_command_builds_whole_turns_the_same_each_time_and_keeps_what_is_there(tmp_path):
    small = ("--lines", 5, "--turns", 3, "--nodes", 2000)
    for folder in ("one", "two"):
        tenfold("book", tmp_path / folder, "ambi", *small)
    text = (tmp_path / "one" / "ambi.book").read_text()
    assert text == (tmp_path / "two" / "ambi.book").read_text()
    assert [len(line.split()) for line in text.splitlines()[1:]] == [6] * 5
    assert "already there" in tenfold("book", tmp_path / "one", "ambi", "--lines", 1).stderr
    assert (tmp_path / "one" / "ambi.book").read_text() == text
    with Searcher() as searcher:
        searcher.books, searcher.own_book = tmp_path / "one", True
        first, _ = searcher.search(Board("ambi"), Limit(nodes=2000)).turn
    assert f"\n{first} " in text


def test_a_book_too_large_to_read_is_not_built(tmp_path):
    assert "can be at most" in refusal("book", tmp_path, "chess", "--lines", 100_000)
