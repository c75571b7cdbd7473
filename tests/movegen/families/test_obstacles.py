"""Obstacles."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

BLACK = "b - - 0 1"
ROOK, BISHOP, KNIGHT = "e8 e9 e10", "d8 c9 b10 f8 g9 h10", "c8 d9 f9 g8"


@pytest.mark.parametrize(
    ("variant", "piece", "squares"),
    [
        ("obstacles", "K", "d8 e8 f8"),
        ("obstacles", "R", ROOK),
        ("obstacles", "B", BISHOP),
        ("obstacles", "N", KNIGHT),
        ("obstacles", "Q", f"{ROOK} {BISHOP}"),
        ("obstacles", "A", f"{BISHOP} {KNIGHT}"),
        ("obstacles", "C", f"{ROOK} {KNIGHT}"),
        ("obstacles-falcon", "F", BISHOP),
        ("obstacles-falcon", "H", ROOK),
        ("obstacles-wyvern", "W", f"{ROOK} {BISHOP} {KNIGHT}"),
    ],
)
def test_a_piece_makes_only_the_moves_that_end_nearer_the_enemy(variant, piece, squares):
    assert targets(position(variant, f"{piece}e7 pa9"), "e7") == words(squares)
    mirrored = {f"{square[0]}{11 - int(square[1:])}" for square in words(squares)}
    assert targets(position(variant, f"{piece.lower()}e4 Pa2", BLACK), "e4") == mirrored


def test_pieces_do_not_take():
    assert moves(position("obstacles", "Ra1 pa4")) == words("a1a2 a1a3")


@pytest.mark.parametrize("victim", "pnbrqack")
def test_a_pawn_takes_any_enemy_diagonally_forward(victim):
    board = position("obstacles", f"Pe5 {victim}d6 ne6 nd4")
    assert moves(board) == {"e5d6"}
    assert (men(play(board, "e5d6")), ending(board)) == (words("Pd6 ne6 nd4"), None)


def test_a_pawn_has_the_long_first_step_and_cannot_be_taken_en_passant():
    board = position("obstacles", "Pe2 pd5")
    assert moves(board) == words("e2e3 e2e4 e2e5")
    assert (fields(play(board, "e2e5")), moves(board)) == ("b - - 0 1", {"d5d4"})


def test_there_is_no_check():
    board = position("obstacles", "Ke4 pd5 pe6 Pa5")
    assert not board.is_check()
    assert moves(board) == words("e4e5 e4f5 a5a6")


@pytest.mark.parametrize(("man", "step"), [("Ra1", "a1a10"), ("Pe9", "e9e10"), ("Pe9", "e9d10"), ("Ke9", "e9f10")])
def test_the_first_man_on_the_enemys_back_rank_wins_unpromoted(man, step):
    board = play(position("obstacles", f"{man} nd10 rj2", "w - - 99 60"), step)
    assert (board.piece_at(step[2:]), ending(board), moves(board)) == (man[0], "1-0 back rank reached", set())


def test_black_wins_on_the_first_rank():
    assert ending(play(position("obstacles", "Ra9 rj2", BLACK), "j2j1")) == "0-1 back rank reached"


def test_a_side_with_no_legal_step_loses():
    assert ending(position("obstacles", "Re5 re6")) == "0-1 no legal move"
    assert ending(play(position("obstacles", "Pe5 rd6"), "e5d6")) == "1-0 no pieces left"


def test_a_hundred_steps_without_a_pawn_move_draw():
    assert ending(play(position("obstacles", "Ra1 rj10", "w - - 99 60"), "a1a2")) == "1/2-1/2 fifty moves"
