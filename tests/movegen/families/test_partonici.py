"""Scaci Partonici."""

import pytest
from positions import ending, fields, men, moves, play, position, targets, words

BLACK = "b - - 0 1"
FOUR = "+Ka1 +Kc1 +Ke1 +Kg1"


def state(board):
    return board.fen().split()[6:]


@pytest.mark.parametrize(
    ("piece", "squares"),
    [
        ("K", "d8 e8 f8"),
        ("R", "e8"),
        ("B", "d8 c9 b10 f8 g9 h10"),
        ("Q", "e8 d8 c9 b10 f8 g9 h10"),
        ("N", "c8 d9 f9 g8"),
        ("P", "e8"),
    ],
)
def test_men_move_only_toward_the_enemy_and_to_vacant_squares(piece, squares):
    assert targets(position("partonici", f"{piece}e7 ne9"), "e7") == words(squares)


def test_a_pawn_steps_one_square_and_never_aside():
    assert moves(position("partonici", "Pa2 Pe3 nd4")) == words("a2a3 e3e4")


@pytest.mark.parametrize(
    ("man", "step", "after"),
    [("Pe9", "e9e10", "+Qe10"), ("Ke9", "e9d10", "+Kd10"), ("Ne9", "e9g10", "+Ng10"), ("re2", "e2e1", "+re1")],
)
def test_a_man_on_the_enemys_back_rank_is_promoted_and_a_pawn_to_a_queen(man, step, after):
    board = position("partonici", f"{man} Pa5 pj6", "w - - 0 1" if man[0].isupper() else BLACK)
    assert men(play(board, step)) == {after, "Pa5", "pj6"}


def test_a_promoted_man_has_all_its_directions_for_good():
    board = play(position("partonici", "+Ne10 pa9"), "e10d8 a9a8")
    assert (board.piece_at("d8"), targets(board, "d8")) == ("+N", words("c10 e10 b9 f9 b7 f7 c6 e6"))


@pytest.mark.parametrize(
    ("others", "taken"),
    [
        pytest.param("nf5 Pg5", "nf5", id="one gripped"),
        pytest.param("nf6 kg7 ph8 Pi9", "nf6 kg7 ph8", id="a run gripped"),
        pytest.param("nf5 Pg5 ne4 Pe3 nd6 Pc7", "nf5 ne4 nd6", id="grips in several directions"),
        pytest.param("nf5 Ph5", "", id="a gap before the friend"),
        pytest.param("nf5 nh5 Pi5", "", id="a broken run"),
        pytest.param("ng5 Ph5", "", id="a gap before the run"),
        pytest.param("nd5 nc5 nb5 na5", "", id="a run to the edge"),
        pytest.param("nd5 nf5", "nd5 nf5", id="two parted"),
        pytest.param("nd4 Pf6 Pg7 nh8 ni9", "nd4 nh8", id="parted by a run"),
        pytest.param("nd5 nf5 ne4 ne6 nd6 nf4", "nd5 nf5 ne4 ne6 nd6 nf4", id="parted on several lines"),
        pytest.param("nd5 Pf5 nh5", "", id="a run closed at one end"),
        pytest.param("nd5 nf5 ng5 Ph5", "nd5 nf5 ng5", id="gripped and parted together"),
    ],
)
def test_a_step_takes_the_runs_that_it_grips_and_the_pairs_that_it_parts(others, taken):
    board = position("partonici", f"Nd3 pa9 {others}")
    assert men(play(board, "d3e5")) == words(f"Ne5 pa9 {others}") - words(taken)


def test_the_square_that_a_man_has_left_counts_as_vacant():
    assert men(play(position("partonici", "Re4 ne3 ne6"), "e4e5")) == words("Re5 ne3 ne6")


def test_a_man_that_steps_between_two_enemies_takes_them_and_is_not_taken():
    assert men(play(position("partonici", "Pd5 Pf5 Pa2 re9", BLACK), "e9e5")) == words("re5 Pa2")


def test_a_promoting_step_takes_too():
    assert men(play(position("partonici", "Pe9 nd10 nf10 pa9"), "e9e10")) == words("+Qe10 pa9")


def test_a_side_wins_once_it_has_led_through_five_enemy_steps():
    board = position("partonici", "+Ka1 +Kc1 +Ke1 Pg9 Pc3 pj9")
    assert state(play(board, "g9g10")) == []
    for count in range(1, 5):
        assert state(play(board, f"j{10 - count}j{9 - count}")) == [str(count)]
        assert state(play(board, f"c{2 + count}c{3 + count}")) == [str(count)]
        assert ending(board) is None
    assert (state(play(board, "j5j4")), ending(board), moves(board)) == (["5"], "1-0 lead held", set())


@pytest.mark.parametrize(
    ("variant", "army", "count"),
    [
        pytest.param("partonici", FOUR, ["1"], id="four promoted"),
        pytest.param("partonici-pawns", FOUR, ["1"], id="four with more pawns"),
        pytest.param("partonici", "+Ka1 +Kc1 +Ke1 Kg1", [], id="three promoted"),
        pytest.param("partonici", f"{FOUR} pa9 pb9 pc9", [], id="equal numbers"),
        pytest.param("partonici-five", FOUR, [], id="four of five"),
        pytest.param("partonici-five", f"{FOUR} +Ki1", ["1"], id="five of five"),
    ],
)
def test_a_lead_needs_more_men_and_enough_promoted_ones(variant, army, count):
    assert state(play(position(variant, f"{army} pj9", BLACK), "j9j8")) == count


def test_a_break_in_the_lead_starts_the_count_again_even_on_the_fifth_step():
    board = play(position("partonici", f"{FOUR} Pa5 Pb5 Pj9 rb3", "b - - 0 1 4"), "b3b1")
    assert (state(board), ending(board)) == ([], None)


def test_a_step_that_takes_over_the_lead_starts_from_nothing():
    army = f"{FOUR} Pa5 Pb5 +rb3 +kf8 +kh8 +kj8 pa9"
    board = play(position("partonici", army, "b - - 0 1 3"), "b3b1")
    assert state(board) == []
    assert state(play(board, "a5a6")) == ["1"]


@pytest.mark.parametrize(("extra", "result"), [("", "1/2-1/2"), ("pa9", "0-1"), ("Pe4", "1-0")])
def test_when_a_side_has_no_step_the_side_with_more_men_wins(extra, result):
    assert position("partonici", f"Pe5 pe6 {extra}").result() == result


@pytest.mark.parametrize(("extra", "result"), [("", "1/2-1/2"), ("pa9", "0-1"), ("Pe4", "1-0")])
def test_a_repetition_or_a_hundred_steps_give_the_game_to_the_side_with_more_men(extra, result):
    shuffle = "a1a2 j10j9 a2a1 j9j10"
    board = play(position("partonici", f"+Ka1 +kj10 {extra}"), shuffle)
    assert board.result() == "*"
    assert play(board, shuffle).result() == result
    assert play(position("partonici", f"+Ka1 +kj10 {extra}", "w - - 99 60"), "a1a2").result() == result


@pytest.mark.parametrize(("step", "clock"), [("a1a2", 8), ("h2h3", 0), ("a1b2", 0)])
def test_a_capture_or_a_step_of_an_unpromoted_man_resets_the_count(step, clock):
    board = play(position("partonici", "+Ka1 Rh2 nc3 Pd4 pj9", "w - - 7 1"), step)
    assert fields(board) == f"b - - {clock} 1"
