"""Imitante."""

import pytest
from positions import ending, men, moves, play, position, targets, words

KINGS = "Kb1 ki10"


def captures(board, square):
    return {move.to_square for move in board.legal_moves if move.from_square == square and board.is_capture(move)}


def test_the_imitante_moves_as_a_queen_to_vacant_squares():
    board = position("imitante", f"{KINGS} Ie5 Pe7 ng7 Pc5 Pe3 Pc3 Pg3 Pg5 Pc7")
    assert targets(board, "e5") == words("d4 d5 d6 e4 e6 f4 f5 f6")


@pytest.mark.parametrize(
    ("enemies", "taken"),
    [
        pytest.param("re9 ra5 rh8", "e9 a5", id="rooks on its rank and file"),
        pytest.param("re9 Pe7 ra5 nc5", "", id="rooks on closed lines"),
        pytest.param("bh8 bh2 be8", "h8 h2", id="bishops on its diagonals"),
        pytest.param("qh8 qe2 qd7", "h8 e2", id="queens"),
        pytest.param("nd7 ng4 ne6 nf6", "d7 g4", id="knights by their leap"),
        pytest.param("pd6 pf6 pe6 pd4 pf4 pd5", "d6 f6", id="pawns that attack it"),
        pytest.param("ie6 ih8 id7", "", id="never an imitante"),
    ],
)
def test_it_takes_exactly_the_enemies_that_attack_it(enemies, taken):
    assert captures(position("imitante", f"{KINGS} Ie5 {enemies}"), "e5") == words(taken)


def test_a_black_imitante_takes_the_pawns_below_it():
    assert captures(position("imitante", f"{KINGS} ie5 Pd4 Pf6", "b - - 0 1"), "e5") == {"d4"}


def test_it_takes_an_attacker_that_is_pinned():
    assert men(play(position("imitante", "Kb1 Rd1 Ie5 nd7 kd10"), "e5d7")) == words("Kb1 Rd1 Id7 kd10")


def test_a_pinned_imitante_takes_only_its_pinner():
    assert captures(position("imitante", "Ke1 Ie5 re9 nd7 ki10"), "e5") == {"e9"}


def test_it_meets_a_check_by_taking_the_checker():
    assert moves(position("imitante", "Ka1 Ic5 nb3 ki10"), "c5") == {"c5b3"}


@pytest.mark.parametrize(("square", "checks"), [("e9", True), ("d9", True), ("e8", False), ("d8", False)])
def test_it_checks_only_from_next_to_the_king(square, checks):
    assert play(position("imitante", "Kb1 Id7 Ie7 ke10"), f"{square[0]}7{square}").is_check() == checks


def test_a_king_may_take_an_imitante_but_not_step_next_to_one():
    assert moves(position("imitante", "Ka1 ic2 kj10")) == {"a1a2"}
    assert moves(position("imitante", "Ka1 ib2 kj10")) == {"a1b2"}


def test_a_guarded_imitante_mates():
    assert ending(play(position("imitante", "Ka1 Ii2 Ph8 kj10"), "i2i9")) == "1-0 checkmate"


def test_a_king_does_not_castle_past_an_imitante():
    board = position("imitante", "Kf1 Ra1 Rj1 ih2 id3 kc10", "w KQ - 0 1")
    assert moves(board) & words("f1c1 f1i1") == {"f1c1"}


def test_it_does_not_take_en_passant():
    board = play(position("imitante", f"{KINGS} Pe2 id4"), "e2e5")
    assert "Pe5" in men(play(board, "d4e3"))
