"""How each piece moves, takes and checks."""

import pytest
from positions import moves, position, targets, words

from tenfold import Board

# What each pattern reaches from e5 on an empty board of ten by ten.
NORTH, SOUTH, SIDEWAYS = "e6 e7 e8 e9 e10", "e4 e3 e2 e1", "a5 b5 c5 d5 f5 g5 h5 i5 j5"
NORTH_DIAGONALS, SOUTH_DIAGONALS = "f6 g7 h8 i9 j10 d6 c7 b8 a9", "d4 c3 b2 a1 f4 g3 h2 i1"
ROOK = f"{NORTH} {SOUTH} {SIDEWAYS}"
BISHOP = f"{NORTH_DIAGONALS} {SOUTH_DIAGONALS}"
KNIGHT = "d7 f7 c6 g6 c4 g4 d3 f3"
CAMEL = "d8 f8 b6 h6 b4 h4 d2 f2"
ELEPHANT = "c7 g7 c3 g3"
DABBABANTE = "e7 e9 e3 e1 a5 c5 g5 i5"
KINGS = "Kb1 ki10"  # Off all of those squares.
# Where a lone knight or king may stand without attacking one of those kings.
FREE = {f"{file}{rank}" for file in "abcdefghij" for rank in range(1, 11)} - words(
    "e5 b1 a1 a2 b2 c1 c2 a3 c3 d2 i10 h10 j10 h9 i9 j9 g9 h8 j8"
)

PIECES = [  # Game, letter, where it moves from e5, and where it takes if that differs.
    ("capablancan", "A", f"{BISHOP} {KNIGHT}", None),
    ("capablancan", "C", f"{ROOK} {KNIGHT}", None),
    ("warriors", "A", f"{BISHOP} {KNIGHT}", None),
    ("warriors", "C", f"{ROOK} {KNIGHT}", None),
    ("falcon", "F", f"{NORTH_DIAGONALS} {SOUTH}", None),
    ("falcon", "H", f"{NORTH} {SOUTH_DIAGONALS}", None),
    ("falcon", "f", f"{SOUTH_DIAGONALS} {NORTH}", None),
    ("falcon", "h", f"{SOUTH} {NORTH_DIAGONALS}", None),
    ("halfqueen", "I", BISHOP, ROOK),
    ("halfqueen", "S", ROOK, BISHOP),
    ("wyvern", "W", f"{ROOK} {BISHOP} {KNIGHT}", None),
    ("oriental", "R", ROOK, None),
    ("oriental", "N", KNIGHT, None),
    ("oriental", "P", "e6", "d6 f6"),
    ("oriental", "C", "", None),
    ("oriental", "L", CAMEL, None),
    ("oriental", "E", ELEPHANT, None),
    ("oriental", "F", "d6 f6 d4 f4", None),
    ("dabbabante", "D", DABBABANTE, None),
    ("dabbabante-compound", "D", f"{DABBABANTE} {ELEPHANT} i9 a9 a1 i1", None),
    ("warriors", "U", CAMEL, None),
    ("warriors", "X", ROOK, ""),
    ("warriors", "O", BISHOP, ""),
    ("warriors-fil", "F", f"d6 e6 f6 d5 f5 d4 e4 f4 e7 e3 c5 g5 {ELEPHANT}", None),
]


@pytest.mark.parametrize(("variant", "letter", "quiet", "taking"), PIECES, ids=[f"{p[0]}-{p[1]}" for p in PIECES])
def test_a_piece_moves_takes_and_checks_on_its_own_squares(variant, letter, quiet, taking):
    white = letter.isupper()
    own_turn, enemy_turn = ("w - - 0 1", "b - - 0 1") if white else ("b - - 0 1", "w - - 0 1")
    prey, own_king, enemy_king = ("n", "Kb1", "k") if white else ("N", "ki10", "K")
    attacked = words(quiet if taking is None else taking)

    def takes(square):
        return square in targets(position(variant, f"{KINGS} {letter}e5 {prey}{square}", own_turn), "e5")

    def checks(square):
        return position(variant, f"{own_king} {letter}e5 {enemy_king}{square}", enemy_turn).is_check()

    assert targets(position(variant, f"{KINGS} {letter}e5", own_turn), "e5") == words(quiet)
    assert set(filter(takes, FREE)) == attacked & FREE
    assert set(filter(checks, FREE)) == attacked & FREE


def test_the_janus_is_an_archbishop():
    assert targets(position("janus", "Kj1 Ja1 kj8"), "a1") == words("b2 c3 d4 e5 f6 g7 h8 b3 c2")


def test_the_commander_is_a_king():
    assert targets(position("oriental", "Ke5 ki10 rd10"), "e5") == words("e6 f6 f5 f4 e4")


def test_a_rider_stops_at_the_first_man():
    assert targets(position("falcon", f"{KINGS} He5 pe7 Pd4 pf4"), "e5") == words("e6 e7 f4")


def test_a_biok_is_stopped_by_a_man_that_it_cannot_take():
    assert targets(position("halfqueen", "Kb1 ki10 Ia1 pc3 pa5 pa7"), "a1") == words("b2 a5")


@pytest.mark.parametrize("screen", ["Pe6", "pe6"])
def test_the_oriental_cannon_moves_and_takes_only_past_one_screen_of_either_colour(screen):
    assert targets(position("oriental", f"{KINGS} Ce5 {screen} pe9 re10"), "e5") == words("e7 e8 e9")
    assert targets(position("oriental", f"{KINGS} Ce5 {screen} Pe8 re10"), "e5") == words("e7")


@pytest.mark.parametrize("screen", ["Pa4", "pa4"])
def test_the_warriors_cannon_takes_only_the_next_piece_past_one_screen(screen):
    assert targets(position("warriors", f"{KINGS} Xa1 {screen} pa7 na9"), "a1") == words("a2 a3 a7")


@pytest.mark.parametrize("screen", ["Pd4", "pd4"])
def test_the_monk_is_a_cannon_on_the_diagonals(screen):
    assert targets(position("warriors", f"{KINGS} Oa1 {screen} pf6 ph8"), "a1") == words("b2 c3 f6")


@pytest.mark.parametrize(("variant", "cannon"), [("oriental", "c"), ("warriors", "x")])
def test_a_cannon_checks_past_exactly_one_screen(variant, cannon):
    for screens, check in [("", False), ("Na4", True), ("na4", True), ("Na4 na6", False)]:
        assert position(variant, f"Ka1 ki10 {cannon}a9 {screens}").is_check() == check


def test_a_man_may_not_become_the_screen_against_its_own_king():
    assert targets(position("warriors", "Ka1 Nc4 xa9 ki10"), "c4") == words("b2 b6 d2 d6 e3 e5")


def test_one_of_two_screens_may_leave_the_line_only_to_take_the_cannon():
    assert targets(position("warriors", "Ka1 Na4 pa6 xa9 ki10"), "a4") == set()
    assert targets(position("warriors", "Ka1 Ra6 Na4 xa8 ki10"), "a6") == words("a5 a7 a8")


def test_a_cannons_check_is_met_by_adding_a_screen_or_removing_it():
    board = position("warriors", "Ka1 Na4 Rj6 xa9 ki10")
    assert moves(board) == words("a4b2 a4b6 a4c3 a4c5 j6a6 a1b1 a1b2")


def test_taking_the_screen_does_not_meet_a_cannons_check():
    assert targets(position("warriors", "Ka1 Rj6 pa6 xa9 ki10"), "j6") == set()


def test_the_dabbabante_leaps_over_anything_and_its_check_cannot_be_covered():
    board = position("dabbabante", "Kj2 ki10 Da1 Pa3 pa4 pa5 pa7 Nb1 Nc1")
    assert targets(board, "a1") == words("a5 a7 a9 e1 g1 i1")
    assert moves(position("dabbabante", "Ka1 Rj3 Pa5 da9 ki10")) == words("a1a2 a1b1 a1b2")


def test_the_fil_is_not_royal():
    board = position("warriors-fil", f"{KINGS} Fe5 re9 rd9")
    assert not board.is_check()
    assert "d5" in targets(board, "e5")


def test_a_position_may_have_more_than_256_moves():
    fen = "2Q5nk/4Q3pp/8Q1/1Q8/3Q6/6Q3/Q8Q/7Q2/5Q4/K9 w - - 0 1"
    assert len(Board("capablancan", fen).legal_moves) == 287
