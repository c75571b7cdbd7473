"""Damate and Damatic Chess."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

BLACK = "b - - 0 1"


def test_pieces_move_to_vacant_squares_as_in_chess():
    board = position("damate", "Ra1 Na3 Kc1 Bj1 Ph3 ra10 rj10")
    assert targets(board, "a1") == words("a2 b1")
    assert targets(board, "a3") == words("b1 c2 c4 b5")
    assert targets(board, "c1") == words("b1 b2 c2 d2 d1")
    assert targets(board, "j1") == {"i2"}


def test_a_pawn_steps_one_square_straight_or_diagonally_forward():
    assert moves(position("damate", "Pe2 pe9")) == words("e2d3 e2e3 e2f3")
    assert moves(position("damate", "Pe2 pe9", BLACK)) == words("e9d8 e9e8 e9f8")


def test_z_never_moves_or_takes_but_can_be_jumped():
    assert moves(position("damate-z", "Ze5 re6 Pa2")) == words("a2a3 a2b3")
    assert moves(position("damate-z", "Ze2 re6", BLACK)) == {"e6e1"}


def test_k_jumps_an_adjacent_enemy_in_any_direction_to_the_square_just_behind():
    ring = " ".join(f"n{square}" for square in words("d4 d5 d6 e4 e6 f4 f5 f6"))
    assert targets(position("damate", f"Ke5 {ring}"), "e5") == words("c3 c5 c7 e3 e7 g3 g5 g7")
    assert targets(position("damate", f"Pe5 {ring}"), "e5") == words("c7 e7 g7")
    assert targets(position("damate", "Ke5 ne7"), "e5") == words("d4 d5 d6 e4 e6 f4 f5 f6")


def test_a_knight_lands_one_more_leap_on():
    board = position("damate", "Nb3 Pc4 nc5 na5 nd4 nf5")
    assert moves(board, "b3") == {"b3d7"}
    assert men(play(board, "b3d7")) == words("Nd7 Pc4 na5 nd4 nf5")


@pytest.mark.parametrize(("piece", "landings"), [("R", "a5 a6"), ("B", "e5 f6"), ("Q", "a5 a6 e5 f6")])
def test_a_rider_lands_on_any_vacant_square_behind_the_first_piece_short_of_the_next(piece, landings):
    assert targets(position("damate", f"{piece}a1 na4 na7 nd4 Ng7"), "a1") == words(landings)


@pytest.mark.parametrize("line", ["na4 na5", "Na4 na6", "na10"])
def test_a_rider_jumps_neither_two_men_nor_its_own_nor_off_the_board(line):
    board = position("damate", f"Ra1 {line}")
    assert not any(map(board.is_capture, board.legal_moves))


@pytest.mark.parametrize(
    ("variant", "piece", "landings"),
    [
        ("damatic", "A", "h8 i9 j10 b2 a1 g9"),
        ("damatic", "C", "e9 e10 e1 i5 j5 g9"),
        ("damatic-falcon", "F", "h8 i9 j10 e1"),
        ("damatic-falcon", "H", "e9 e10 b2 a1"),
        ("damatic-halfqueen", "I", "e9 e10 e1 i5 j5"),
        ("damatic-halfqueen", "S", "h8 i9 j10 b2 a1"),
    ],
)
def test_the_added_pieces_jump_along_the_lines_and_leaps_on_which_they_take(variant, piece, landings):
    board = position(variant, f"Kj1 ka10 {piece}e5 ne8 ne2 nh5 ng7 nc3 nf7")
    assert targets(board, "e5") == words(landings)


def test_taking_is_compulsory_and_any_take_may_be_chosen():
    assert moves(position("damate", "Ka1 Kj1 Pe2 na2 na4 nj2")) == words("a1a3 j1j3")


def test_the_same_piece_must_take_again_and_the_state_holds_its_square():
    board = play(position("damatic", "Ab3 Kj1 nc5 ne8 nj2 ka10 rg10", "w - - 7 5"), "b3d7")
    assert (fields(board), moves(board), board.is_mid_turn()) == ("w - - 0 5 d7", {"d7f9"}, True)
    assert fields(play(board, "d7f9")) == "b - - 0 5"


def test_the_move_number_waits_for_the_end_of_blacks_turn():
    board = play(position("damate", "ka10 Na9 Na7 Nj1", "b - - 0 5"), "a10a8")
    assert fields(board) == "b - - 0 5 a8"
    assert fields(play(board, "a8a6")) == "w - - 0 6"


def test_any_landing_square_may_be_chosen_even_one_that_ends_the_series():
    army = "Ra1 na3 nd5"
    assert fields(play(position("damate", army), "a1a5")) == "w - - 0 1 a5"
    assert fields(play(position("damate", army), "a1a4")) == "b - - 0 1"


def test_each_captive_leaves_the_board_as_it_is_jumped():
    board = play(position("damate", "Ra4 na5 na2 nj10"), "a4a6")
    assert moves(board) == {"a6a1"}


def test_a_pawn_that_lands_in_the_enemy_half_becomes_a_queen_with_no_suffix():
    assert play(position("damate", "Pe4 nj10"), "e4e5").piece_at("e5") == "P"
    board = position("damate", "Pe5 pa6")
    assert moves(board) == words("e5d6 e5e6 e5f6")
    assert men(play(board, "e5f6 a6a5")) == words("Qf6 qa5")


def test_promotion_ends_the_turn():
    board = play(position("damate", "Pe4 ne5 ne7"), "e4e6")
    assert (men(board), fields(board)) == (words("Qe6 ne7"), "b - - 0 1")


def test_in_damate_k_is_an_ordinary_man_and_a_side_with_no_piece_loses():
    board = play(position("damate", "Ra1 ka5 nj10"), "a1a6")
    assert ending(board) is None
    assert ending(play(position("damate", "Ra1 ka5"), "a1a6")) == "1-0 no pieces left"


def test_there_is_no_check():
    board = position("damatic", "Ke5 Pa2 re9 ki10")
    assert not board.is_check()
    assert words("e5e6 e5e4 a2a3") <= moves(board)


def test_in_damatic_chess_taking_the_king_ends_the_turn_and_wins():
    board = play(position("damatic", "Kj1 Ra1 ka5 na8"), "a1a6")
    assert (fields(board), ending(board), moves(board)) == ("b - - 0 1", "1-0 king taken", set())


@pytest.mark.parametrize(("variant", "army"), [("damate-z", "Za1 kj10"), ("damatic-falcon-z", "Ka1 Za2 Zb1 Zb2 kj10")])
def test_a_side_with_no_legal_step_loses(variant, army):
    assert ending(position(variant, army)) == "0-1 no legal move"


def test_the_hundredth_step_draws_unless_it_wins():
    assert ending(play(position("damate-z", "Ra1 kj10", "w - - 99 60"), "a1a2")) == "1/2-1/2 fifty moves"
    assert ending(play(position("damate-z", "Ra1 zj10", "w - - 99 60"), "a1a2")) == "1-0 no legal move"
    assert play(position("damate", "Pa2 kj10", "w - - 99 60"), "a2b3").halfmove_clock == 0
