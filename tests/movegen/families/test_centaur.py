"""Centaur Royal."""

import pytest
from positions import ending, men, moves, play, position, targets, words


def test_the_centaur_moves_and_takes_as_a_knight():
    board = position("centaur", "Ke5 pd7 pe6 Pg4 kj10")
    assert targets(board, "e5") == words("d7 f7 g6 c4 d3 f3")  # The pawn on d7 guards c6.


def test_a_centaur_is_subject_to_check():
    board = position("centaur", "Ka1 Rh2 ra9 kj10")
    assert board.is_check()
    assert moves(board) == words("a1b3 a1c2 h2a2")


def test_centaurs_keep_a_knights_leap_apart_but_may_touch():
    assert targets(position("centaur", "Ka1 Pj3 kd4"), "a1") == set()
    assert not position("centaur", "Ka1 Pj3 kb2").is_check()


@pytest.mark.parametrize("variant", ["centaur", "centaur-double"])
def test_a_last_centaur_can_be_mated_or_stalemated(variant):
    assert ending(play(position(variant, "Ka1 Rh1 Ri1 Rb2 kj10"), "b2j2")) == "1-0 checkmate"
    assert ending(position(variant, "Ka1 Rh1 Ri1 kj10", "b - - 0 1")) == "1/2-1/2 stalemate"


def test_a_side_with_two_centaurs_is_never_in_check():
    board = position("centaur-double", "Ka1 Kj1 Pe3 ra9 rb9 rj8 ke10")
    assert not board.is_check()
    assert moves(board) == words("a1b3 a1c2 j1i3 j1h2 e3e4 e3e5")


def test_a_side_with_two_centaurs_has_no_pinned_men():
    assert "a3b4" in moves(position("centaur-double", "Ka1 Kj1 Ba3 ra9 ke10"))


@pytest.mark.parametrize(("capture", "left"), [("a9a1", "Kj1"), ("j8j1", "Ka1")])
def test_either_of_two_centaurs_can_be_taken_and_then_the_last_is_in_check(capture, left):
    board = play(position("centaur-double", "Ka1 Kj1 Pe3 ra9 rj8 ke10", "b - - 7 1"), capture)
    assert {man for man in men(board) if man[0] == "K"} == {left}
    assert (board.is_check(), board.halfmove_clock) == (True, 0)
    assert moves(board, "e3") == set()


def test_one_of_two_centaurs_checks_a_last_one_which_may_take_it_unless_it_is_guarded():
    board = play(position("centaur-double", "Ka1 kd4 kj10", "b - - 0 1"), "d4b3")
    assert board.is_check()
    assert moves(board) == words("a1b3 a1c2")
    assert moves(position("centaur-double", "Ka1 kb3 kc5")) == {"a1c2"}


def test_bare_centaurs_draw_but_not_while_a_side_has_two():
    assert ending(position("centaur", "Ka1 kj10")) == "1/2-1/2 insufficient material"
    assert ending(position("centaur-double", "Ka1 Kb1 kj10")) is None
    assert ending(position("centaur-double", "Ka1 ki10 kj10")) is None
    assert ending(play(position("centaur-double", "Ka1 kb3 kj10"), "a1b3")) == "1/2-1/2 insufficient material"


def test_a_pawn_advances_two_from_the_third_rank_and_can_be_taken_en_passant():
    board = play(position("centaur", "Ka1 kj10 Pe3 pd5"), "e3e5 d5e4")
    assert men(board) == words("Ka1 kj10 pe4")
