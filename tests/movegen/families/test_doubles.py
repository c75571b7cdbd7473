"""Mixed Doubles."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

from tenfold import Board

ROYALS = "Ka1 Mj1 ka10 mj10"
FREE = "w - - 0 2"
STEPS, SIDEWAYS = "d4 d5 d6 e4 e6 f4 f5 f6", "d5 e4 e6 f5"
DIAGONALS, KNIGHT = "d4 c3 b2 a1 f6 g7 h8 i9 j10 d6 c7 b8 a9 f4 g3 h2 i1", "d7 f7 c6 g6 c4 g4 d3 f3"


def kinds(board):
    """The letters of the men that have a step on the board."""
    return {board.piece_at(move.from_square).upper() for move in board.legal_moves if move.from_square}


def refuges(board):
    return {text for text in moves(board) if "@" in text}


@pytest.mark.parametrize(
    ("army", "squares"),
    [
        ("Ke5 Mc1", STEPS),
        ("Me5 Kc1", STEPS),
        ("Se5 Kb1 Mc1", STEPS),
        ("Be5 Kb1 Mc1", f"{DIAGONALS} {SIDEWAYS}"),
        ("Ae5 Kb1 Mc1", f"{DIAGONALS} {SIDEWAYS} {KNIGHT}"),
    ],
)
def test_how_the_new_pieces_move(army, squares):
    assert targets(position("doubles-free", f"{army} kb10 mc10", FREE), "e5") == words(squares)


@pytest.mark.parametrize(("piece", "taken"), [("B", "g7"), ("A", "g7 d7"), ("S", "e6")])
def test_the_concubines_step_along_a_rank_or_file_does_not_take(piece, taken):
    board = position("doubles-free", f"{ROYALS} {piece}e5 pe6 pg7 pd7", FREE)
    assert targets(board, "e5") & words("e6 g7 d7") == words(taken)


def test_nor_does_it_check():
    assert not position("doubles", f"{ROYALS} ba2 aj2").is_check()


def test_a_samurai_is_not_royal():
    board = position("doubles-free", f"{ROYALS} Se5 re8", FREE)
    assert not board.is_check()
    assert "Se6" not in men(play(board, "e5e6 e8e6"))


def test_a_pawn_advances_two_from_the_third_rank_and_is_not_taken_en_passant():
    board = play(position("doubles", f"{ROYALS} Pe3 pd5", "w - - 0 1 D"), "e3e5")
    assert (fields(board), moves(board, "d5")) == ("b - - 0 1 D", {"d5d4"})


def test_a_pawn_promotes_to_a_rook_knight_concubine_or_samurai():
    assert moves(position("doubles", f"{ROYALS} Pe9"), "e9") == words("e9e10r e9e10n e9e10b e9e10s")


def test_a_step_must_leave_neither_royal_piece_attacked():
    assert kinds(position("doubles-free", f"{ROYALS} Na3 Nj3 ra8 rj8", FREE)) == set("KM")


@pytest.mark.parametrize("royals", ["ka10 mj7", "ma10 kj7"])
def test_mate_of_either_loses(royals):
    assert ending(play(position("doubles", f"Kc1 Mh1 Rd9 Re2 {royals}", FREE), "e2e10")) == "1-0 checkmate"


# Seats

ARMY = f"{ROYALS} Qb2 Bc2 Ad2 Re2 Nf2 Sg2 Ph3 qb9 bc9 ad9 re9 nf9 sg9 ph8 Pb3 Pc3 Pe3 pb8 pc8 pe8"
WOMAN, MAN = set("MQBAP"), set("KSRNP")


@pytest.mark.parametrize("side", "wb")
@pytest.mark.parametrize(
    ("variant", "number", "due"),
    [
        *[("doubles", 1, WOMAN), ("doubles", 2, MAN), ("doubles", 3, WOMAN), ("doubles", 40, MAN)],
        *[("doubles-free", 1, WOMAN), ("doubles-free", 2, WOMAN | MAN), ("doubles-free", 3, WOMAN | MAN)],
    ],
)
def test_the_move_number_says_who_is_due(variant, number, due, side):
    assert kinds(position(variant, ARMY, f"{side} - - 0 {number}")) == due


@pytest.mark.parametrize(
    ("variant", "due"), [("doubles", [WOMAN, MAN, MAN, WOMAN]), ("doubles-free", [WOMAN, *[WOMAN | MAN] * 3])]
)
def test_the_seats_change_after_blacks_step(variant, due):
    board = position(variant, ARMY)
    assert [kinds(play(board, step)) for step in ["h3h4", "h8h7", "h4h5", "h7h6"]] == due


def test_taking_refuge_is_a_step_of_that_pieces_partner():
    assert refuges(Board("doubles")) == {"M@-"}
    assert refuges(position("doubles", ARMY, "w - - 0 2 K,M")) == {"K@-"}
    assert refuges(position("doubles-free", ARMY, "w - - 0 2 K,M")) == words("K@- M@-")


def test_a_return_is_open_whoever_is_due():
    assert refuges(position("doubles", "Mj1 ka10 mj10 Pe3", "w - - 0 3 Ka1:0")) == {"K@a1"}


def test_if_the_partner_due_has_no_step_but_those_two_kinds_all_steps_are_open():
    board = position("doubles", f"{ROYALS} Re4 ra8", "w - - 0 3 K,M")
    assert moves(board) == words("a1b1 a1b2 e4a4 K@-")
    board = position("doubles", "Ka1 Mj1 Nj2 Ni2 Ni1 ka10 mj10", "w - - 0 3 K,M")
    assert (kinds(board), refuges(board)) == (set("KN"), words("K@- M@-"))
    board = position("doubles", "Ka1 Ne4 ka10 mj10", "w - - 0 3 Mj1:0")
    assert (kinds(board), refuges(board)) == (set("KN"), {"M@j1"})


def test_a_pawn_step_is_a_step_of_the_partner_due():
    assert moves(position("doubles", "Ka1 Mj1 Nj2 Ni2 Ni1 Pe4 ka10 mj10", "w - - 0 3")) == {"e4e5"}


# The extra double step


def test_once_a_game_a_team_may_advance_a_pawn_two_squares_from_any_other_rank():
    board = position("doubles", f"{ROYALS} Pe4 Pc5 pg7", "w - - 0 1 D,d")
    assert moves(board, "e4") == words("e4e5 e4e6")
    assert fields(play(board, "e4e6")) == "b - - 0 1 d"
    assert fields(play(board, "g7g5")) == "w - - 0 2"
    assert moves(board, "c5") == {"c5c6"}


@pytest.mark.parametrize(("blocker", "squares"), [("ne5", ""), ("ne6", "e5")])
def test_the_extra_double_step_needs_vacant_squares(blocker, squares):
    assert targets(position("doubles", f"{ROYALS} Pe4 {blocker}", "w - - 0 1 D"), "e4") == words(squares)


def test_the_extra_double_step_may_promote():
    board = position("doubles", f"{ROYALS} Pe8", "w - - 0 1 D")
    assert moves(board, "e8") == words("e8e9 e8e10r e8e10n e8e10b e8e10s")
    assert fields(play(board, "e8e10n")) == "b - - 0 1"


def test_another_piece_that_goes_two_squares_forward_does_not_spend_it():
    assert fields(play(position("doubles", f"{ROYALS} Qe4", "w - - 0 1 D"), "e4e6")) == "b - - 1 1 D"


# Refuge


def test_a_royal_piece_leaves_and_returns_once_and_neither_step_resets_the_count():
    board = play(position("doubles-free", f"{ROYALS} Pe3", "w - - 7 2 K,M,k"), "K@-")
    assert (board.piece_at("a1"), fields(board)) == (None, "b - - 8 2 Ka1:0,M,k")
    assert fields(play(board, "K@- K@a1")) == "b - - 10 3 M,ka10:0"
    assert fields(play(board, "K@a10")) == "w - - 11 4 M"
    assert (men(board), refuges(board)) == (words(f"{ROYALS} Pe3"), {"M@-"})


def test_refuge_may_be_taken_in_check_and_so_puts_off_mate():
    board = position("doubles", "Kc1 Mh1 Rd9 Re10 ka10 mj7", "b - - 0 2 k")
    assert (ending(board), moves(board)) == (None, {"K@-"})


def test_refuge_may_not_expose_the_other_royal_piece():
    assert refuges(position("doubles-free", "Ka1 Ma2 ka10 mj10 ra8", "w - - 0 2 K,M")) == set()


def test_on_the_second_turn_the_return_is_the_only_step_whoever_is_due():
    board = play(Board("doubles"), "M@- a8a7 a3a4")
    assert fields(board) == "b - - 0 2 D,K,Me1:1,d,k,m"
    assert moves(play(board, "a7a6")) == {"M@e1"}
    assert moves(position("doubles", "Mj1 ka10 mj10 Pe3", "w - - 0 3 Ka1:1")) == {"K@a1"}


def test_both_royal_pieces_may_be_away_and_the_first_to_leave_returns_first():
    board = play(Board("doubles"), "M@- a8a7 K@- a7a6")
    assert (fields(board), moves(board)) == ("w - - 0 3 D,Kf1:0,Me1:1,d,k,m", {"M@e1"})
    assert moves(play(board, "M@e1 a6a5")) == {"K@f1"}


def test_a_return_takes_an_enemy_and_then_resets_the_count():
    board = play(position("doubles", "Mj1 ka10 mj10 na1 Pe3", "w - - 7 3 Ka1:0"), "K@a1")
    assert (men(board), fields(board)) == (words(f"{ROYALS} Pe3"), "b - - 0 3")


@pytest.mark.parametrize(
    "others",
    [
        pytest.param("ka10 mj10 Na1", id="its own man stands there"),
        pytest.param("ka1 mj10", id="a royal enemy stands there"),
        pytest.param("ka10 mj10 ra8", id="the square is attacked"),
        pytest.param("ka10 mj10 rj8", id="the other royal piece is attacked"),
    ],
)
def test_a_team_that_cannot_return_on_the_second_turn_has_lost(others):
    assert ending(position("doubles", f"Mj1 Pe3 {others}", "w - - 0 3 Ka1:0")) is None
    assert ending(position("doubles", f"Mj1 Pe3 {others}", "w - - 0 3 Ka1:1")) == "0-1 no return from refuge"


def test_the_state_is_part_of_a_position():
    shuffle = "j1j2 j10j9 j2j1 j9j10"
    board = play(position("doubles-free", f"{ROYALS} Pe3", "w - - 0 2 K"), f"{shuffle} K@- j10j9 K@a1 j9j10 {shuffle}")
    assert ending(board) is None
    assert ending(play(board, shuffle)) == "1/2-1/2 repetition"


def test_nothing_but_royal_pieces_is_a_draw():
    assert ending(position("doubles", ROYALS, "w - - 0 9 K,M")) == "1/2-1/2 insufficient material"
    assert ending(position("doubles", "Mj1 ka10 mj10", "w - - 0 9 Ka1:0")) == "1/2-1/2 insufficient material"
