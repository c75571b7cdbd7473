"""Ambi-Chess."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

from tenfold import Board, IllegalMoveError
from tenfold.board import game_of
from tenfold.movegen.game import step_text

KINGS = "Ka1 K~j1 k~a10 kj10"


def files(board):
    return {move.from_square[0] for move in board.legal_moves}


def test_a_turn_is_a_step_of_the_owners_left_half_and_then_one_of_the_right():
    board = Board("ambi")
    assert files(board) == set("abcde")
    assert files(play(board, "a3a4")) == set("fghij")
    assert files(play(board, "j3j4")) == set("fghij")
    assert files(play(board, "j8j7")) == set("abcde")


def test_the_clock_counts_steps_and_the_side_and_move_number_wait_for_the_end_of_the_turn():
    board = Board("ambi")
    seen = [fields(play(board, step)) for step in ["c1c2", "h1h2", "h10h9", "c10c9"]]
    assert seen == ["w - - 1 1 R", "b - - 2 1", "b - - 3 1 R", "w - - 4 2"]


def test_a_turn_is_written_with_a_comma_and_may_not_run_on():
    assert fields(play(Board("ambi"), "a3a5,j3j5")) == "b - - 0 1"
    with pytest.raises(IllegalMoveError):
        Board("ambi").push_uci("a3a5,j3j5,j8j7")


def test_a_man_keeps_its_half_wherever_it_goes():
    board = play(position("ambi", f"{KINGS} Rb2 R~i3"), "b2h2,i3c3 j10j9,a10a9")
    assert men(board) >= words("Rh2 R~c3")
    assert {move.from_square for move in board.legal_moves} == words("a1 h2")


def test_a_promoted_pawn_keeps_its_half():
    board = position("ambi", "Ka1 K~j1 k~a7 kj7 Pe9 P~f9")
    assert moves(board, "e9") == words("e9e10q e9e10r e9e10b e9e10n")
    assert moves(play(board, "e9e10n"), "f9") == words("f9f10q f9f10r f9f10b f9f10n")
    assert men(play(board, "f9f10r")) >= words("Ne10 R~f10")


def test_either_step_may_meet_a_check_on_either_king():
    board = position("ambi", f"{KINGS} R~e4 ra8")
    assert board.is_check()
    assert moves(board) == words("a1a2 a1b1 a1b2")
    assert moves(play(board, "a1a2")) == {"e4a4"}
    assert moves(play(position("ambi", f"{KINGS} Re4 rj8"), "e4e5")) == words("j1i1 j1i2")


@pytest.mark.parametrize(
    ("others", "tried"),
    [("R~e4 N~c7 ra8", "e4a4 c7a8 c7a6"), ("R~e4 N~h2 rj8", "e4j4 h2j3 j1i1 j1i2 j1j2"), ("R~b7 nb3", "b7b3")],
)
def test_only_right_steps_that_might_meet_a_check_are_tried_since_trying_all_can_lose_on_time(others, tried):
    game = game_of(position("ambi", f"{KINGS} {others}", "w - - 0 1 R"))
    assert {step_text(game.variant, step) for step in game.candidates()} == words(tried)


def test_a_left_step_may_expose_a_king_only_if_a_right_step_can_mend_it():
    assert targets(position("ambi", f"{KINGS} Na3 ra8"), "a3") == set()
    board = play(position("ambi", f"{KINGS} Na3 ra8 R~e4"), "a3b5")
    assert moves(board) == {"e4a4"}


def test_a_right_step_may_expose_neither_king():
    board = position("ambi", f"{KINGS} N~a3 N~j3 ra8 rj8", "w - - 0 1 R")
    assert {move.from_square for move in board.legal_moves} == {"j1"}


def test_no_step_takes_a_king():
    board = play(position("ambi", f"{KINGS} Na5 R~a3"), "a5c6")
    assert targets(board, "a3") & words("a9 a10") == {"a9"}


@pytest.mark.parametrize("kings", ["k~a10 kj7", "ka10 k~j7"])
def test_mating_either_king_wins(kings):
    board = position("ambi", f"Kc1 K~h1 Rd9 R~e2 {kings}")
    assert ending(play(board, "c1c2,e2e10")) == "1-0 checkmate"


def test_a_fork_of_both_kings_is_met_by_moving_both():
    board = position("ambi", "Ka1 K~j1 Ne5 kd7 k~f7", "b - - 0 1")
    assert ending(play(board, "d7d8,f7f8")) is None


@pytest.mark.parametrize("kings", ["k~a10 kj7", "ka10 k~j7"])
def test_a_side_is_stalemated_if_either_half_cannot_step(kings):
    assert ending(position("ambi", f"Kc1 K~h1 Qb8 {kings}", "b - - 0 1")) == "1/2-1/2 stalemate"


def test_there_is_no_en_passant():
    board = play(position("ambi", f"{KINGS} P~e3 pd5"), "a1a2,e3e5")
    assert (fields(board), moves(board, "d5")) == ("b - - 0 1", {"d5d4"})


def test_draws_are_judged_only_when_a_turn_ends():
    board = play(position("ambi", f"{KINGS} P~e3", "w - - 99 60"), "a1a2")
    assert ending(board) is None
    assert ending(play(board.copy(), "e3e4")) is None
    assert ending(play(board, "j1j2")) == "1/2-1/2 fifty moves"
    board = play(position("ambi", f"{KINGS} nb2"), "a1b2")
    assert ending(board) is None
    assert ending(play(board, "j1j2")) == "1/2-1/2 insufficient material"


def test_the_third_occurrence_at_the_end_of_a_turn_draws():
    shuffle = "a1a2,j1j2 j10j9,a10a9 a2a1,j2j1 j9j10,a9a10"
    board = play(position("ambi", f"{KINGS} Pe3"), shuffle)
    assert ending(board) is None
    assert ending(play(board, shuffle)) == "1/2-1/2 repetition"
    assert ending(play(board, "a1a2")) is None
