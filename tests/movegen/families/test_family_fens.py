"""Each family refuses a malformed or impossible FEN with its cause, and accepts all that play can reach."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import ending, fields, men, moves, play, position

from tenfold import Board, InvalidFenError

ROYALS, HALVES = "Ka1 Mj1 ka10 mj10", "Ka1 K~j1 k~a10 kj10"
LEAD = "+Ka1 +Kc1 +Ke1 +Kg1 pj9"
W, B = "w - - 0 1", "b - - 0 1"


@pytest.mark.parametrize(
    ("variant", "army", "rest", "cause"),
    [
        ("centaur", "Ka1 Kb1 kj10", W, "White has 2 kings"),
        ("centaur-double", "Ka1 kh10 ki10 kj10", W, "Black has 3 kings"),
        ("centaur-double", "Ra1 kj10", W, "White has no king"),
        ("centaur-double", "Ka1 Kb1 Rj1 kj10", W, "in check, from j1"),
        ("centaur", "Ka1 kb3", W, "in check, from a1"),
        ("centaur", "Ka1 Ne5 kj10", W, "no piece 'N'"),
        ("imitante", "Ka1 Ii9 kj10", W, "in check, from i9"),
        ("imitante", "Ka1 Pe10 kj10", W, "pawn stands on e10"),
        ("chimaera", "Xa1 kj10", W, "White has no king"),
        ("gorgona", "Ka1 Rj1 kj10", W, "in check, from j1"),
        ("gorgona-terrible", "Ka1 Gj1 kj10", W, "in check, from j1"),
        ("duffers", "Ka1 Rj1 kj10", W, "in check, from j1"),
        ("circean", "Ka1 Rj1 ka10 kj10", W, "in check, from j1"),
        ("circean", "Na1 Nb1 Nc1 Nd1 Ne1 pj9", W, "at most 4 knights"),
        ("circean", "Pa1 qa10 qb10 qc10", W, "at most 2 queens"),
        ("circean", "Pa10 pj9", W, "a10 would have been promoted"),
        ("circean", "Pa1", W, "not to move has no pieces"),
        ("ambi", "Ka1 K~j1 R~j2 k~a10 kj10", W, "in check, from j2"),
        ("ambi", "Ka1 K~j1 Ra2 k~a10 kj10", W, "in check, from a2"),
        ("ambi", f"{HALVES} Ke5", W, "White has 3 kings"),
        ("ambi", f"{HALVES} ra8", f"{W} R", "right half .* no legal step"),
        ("ambi", f"{HALVES} P~e10", W, "pawn stands on e10"),
        ("ambi", f"{HALVES} +Re5", W, r"no piece '\+R'"),
        ("damate", "Ra1", W, "not to move has no pieces"),
        ("damate", "Pe6 kj10", W, "e6 would have been promoted"),
        ("damate", "Ka1 pe5", W, "e5 would have been promoted"),
        ("damate", "Za1 kj10", W, "no piece 'Z'"),
        ("damatic", "Ka1 rj10", W, "one king"),
        ("damatic", "Ka1 Kb1 kj10", W, "one king"),
        ("damatic", "Ra1 na3 kj10", f"{W} a1", "king is taken .* middle of a turn"),
        ("butter", "Ra1", W, "not to move has no pieces"),
        ("butter", "Ra1 pe1", W, "e1 would have been promoted"),
        ("butter-tweedle", "R~a1 kj10", W, "no piece 'R~'"),
        ("obstacles", "Ra10 kj9", W, "already won"),
        ("obstacles", "Ra10 kj1", B, "already won"),
        ("partonici", "Ra10 kj9", W, "a10 would have been promoted"),
        ("partonici", "Ra2 pj1", W, "j1 would have been promoted"),
        ("partonici", "+Pa5 kj9", W, r"no piece '\+P'"),
        ("partonici", LEAD, f"{B} 5", "winner must be the side to move"),
        ("doubles", "Ka1 ka10 mj10", W, "one M"),
        ("doubles", f"{ROYALS} ke5", W, "one k"),
        ("doubles", ROYALS, f"{W} Kb1:0", "one K"),
        ("doubles", "ka10 mj10", f"{W} Ka1:1,Mb1:1", "same turn"),
        ("doubles", "ka10 mj10", f"{W} Ka1:0,Mb1:0", "same turn"),
        ("doubles", "Ka1 Mj1", f"{W} ka10:0,ma10:1", "same square"),
        ("doubles", f"{ROYALS} Rj2", W, "in check, from j2"),
        ("doubles", f"{ROYALS} Pe10", W, "pawn stands on e10"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(variant, army, rest, cause):
    with pytest.raises(InvalidFenError, match=cause):
        position(variant, army, rest)


@pytest.mark.parametrize(
    ("army", "hand", "cause"),
    [
        ("Ka1 kh8", "X", "hand cannot hold 1 of 'X'"),
        ("Ka1 kh8", "2P", "hand cannot hold 1 of '2'"),
        ("Ka1 kh8", "P" * 16, "hand cannot hold 16 of 'P'"),
        ("Ka1 kh8", "K", "White has 2 kings"),
        ("Ka1", "Q", "Black has no king"),
        ("Ra1", "Kk", "before its king"),
        ("Ka1 Rh1 kh8", "Pp", "in check, from h1"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(army, hand, cause):
    with pytest.raises(InvalidFenError, match=cause):
        position("meyer", army, hand=hand)


BAD_STATES = [
    *[(name, "Ka1 kh8", "R 1 a1 D") for name in ["centaur", "imitante", "chimaera", "gorgona", "duffers"]],
    *[(name, "Ka1 kh8", "R 1 a1 D") for name in ["circean", "butter", "obstacles", "meyer"]],
    ("ambi", HALVES, "L r R,R R, RR 1"),
    ("damate", "Ra1 Rb1 na3 kj10", "b1 a3 c5 a0 a11 k1 a1,b1 a1, R"),
    ("partonici", LEAD, "0 6 -1 01 1,2 R \N{ARABIC-INDIC DIGIT ONE}"),
    ("partonici-five", LEAD, "1 5"),
    ("doubles", "Mj1 ka10 mj10", "Ka1 Ka1: Ka1:2 Kk1:0 Ka11:0 K:0 K,Ka1:0 Ka1:0,Kb1:0 Ka1:0,D,D Ka1:0, Ka1:0,Q Da1:0"),
]


@pytest.mark.parametrize(("variant", "army", "states"), BAD_STATES, ids=[case[0] for case in BAD_STATES])
def test_a_state_that_the_game_does_not_define_is_refused(variant, army, states):
    for state in states.split():
        with pytest.raises(InvalidFenError, match=r"the state .* does not fit"):
            position(variant, army, f"{W} {state}")


def test_state_tokens_are_read_in_any_order_and_written_in_ascii_order():
    assert fields(position("doubles", "Mj1 ka10 mj10", f"{W} m,d,Ka1:0,M,D")) == f"{W} D,Ka1:0,M,d,m"


@pytest.mark.parametrize(
    ("variant", "army", "rest", "line"),
    [
        pytest.param("centaur-double", "Ka1 Kb1 ra9 kj10", W, "b1c3", id="a spare centaur left attacked"),
        pytest.param("chimaera", "Kb1 Xe1 pe6 ki10", W, "e1e6", id="a pawn on its last rank"),
        pytest.param("chimaera", "Kb1 Xe10 pe6 ki10", W, "e10e6", id="a pawn on its first rank"),
        pytest.param("gorgona", "Kh8 Gj5 kj10", W, "h8i9", id="kings side by side"),
        pytest.param("gorgona", "Ka1 Ge9 ra9 kj8", W, "a1a2", id="a king before a petrified rook"),
        pytest.param("circean", "Ke5 pe6", W, "e5e6", id="circean won"),
        pytest.param("ambi", f"{HALVES} Na5 R~a3", W, "a5c6", id="a check given in mid-turn"),
        pytest.param("ambi", f"{HALVES} R~e4 ra8", W, "a1a2", id="a check borne in mid-turn"),
        pytest.param("damate", "Ra1 na3 nd5", W, "a1a5", id="a series of jumps"),
        pytest.param("damate", "Ra1 ka5", W, "a1a6", id="damate won"),
        pytest.param("damatic", "Kj1 Ra1 ka5 na8", W, "a1a6", id="damatic won"),
        pytest.param("damatic", "Kj1 Ra1 ka5", W, "a1a6", id="damatic won with the last man"),
        pytest.param("butter", "Ra1 kb9", W, "a1a8", id="butter won"),
        pytest.param("obstacles", "Pa9 kj9", W, "a9a10", id="obstacles won"),
        pytest.param("partonici", LEAD, f"{B} 4", "j9j8", id="partonici won"),
        pytest.param("partonici", "Re1 nd5 nf5", W, "e1e5", id="partonici with one army left"),
        pytest.param("doubles-free", f"{ROYALS} Pe3", "w - - 0 2 K,M", "K@- a10a9 M@-", id="both away"),
        pytest.param("doubles", f"{ROYALS} rb8", "w - - 0 2 K", "K@- b8a8 j1j2 j10j9", id="no return"),
    ],
)
def test_an_odd_or_finished_position_that_play_reaches_is_read_back(variant, army, rest, line):
    board = play(position(variant, army, rest), line)
    again = Board(variant, board.fen())
    assert (again.fen(), men(again), moves(again), ending(again)) == (
        board.fen(),
        men(board),
        moves(board),
        ending(board),
    )


SEEDS = {  # Positions in which each family's own rules are close at hand.
    "centaur-double": ["k8k/4P5/3p6/10/4r5/2Q2b4/10/3P6/4p5/K8K w - - 0 1"],
    "imitante": ["r4k3r/2P7/3i6/10/10/3pP1n3/2I7/10/1p8/R4K3R b KQkq e4 0 1"],
    "chimaera": ["r1P2k3r/2P7/3x6/10/10/3pP1n3/2X7/10/1p8/R1p2K3R b KQkq e4 0 1"],
    "gorgona": ["r4k3r/2P7/3g6/10/10/3pP1n3/2G7/10/1p8/R4K3R b KQkq e4 0 1"],
    "duffers": ["r4k4/2P7/3a6/10/10/3pP1n3/2C7/10/1p8/5K3R b - e4 0 1"],
    "circean": ["k3k4p/2P7/3q6/10/1r8/3pP1n3/2B7/6Q3/6p3/P1K6K w - - 0 1"],
    "ambi": ["k~8k/2P~7/3q6/10/10/3p~P1n~3/2B7/7R~2/6p3/K8K~ w - - 0 1 R"],
    "damate": ["k9/10/4n5/3N6/1p3q4/2P2P4/10/7R2/4b5/K8K w - - 0 1 d7"],
    "damatic": ["10/1k8/4n5/3A6/1p3c4/2P2P4/10/1K5R2/4b5/10 w - - 0 1 d7", "10/10/10/10/10/10/10/10/1r8/K9 b - - 0 1"],
    "butter": ["k9/2P7/4n5/10/1p3q4/10/10/7R2/P3p5/K9 w - - 0 1", "10/10/10/10/10/10/10/10/1r8/10 w - - 0 1"],
    "obstacles": ["k2r6/10/2P1n5/10/1p8/2P7/4p5/7R2/P9/K9 w - - 0 1"],
    "partonici": ["+K1+N7/4P5/+r1n7/1P8/2p1p5/3R6/10/+B1+Q7/4p5/10 b - - 0 1 4"],
    "meyer": ["8/8/8/8/8/8/8/7K[QRPkqnp] b - - 0 1", "k1P5/4P3/8/8/4Pp2/3p4/6p1/K1P5[] b - e2e3 0 1"],
    "doubles": [
        "k8m/10/4P5/10/1r8/10/3a6/2p7/7S2/10 w - - 0 3 D,Ka1:0,Mj1:1,d,k,m",
        "9m/10/4P5/10/1r8/10/3a6/2p7/7S2/K8M b - - 0 2 D,K,M,d,ka10:0,m",
    ],
}
PATCHES = [*"KkMmPpQqRrNnGgXxIiDdwb-/ ,:~+[]012345", "", "10", "a1", "j10", "e4", "+K", "K~", "Ke5:0", "me5:1", "\0"]


@st.composite
def mutations(draw, variant):
    """A valid FEN with men changed, which keeps it well-formed, and then perhaps with its text damaged."""
    start = Board(variant)
    placement, hand, rest = re.split(r"(\[.*\] | )", draw(st.sampled_from(SEEDS[variant])), maxsplit=1)
    rows = [re.findall(r"\+?.~?", re.sub(r"\d+", lambda run: "." * int(run[0]), row)) for row in placement.split("/")]
    symbols = sorted({*start.piece_map().values(), *(symbol for row in rows for symbol in row)})
    square = st.tuples(st.integers(0, start.ranks - 1), st.integers(0, start.files - 1))
    for rank, file in draw(st.lists(square, max_size=4)):
        rows[rank][file] = draw(st.sampled_from(symbols))
    fen = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(map("".join, rows)))
    fen += hand + draw(st.sampled_from("wb")) + rest[1:] if draw(st.booleans()) else hand + rest
    for _ in range(draw(st.sampled_from([0, 0, 1, 2]))):
        at = len(fen) - draw(st.integers(0, 25) | st.integers(0, len(fen)))
        fen = fen[:at] + draw(st.sampled_from(PATCHES)) + fen[at + draw(st.integers(0, 2)) :]
    return fen


@pytest.mark.parametrize("variant", SEEDS)
def test_the_positions_to_mutate_are_valid(variant):
    assert [Board(variant, fen).fen() for fen in SEEDS[variant]] == SEEDS[variant]


@pytest.mark.parametrize("variant", SEEDS)
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(data=st.data())
def test_a_mutated_fen_is_refused_or_can_be_played_and_read_back(variant, data):
    fen = data.draw(mutations(variant))
    try:
        board = Board(variant, fen)
    except InvalidFenError:
        return
    dice, first = random.Random(fen), board.fen()
    for _ in range(4):
        again = Board(variant, board.fen())
        assert (again.fen(), again.is_check(), ending(again)) == (board.fen(), board.is_check(), ending(board))
        if not (options := board.legal_moves):
            assert board.is_game_over()
            assert not board.is_mid_turn()
            break
        board.push(dice.choice(options))
    assert board.root().fen() == first
