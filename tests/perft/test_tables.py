"""Every line of every shipped table."""

import pytest

from tenfold import Board, LimitError, variants
from tenfold.board import game_of
from tenfold.perft.count import divide, perft
from tenfold.perft.suite import read_table, shipped_table


@pytest.mark.parametrize("variant", variants())
def test_every_count_of_the_table_matches(variant):
    entries = read_table(shipped_table(variant))
    assert entries[0].fen == Board(variant).fen()
    for entry in entries:
        game = game_of(Board(variant, entry.fen))
        assert {depth: perft(game, depth) for depth in entry.counts} == entry.counts, entry.fen


@pytest.mark.parametrize("variant", variants())
def test_the_board_finds_as_many_moves(variant):
    for entry in read_table(shipped_table(variant)):
        board = Board(variant, entry.fen)
        assert len(board.legal_moves) == entry.counts[1], entry.fen


@pytest.mark.parametrize("variant", ["capablanca", "wyvern", "warriors", "grand"])
def test_threads_and_a_hash_change_no_count(variant):
    for entry in read_table(shipped_table(variant)):
        depth = max(entry.counts)
        assert perft(game_of(Board(variant, entry.fen)), depth, threads=2, hash_mb=1) == entry.counts[depth], entry.fen


def test_divide_gives_the_replies_to_each_move():
    board = Board("warriors", read_table(shipped_table("warriors"))[2].fen)
    expected = {}
    for move in board.legal_moves:
        board.push(move)
        expected[move.uci()] = len(board.legal_moves)
        board.pop()
    assert divide(game_of(board), 2) == expected


@pytest.mark.parametrize("clocks", ["0 1", "99 60", "150 90"])
def test_perft_ignores_draws(clocks):
    bare_kings = Board("wyvern", f"10/10/1K8/10/10/2k7/10/10/10/10 w - - {clocks}")
    assert perft(game_of(bare_kings), 6) == 129891


def test_a_position_with_more_than_256_moves_is_counted():
    assert perft(game_of(Board("capablancan", "2Q5nk/4Q3pp/8Q1/1Q8/3Q6/6Q3/Q8Q/7Q2/5Q4/K9 w - - 0 1")), 1) == 287


@pytest.mark.parametrize(
    "options",
    [
        {"depth": -1},
        {"depth": 10**6},
        {"depth": 1, "threads": 0},
        {"depth": 1, "hash_mb": -1},
        {"depth": 1, "hash_mb": 10**12},
    ],
)
def test_limits_are_enforced(options):
    with pytest.raises(LimitError):
        perft(game_of(Board()), **options)
