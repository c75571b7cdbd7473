"""Duffers' Chess."""

import pytest
from positions import ending, men, moves, play, position, words


def test_any_pawn_step_may_be_played_and_no_quiet_step_of_a_piece():
    assert moves(position("duffers", "Ka1 Nb1 Pe2 kj10")) == words("e2e3 e2e4 e2e5")


def test_any_capture_may_be_played_and_none_must_be():
    assert moves(position("duffers", "Ka1 Nb1 Pe4 pa2 pc3 kj10")) == words("a1a2 b1c3 e4e5")


def test_any_check_may_be_played_and_none_must_be():
    assert moves(position("duffers", "Ka1 Rc3 Pe4 kj10")) == words("c3c10 c3j3 e4e5")


def test_a_discovered_check_counts_even_if_the_king_uncovers_it():
    assert moves(position("duffers", "Rj1 Kj2 kj10")) == words("j2i1 j2i2 j2i3")


def test_a_step_must_still_be_legal_in_orthodox_chess():
    assert moves(position("duffers", "Ka1 Ra3 ra9 pc3 kj10")) == {"a3a9"}


def test_in_check_the_king_may_step_and_only_a_pawn_may_interpose():
    assert moves(position("duffers", "Ka4 Rd1 Pc3 rh4 kj10")) == words("a4a3 a4a5 a4b3 a4b5 c3c4")


def test_in_check_a_piece_may_take_the_checker_but_not_interpose_with_check():
    assert moves(position("duffers", "Ka1 Pa2 Pb2 Bd3 Ng3 rh1 kh3")) == {"g3h1"}


def test_with_none_of_these_a_side_is_mated_if_in_check_and_else_stalemated():
    assert ending(position("duffers", "Ka1 Pa2 Pb2 Rd5 rh1 kj10")) == "0-1 checkmate"
    assert ending(position("duffers", "Ka1 Nb1 kj10")) == "1/2-1/2 stalemate"


def test_en_passant_is_a_pawn_step():
    assert men(play(position("duffers", "Ka1 Pe2 pd4 kj10"), "e2e5 d4e3")) == words("Ka1 pe3 kj10")


def test_there_is_no_castling_even_with_check():
    assert "f1i1" not in moves(position("duffers", "Kf1 Rj1 kh10", "w K - 0 1"))


def test_a_single_knight_plays_on():
    assert ending(position("duffers", "Ka1 Nf8 kj10")) is None


@pytest.mark.parametrize(
    ("variant", "piece", "checks"),
    [
        ("duffers-falcon", "Fc5", "c5c3"),
        ("duffers-falcon", "Hg4", "g4j1"),
        ("duffers-halfqueen", "Ic5", "c5h10"),
        ("duffers-halfqueen", "Sc5", "c5c3 c5e5"),
    ],
)
def test_a_check_is_judged_by_how_the_piece_takes(variant, piece, checks):
    assert moves(position(variant, f"Ka2 {piece} kj10")) == words(checks)
