"""Butter."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

from tenfold import Board


def test_pieces_move_to_vacant_squares_only():
    assert targets(position("butter", "Ra1 na4 kc1"), "a1") == words("a2 a3 b1")


def test_a_pawn_goes_straight_ahead_with_the_long_first_step():
    assert moves(position("butter", "Pe2 nd3 nf3")) == words("e2e3 e2e4 e2e5")
    assert moves(position("butter", "Pe2 ne4")) == {"e2e3"}
    assert moves(position("butter-tweedle", "Pe3 nj10")) == words("e3e4 e3e5")


def test_every_enemy_around_the_landing_square_is_removed_and_no_friend():
    board = position("butter", "Nd3 kd4 qe4 rf4 bd5 nf5 pd6 ae6 Pf6 ne7 nc3", "w - - 7 1")
    assert men(play(board, "d3e5")) == words("Ne5 Pf6 ne7 nc3")
    assert board.halfmove_clock == 0


def test_only_the_landing_square_counts():
    assert men(play(position("butter", "Ra1 nb1 nb4 nj7 nj8"), "a1a7")) == words("Ra7 nb1 nb4 nj7 nj8")


def test_there_is_no_en_passant():
    board = play(position("butter", "Pe2 pd3"), "e2e5")
    assert (fields(board), moves(position("butter", "Pe5 pd5", "b - e4 0 1"))) == ("b - - 0 1", {"d5d4"})


@pytest.mark.parametrize(
    ("variant", "kinds"),
    [("butter", "qrbnac"), ("butter-falcon", "qrbnfh"), ("butter-tweedle", "qrbn"), ("butter-wyvern", "qrbnw")],
)
def test_a_pawn_promotes_but_not_to_k(variant, kinds):
    board = position(variant, "Pe9 nd10 na1")
    assert moves(board) == {f"e9e10{kind}" for kind in kinds}
    assert men(play(board, "e9e10r")) == words("Re10 na1")


def test_k_is_an_ordinary_man():
    board = position("butter", "Ka1 Pe2 ra9 kj10")
    assert not board.is_check()
    assert ending(play(board, "e2e3 a9a2")) is None
    assert men(board) == words("Pe3 ra2 kj10")


def test_a_side_with_no_piece_loses():
    assert ending(play(position("butter", "Ra1 kb9"), "a1a8")) == "1-0 no pieces left"


def test_a_side_with_pieces_but_no_step_is_stalemated():
    assert ending(position("butter", "Pe5 pe6")) == "1/2-1/2 stalemate"


@pytest.mark.parametrize("variant", ["butter-tweedle", "obstacles-tweedle"])
def test_the_tweedle_array_is_played_one_step_a_turn_with_no_halves(variant):
    board = Board(variant)
    assert words("a3a4 j3j4") <= moves(board)
    assert fields(play(board, "a3a4")) == "b - - 0 1"
