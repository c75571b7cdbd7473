"""Circean chess."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words


@pytest.mark.parametrize(
    ("piece", "step", "after"),
    [
        ("P", "e5e6", "Ne6"),
        ("N", "e5f7", "Bf7"),
        ("B", "e5g7", "Rg7"),
        ("R", "e5e8", "Qe8"),
        ("Q", "e5b5", "Kb5"),
        ("K", "e5e4", "Ke4"),
    ],
)
def test_every_step_changes_its_piece_but_a_king_and_every_change_resets_the_count(piece, step, after):
    board = play(position("circean", f"{piece}e5 pj9", "w - - 7 1"), step)
    assert men(board) == {after, "pj9"}
    assert board.halfmove_clock == (8 if piece == "K" else 0)


def test_a_piece_takes_as_what_it_was():
    assert men(play(position("circean", "Pe5 rd6 pj9"), "e5d6")) == words("Nd6 pj9")


def test_a_pawn_advances_one_square_and_becomes_a_knight_even_on_the_last_rank():
    board = position("circean", "Pa1 Pe3 Pc9 pj8")
    assert moves(board) == words("a1a2 e3e4 c9c10")
    assert play(board, "c9c10").piece_at("c10") == "N"


@pytest.mark.parametrize(("mover", "kind", "limit"), [("P", "N", 4), ("N", "B", 3), ("B", "R", 3), ("R", "Q", 2)])
def test_a_step_may_not_pass_the_limit_of_the_next_kind(mover, kind, limit):
    def can_move(own, enemy=0):
        others = [f"{kind}{file}1" for file in "bcdf"[:own]] + [f"{kind.lower()}{file}10" for file in "bcdf"[:enemy]]
        return bool(moves(position("circean", f"{mover}e5 pj9 {' '.join(others)}"), "e5"))

    assert can_move(limit - 1, limit)
    assert not can_move(limit)


def test_there_is_no_limit_to_kings():
    assert "e5e6" in moves(position("circean", "Ka1 Kb1 Kc1 Kd1 Ke1 Kf1 Qe5 pj9"))


def test_a_step_must_leave_no_king_attacked():
    board = position("circean", "Ka1 Kj1 Ra3 Bj3 ra9 rj9")
    assert targets(board, "a3") == words("a2 a4 a5 a6 a7 a8 a9")
    assert targets(board, "j3") == set()


def test_a_queen_may_not_become_a_king_on_an_attacked_square():
    assert targets(position("circean", "Qa1 Pb2 Pb1 pb4 ra6 kb7"), "a1") == set()
    assert targets(position("circean", "Qa1 Pb2 Pb1 pb4 kb7"), "a1") == words("a2 a4 a5 a9 a10")


def test_a_fork_of_two_kings_mates():
    assert ending(play(position("circean", "Pe4 kd7 kf7"), "e4e5")) == "1-0 checkmate"


def test_a_piece_checks_even_when_the_limits_forbid_it_to_move():
    board = position("circean", "Ne5 Ba1 Bb1 Bc1 kd7", "b - - 0 1")
    assert board.is_check()


def test_a_side_with_no_piece_loses_even_to_a_bare_king():
    assert ending(play(position("circean", "Ke5 pe6"), "e5e6")) == "1-0 no pieces left"


def test_a_side_with_pieces_but_no_step_and_no_king_attacked_is_stalemated():
    assert ending(position("circean", "Pe5 pe6")) == "1/2-1/2 stalemate"


def test_nothing_but_kings_is_a_draw():
    assert ending(play(position("circean", "Ka1 Qb3 kj10"), "b3b4")) == "1/2-1/2 insufficient material"
    assert ending(position("circean", "Ka1 Nb3 kj10")) is None


def test_the_en_passant_field_is_ignored():
    assert fields(position("circean", "Pe5 pd5", "b - e4 0 1")) == "b - - 0 1"
