"""Rifle Chess."""

from positions import ending, fields, men, moves, play, position, targets, words

import tenfold

KINGS = "Ka1 kj10"


def test_a_capture_removes_the_victim_and_moves_nothing():
    board = position("rifle", f"{KINGS} Rc2 nc7", "w - - 9 20")
    assert board.san(board.parse_uci("c2c7")) == "Rxc7"
    assert (men(play(board, "c2c7")), fields(board)) == (words(f"{KINGS} Rc2"), "b - - 0 20")


def test_a_king_shoots_a_guarded_man():
    assert men(play(position("rifle", f"{KINGS} qb2 rb9"), "a1b2")) == words(f"{KINGS} rb9")


def test_a_pinned_man_shoots_but_does_not_move():
    assert targets(position("rifle", f"{KINGS} Na3 ra9 pc4"), "a3") == {"c4"}


def test_no_shot_may_open_a_line_to_the_shooters_king():
    assert "c5a5" not in moves(position("rifle", f"{KINGS} Rc5 na5 ra9"))


def test_shooting_the_first_of_two_checkers_on_a_line_is_no_defence():
    assert ending(position("rifle", f"{KINGS} Rc5 ra5 ra9 rb9")) == "0-1 checkmate"


def test_a_shot_can_uncover_a_check():
    assert play(position("rifle", f"{KINGS} Rj2 nj5"), "j2j5").is_check()


def test_a_pawn_that_shoots_onto_the_far_rank_stays_a_pawn():
    board = position("rifle", f"{KINGS} Pc9 nc10 nd10")
    assert moves(board, "c9") == {"c9d10"}
    assert men(play(board, "c9d10")) == words(f"{KINGS} Pc9 nc10")


def test_a_pawn_shoots_en_passant():
    assert men(play(position("rifle", f"{KINGS} Pe2 pd4"), "e2e5 d4e3")) == words(f"{KINGS} pd4")


def test_a_rook_that_shoots_may_still_castle_and_one_that_is_shot_may_not():
    board = play(position("rifle-capablanca", "Kf1 Ra1 Rj1 kf8 ra8 rj8", "w KQkq - 0 1"), "a1a8")
    assert fields(board) == "b KQk - 0 1"


def test_the_engine_takes_a_guarded_knight_with_its_queen():
    board = position("rifle", "Ka1 Pa2 Pb2 Qd2 kj10 pi9 pj9 nd7 pe8 pc8")
    assert tenfold.analyse(board, tenfold.Limit(depth=2)).move.uci() == "d2d7"
