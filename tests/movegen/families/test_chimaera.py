"""Chimaera."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

KINGS = "Kb1 ki10"


def test_it_moves_as_a_queen_and_swaps_with_the_first_piece_on_a_line_if_an_enemy():
    board = position("chimaera", f"{KINGS} Xa4 pa6 pa7 Pc4 nd4 nc6 Pa2 Pb3")
    assert targets(board, "a4") == words("a5 a6 b4 b5 c6 a3")


@pytest.mark.parametrize("victim", "pnbrqx")
def test_a_swap_takes_nothing_and_does_not_reset_the_count(victim):
    board = position("chimaera", f"{KINGS} Xe5 {victim}e8", "w - - 7 1")
    assert not board.is_capture(board.parse_uci("e5e8"))
    assert men(play(board, "e5e8")) == words(f"{KINGS} Xe8 {victim}e5")
    assert board.halfmove_clock == 8


def test_it_never_checks_and_a_king_may_stand_beside_it():
    board = position("chimaera", "Ka1 xb2 kj9")
    assert not board.is_check()
    assert moves(board) == words("a1a2 a1b1")


def test_it_cannot_be_taken():
    board = position("chimaera", "Ke4 Qe9 Ra5 Bh8 Nd7 Pd4 xe5 ka10 Pb9 xc10", "b - - 0 1")
    play(board, "a10b10")
    assert not {move.to_square for move in board.legal_moves} & words("e5 c10")


def test_it_swaps_with_a_king_even_into_check():
    board = play(position("chimaera", "Kb1 Xe5 Ra5 ke10"), "e5e10")
    assert men(board) == words("Kb1 Xe10 Ra5 ke5")
    assert board.is_check()


@pytest.mark.parametrize(
    ("army", "swap"),
    [
        pytest.param("Ka1 Xa5 rh5 kj10", "a5h5", id="the victim lands where it checks"),
        pytest.param("Ka1 Xb2 kb9", "b2b9", id="the kings would touch"),
        pytest.param("Ka1 Xe5 ne8 ra9 kj9", "e5e8", id="a check is left standing"),
    ],
)
def test_a_swap_may_not_leave_its_own_king_attacked(army, swap):
    assert swap not in moves(position("chimaera", army))


def test_a_swap_may_carry_off_a_checker_or_bring_a_shield():
    assert "e9a9" in moves(position("chimaera", "Ka1 Xe9 ra9 kj8"))
    assert targets(position("chimaera", "Ka1 Xa5 ra9 nh5 kj9"), "a5") == words("a2 a3 a4 a6 a7 a8 h5")


@pytest.mark.parametrize(("file", "rights"), [("a", "k"), ("j", "q"), ("f", "-")])
def test_a_displaced_king_or_rook_loses_its_castling_right(file, rights):
    board = play(position("chimaera", f"Kb1 X{file}5 kf10 ra10 rj10", "w kq - 0 1"), f"{file}5{file}10")
    assert fields(board) == f"b {rights} - 1 1"


def test_a_pawn_displaced_to_its_last_rank_stays_a_pawn():
    board = play(position("chimaera", f"{KINGS} Xe1 pe6"), "e1e6")
    assert (board.piece_at("e1"), moves(board, "e1")) == ("p", set())


@pytest.mark.parametrize(("rank", "squares"), [(9, "e8 e7 e6"), (10, "e9"), (8, "e7")])
def test_a_pawn_displaced_to_its_pawn_rank_has_the_long_step_again(rank, squares):
    board = play(position("chimaera", f"{KINGS} Xe{rank} pe3"), f"e{rank}e3")
    assert targets(board, f"e{rank}") == words(squares)


def test_a_position_can_recur_after_a_pawn_has_moved():
    board = position("chimaera", "Ka1 Pe4 xe2 kj10", "w - - 0 1")
    cycle = "e4e5 e2e4 a1a2 e4e5 a2b1 e5f5 b1a1 f5f3 a1a2 f3e2 a2b1 j10j9 b1b2 j9i10 b2a1 i10j10"
    assert ending(play(board, cycle)) is None
    assert ending(play(board, cycle)) == "1/2-1/2 repetition"
