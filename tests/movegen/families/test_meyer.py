"""Meyer's placement game."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

from tenfold import Board

BLACK = "b - - 0 1"
FULL_SET = "Qa1 Rb1 Rc1 Bd1 Be1 Nf1 Ng1 Kh1"


def drops(letters, ranks, taken=""):
    squares = {f"{file}{rank}" for file in "abcdefgh" for rank in ranks} - words(taken)
    return {f"{letter}@{square}" for letter in letters for square in squares}


def test_the_king_is_dropped_first_on_any_square_of_the_first_three_ranks():
    board = Board("meyer")
    assert moves(board) == drops("K", "123")
    assert moves(play(board, "K@h1")) == drops("K", "678")


def test_then_any_man_goes_on_any_vacant_one_and_nothing_else_may_move():
    assert moves(play(Board("meyer"), "K@h1 K@a8")) == drops("QRBNP", "123", "h1")


def test_the_hand_keeps_its_order_and_a_drop_resets_the_count():
    board = play(Board("meyer"), "K@h1 K@a8 P@a1 R@b8 B@c1 P@c8 B@e1")
    assert board.fen() == "krp5/8/8/8/8/8/8/P1B1B2K[QRRNNPPPPPPPqrbbnnppppppp] b - - 0 4"
    assert position("meyer", "Ka1 kh8", hand="pPnQ").fen().split()[0].endswith("[QPnp]")
    assert play(position("meyer", "Ka1 kh8", "w - - 7 1", hand="N"), "N@b1").fen() == "7k/8/8/8/8/8/8/KN6[] b - - 0 1"


def test_a_check_must_be_covered_by_a_drop():
    assert moves(play(Board("meyer"), "K@h1 K@a8 R@a1")) == {f"{kind}@a{rank}" for kind in "QRBNP" for rank in "67"}


def test_a_side_that_no_drop_covers_has_lost():
    assert ending(play(Board("meyer"), "K@h1 K@a6 R@a1")) == "1-0 checkmate"


def test_a_check_by_blacks_last_drop_is_met_by_any_legal_move():
    board = play(position("meyer", "Ka3 Bh1 kh8", BLACK, hand="r"), "R@a8")
    assert moves(board) == words("a3b2 a3b3 a3b4 h1a8")


def test_there_is_no_castling():
    board = position("meyer", "Ke1 Ra1 Rh1 ke8", "w KQ - 0 1")
    assert (fields(board), targets(board, "e1")) == ("w - - 0 1", words("d1 d2 e2 f2 f1"))


@pytest.mark.parametrize(
    ("pawn", "squares"),
    [("Pe1", "e2 e3 e4"), ("Pe2", "e3 e4"), ("Pe3", "e4"), ("pe8", "e7 e6 e5"), ("pe7", "e6 e5"), ("pe6", "e5")],
)
def test_a_pawn_may_advance_as_far_as_its_fourth_rank(pawn, squares):
    board = position("meyer", f"Ka1 ka8 {pawn}", "w - - 0 1" if pawn[0] == "P" else BLACK)
    assert targets(board, pawn[1:]) == words(squares)


@pytest.mark.parametrize(
    ("step", "passed", "captures"), [("e1e4", "e2e3", "d3e2 f4e3"), ("e1e3", "e2", "d3e2"), ("e1e2", "-", "")]
)
def test_it_can_be_taken_en_passant_on_any_square_that_it_passed(step, passed, captures):
    board = play(position("meyer", "Ka1 ka8 Pe1 pd3 pf4"), step)
    assert fields(board) == f"b - {passed} 0 1"
    for reading in (board, Board("meyer", board.fen())):
        assert {move.uci() for move in reading.legal_moves if reading.is_en_passant(move)} == words(captures)
    for capture in words(captures):
        assert not any(man[0] == "P" for man in men(play(board.copy(), capture)))


@pytest.mark.parametrize(("lost", "kinds"), [("Qa1", "q"), ("Rb1 Ng1", "rn"), ("Qa1 Rb1 Bd1 Nf1", "qrbn")])
def test_a_pawn_must_promote_to_a_kind_of_which_its_side_has_less_than_a_full_set(lost, kinds):
    army = " ".join(words(FULL_SET) - words(lost))
    assert moves(position("meyer", f"{army} Pe7 kh6"), "e7") == {f"e7e8{kind}" for kind in kinds}


def test_with_a_full_set_it_stays_a_pawn_for_good():
    board = position("meyer", f"{FULL_SET} Pe7 nd8 ra5 kh6")
    assert moves(board, "e7") == words("e7e8 e7d8")
    play(board, "e7e8 a5a1")
    assert (board.piece_at("e8"), moves(board, "e8")) == ("P", set())


def test_bare_kings_draw_only_with_nothing_else_in_hand():
    assert ending(Board("meyer")) is None
    assert ending(position("meyer", "Ka1 kh8", hand="Pp")) is None
    assert ending(position("meyer", "Ka1 kh8", hand="")) == "1/2-1/2 insufficient material"
    assert ending(position("meyer", "", hand="Kk")) == "1/2-1/2 insufficient material"


MEYER_SWYER_1887 = """
K@h1 K@a8 P@g1 P@a7 P@g2 P@b7 P@h2 P@b8 P@f2 P@c8 P@h3 R@d6 R@e1 R@d8 R@e2 P@a6 P@f1 P@b6 P@f3 P@c7 P@g3 P@c6
B@b2 B@h8 B@a2 B@h7 N@d2 N@f7 N@e3 N@h6 Q@c1 Q@f8 b2a3 c6c5 d2c4 b6b5 c4d6 c7d6 e3d5 h7d3 e2e3 c5c4 f3f4 h8d4
e3e7 c8c6 d5b4 d4f6 e7e6 f6g7 b4d3 c4d3 c1d2 c6c5 d2d3 b5b4 d3d5 h6g8 a3c1 f7h6 g3g4 g8f6 d5f3 h6g8 g4g5 f6e8
a2d5
"""


def test_the_first_game_ever_played_replays_to_its_final_position():
    board = play(Board("meyer"), MEYER_SWYER_1887)
    assert board.fen() == "kp1rnqn1/pp4b1/p2pR3/2pB2P1/1p3P2/5Q1P/5PPP/2B1RPPK[] b - - 2 34"
