"""Gorgona."""

import pytest
from positions import ending, fields, moves, play, position, targets, words

BLACK = "b - - 0 1"


def movers(board):
    return {move.from_square for move in board.legal_moves}


def test_it_moves_as_a_queen_to_vacant_squares_and_never_takes():
    assert targets(position("gorgona", "Kj2 Ga1 pa4 nc3 rd1 ki10"), "a1") == words("a2 a3 b2 b1 c1")


def test_the_first_enemy_on_each_of_its_lines_cannot_move_or_take():
    army = "Kj2 Ge5 pe7 nf6 rh5 bg3 qe2 nc3 pb5 rc7 ki10"
    assert movers(position("gorgona", army, BLACK)) == {"i10"}


def test_a_man_of_either_colour_stops_the_gaze():
    assert movers(position("gorgona", "Kj2 Ge5 pe7 ne9 Pc5 na5 ki10", BLACK)) == words("e9 a5 i10")


def test_a_petrified_piece_gives_no_check_and_guards_no_square():
    board = position("gorgona", "Ka1 Ge9 ra9 kj8")
    assert not board.is_check()
    assert targets(board, "a1") == words("a2 b1 b2")


def test_a_check_is_met_by_petrifying_the_checker():
    assert targets(position("gorgona", "Ka1 Gj1 nb3 kj10 pj2 pi2"), "j1") == words("b1 d1")


def test_a_step_may_not_set_free_a_piece_that_attacks_the_king():
    board = position("gorgona", "Ka1 Ge9 Rc1 ra9 kj8")
    assert "c1c9" not in moves(board)
    assert "c1c8" in moves(board)
    assert targets(board, "e9") == words("b9 c9 d9 f9 g9 h9 i9 j9 e5 a5 c7")


def test_a_petrified_king_cannot_move_in_check_or_not():
    assert ending(position("gorgona", "Ka1 Gj5 kj10", BLACK)) == "1/2-1/2 stalemate"
    assert ending(position("gorgona", "Ka1 Gj5 Rb10 kj10", BLACK)) == "1-0 checkmate"


def test_a_king_may_step_next_to_a_petrified_king_and_so_checks_it():
    assert ending(play(position("gorgona", "Kh8 Gj5 kj10"), "h8i9")) == "1-0 checkmate"


def test_freeing_the_king_does_not_meet_a_check():
    assert moves(position("gorgona", "Ka1 Gj5 Rb10 kj10 re7", BLACK)) == {"e7e10"}


@pytest.mark.parametrize("variant", ["gorgona", "gorgona-terrible"])
def test_gorgonas_petrify_each_other_and_still_petrify(variant):
    army = "Kb1 Ge5 Nh8 ge8 nh5 ki10"
    assert movers(position(variant, army)) == {"b1"}
    assert movers(position(variant, army, BLACK)) == {"i10"}


@pytest.mark.parametrize("variant", ["gorgona", "gorgona-terrible"])
def test_only_a_knight_can_take_one(variant):
    board = position(variant, "Kj1 Ge5 qe9 ra5 bh8 pd6 nd7 ge2 ki10", BLACK)
    assert {move.from_square for move in board.legal_moves if move.to_square == "e5"} == {"d7"}


def test_a_piece_may_cross_a_gaze_and_is_petrified_if_it_stops_in_one():
    board = position("gorgona", "Kb1 Ra3 ge9 ki10")
    assert words("e3 f3 j3") <= targets(board, "a3")
    assert targets(play(board, "a3e3 i10j10"), "e3") == set()


@pytest.mark.parametrize(
    ("extra", "castlings"),
    [
        pytest.param("gf8", "", id="the king"),
        pytest.param("gj8", "f1c1", id="one rook"),
        pytest.param("ga8", "f1i1", id="the other"),
        pytest.param("gg8", "f1c1 f1i1", id="a crossed square"),
        pytest.param("rf8 Gh8", "f1c1 f1i1", id="an attacker"),
    ],
)
def test_neither_a_petrified_king_nor_a_petrified_rook_castles(extra, castlings):
    board = position("gorgona", f"Kf1 Ra1 Rj1 kc10 {extra}", "w KQ - 0 1")
    assert moves(board) & words("f1c1 f1i1") == words(castlings)


def test_a_petrified_pawn_cannot_take_en_passant_but_the_square_is_written():
    board = play(position("gorgona", "Kb1 Pe2 Gd1 pd4 ki10"), "e2e5")
    assert (fields(board), moves(board, "d4")) == ("b - e3 0 1", set())
    shuffle = "i10i9 b1b2 i9i10 b2b1"
    assert ending(play(board, f"{shuffle} {shuffle}")) == "1/2-1/2 repetition"


def test_the_terrible_gorgona_also_takes_and_checks_as_a_queen():
    assert targets(position("gorgona-terrible", "Kj2 Ga1 pa4 nc3 rd1 ki10"), "a1") == words("a2 a3 a4 b2 c3 b1 c1 d1")
    assert ending(position("gorgona-terrible", "Ka1 Gj5 kj10", BLACK)) == "1-0 checkmate"


def test_a_petrified_terrible_gorgona_gives_no_check():
    assert not position("gorgona-terrible", "Ka1 Gj5 ge5 kj10", BLACK).is_check()
