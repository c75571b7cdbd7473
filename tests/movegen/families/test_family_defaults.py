"""The starting arrays of the families, and the general rules as each inherits them."""

import pytest
from positions import ending, fields, moves, play, position, words

from tenfold import Board

PAWNS = "PPPPPPPPPP"
CAPABLANCAN, FALCON, HALFQUEEN = ["RNABQKBCNR", PAWNS], ["RNBHQKFBNR", PAWNS], ["RNBSQKIBNR", PAWNS]
WYVERN, TWEEDLE = ["RNWBQKBWNR", PAWNS], ["RNKBQQBKNR", "10", PAWNS]
DAMATE, PARTONICI, DOUBLES = ["RBNQKKQNBR", PAWNS], ["PRNBQKBNRP"] * 2, ["RNBQMKRBNR", "4AS4", PAWNS]
CASTLING = ["imitante", "chimaera", "gorgona", "gorgona-terrible"]


def with_z(ranks):
    return [rank.replace("N", "Z") for rank in ranks]


ARRAYS = {  # White's ranks from the first.
    "centaur-double": ["RRBBQQBBRR", "K8K", PAWNS],
    "imitante": ["RNIBQKBINR", PAWNS],
    "chimaera": ["RNXBQKBXNR", PAWNS],
    "gorgona": ["RNGBQKBGNR", PAWNS],
    "gorgona-terrible": ["RNGBQKBGNR", PAWNS],
    "duffers": CAPABLANCAN,
    "duffers-falcon": FALCON,
    "duffers-halfqueen": HALFQUEEN,
    "circean": [PAWNS, "10", PAWNS],
    "circean-easy": ["5P4", "10", PAWNS],
    "damate": DAMATE,
    "damate-z": with_z(DAMATE),
    "damate-pawns": [*DAMATE, "4PP4"],
    "damate-z-pawns": [*with_z(DAMATE), "4PP4"],
    "damatic": CAPABLANCAN,
    "damatic-falcon": FALCON,
    "damatic-halfqueen": HALFQUEEN,
    "damatic-falcon-z": with_z(FALCON),
    "damatic-halfqueen-z": with_z(HALFQUEEN),
    **{
        family + form: ranks
        for family in ("butter", "obstacles")
        for form, ranks in [("", CAPABLANCAN), ("-falcon", FALCON), ("-tweedle", TWEEDLE), ("-wyvern", WYVERN)]
    },
    "partonici": ["10", *PARTONICI],
    "partonici-five": ["10", *PARTONICI],
    "partonici-pawns": ["2PPPPPP2", *PARTONICI],
    "doubles": DOUBLES,
    "doubles-free": DOUBLES,
}


@pytest.mark.parametrize("variant", ARRAYS)
def test_white_starts_and_black_mirrors_the_array(variant):
    white = ARRAYS[variant]
    rows = [row.lower() for row in white] + ["10"] * (10 - 2 * len(white)) + white[::-1]
    rights, state = "KQkq" if variant in CASTLING else "-", " D,K,M,d,k,m" * (white == DOUBLES)
    assert Board(variant).fen() == f"{'/'.join(rows)} w {rights} - 0 1{state}"


@pytest.mark.parametrize(
    ("variant", "board"),
    [
        ("centaur", "rrbbqqbbrr/9k/pppppppppp/10/10/10/10/PPPPPPPPPP/K9/RRBBQQBBRR"),
        ("ambi", "r~n~k~b~q~qbknr/10/p~p~p~p~p~ppppp/10/10/10/10/PPPPPP~P~P~P~P~/10/RNKBQQ~B~K~N~R~"),
        ("meyer", "8/8/8/8/8/8/8/8[KQRRBBNNPPPPPPPPkqrrbbnnpppppppp]"),
    ],
)
def test_the_arrays_that_are_no_plain_mirror(variant, board):
    assert Board(variant).fen() == f"{board} w - - 0 1"


@pytest.mark.parametrize(
    ("variant", "kinds"),
    [
        ("centaur", "qrb"),
        ("centaur-double", "qrb"),
        ("imitante", "qrbni"),
        ("chimaera", "qrbnx"),
        ("gorgona", "qrbng"),
        ("gorgona-terrible", "qrbng"),
        ("duffers", "qrbnac"),
        ("duffers-falcon", "qrbnfh"),
        ("duffers-halfqueen", "qrbnis"),
    ],
)
def test_a_pawn_must_promote_to_a_kind_of_its_own_array(variant, kinds):
    army = "Ka4 kh5 Pe9 pc2"
    assert moves(position(variant, army), "e9") == {f"e9e10{kind}" for kind in kinds}
    assert moves(position(variant, army, "b - - 0 1"), "c2") == {f"c2c1{kind}" for kind in kinds}


@pytest.mark.parametrize("variant", CASTLING)
@pytest.mark.parametrize(("extra", "castlings"), [("", "f1c1 f1i1"), ("rf8", ""), ("rg8", "f1c1"), ("rc8", "f1i1")])
def test_the_king_castles_three_squares_by_a_safe_path(variant, extra, castlings):
    board = position(variant, f"Kf1 Ra1 Rj1 kb10 {extra}", "w KQ - 0 1")
    assert moves(board) & words("f1c1 f1i1") == words(castlings)


@pytest.mark.parametrize("variant", ["duffers", "damate", "damatic", "butter", "obstacles", "partonici", "circean"])
def test_castling_rights_are_dropped_in_the_other_games(variant):
    assert fields(position(variant, "Kf1 Ra1 Rj1 kc10", "w KQ - 0 1")) == "w - - 0 1"


@pytest.mark.parametrize("variant", [*CASTLING, "duffers"])
def test_a_pawn_advances_three_and_is_taken_on_either_passed_square(variant):
    board = play(position(variant, "Ka1 ka10 Pe2 pd4 pf5"), "e2e5")
    assert fields(board) == "b - e3e4 0 1"
    assert {move.uci() for move in board.legal_moves if board.is_en_passant(move)} == words("d4e3 f5e4")


@pytest.mark.parametrize("variant", ["damate", "damatic", "butter", "obstacles", "partonici"])
def test_a_game_without_en_passant_ignores_the_field(variant):
    assert fields(position(variant, "Ka1 ka10 Pe5", "b - e3e4 0 1")) == "b - - 0 1"


@pytest.mark.parametrize("variant", ["centaur", *CASTLING, "duffers", "circean", "meyer"])
def test_bare_kings_draw_and_a_single_bishop_plays_on(variant):
    assert position(variant, "Ka1 kh8").result() == "1/2-1/2"
    assert ending(position(variant, "Ka1 Bb4 kh8")) is None


@pytest.mark.parametrize("variant", ["damate", "damatic", "butter", "obstacles", "partonici"])
def test_bare_kings_play_on_in_the_games_without_check(variant):
    assert ending(position(variant, "Ka1 kh8")) is None


@pytest.mark.parametrize("variant", [*CASTLING, "circean", "damate", "damatic", "butter", "meyer"])
def test_the_third_occurrence_and_the_hundredth_quiet_step_draw(variant):
    army, shuffle = "Ka1 Pe3 kh8", "a1a2 h8h7 a2a1 h7h8"
    board = play(position(variant, army), shuffle)
    assert ending(board) is None
    assert ending(play(board, shuffle)) == "1/2-1/2 repetition"
    board = play(position(variant, army, "w - - 98 60"), "a1a2")
    assert ending(board) is None
    assert ending(play(board, "h8h7")) == "1/2-1/2 fifty moves"


@pytest.mark.parametrize(
    ("variant", "army", "turn"),
    [
        ("centaur", "Ka1 Pe3 kh8", "a1b3"),
        ("duffers", "Ka1 Rb2 Pe3 kh8 pa7", "b2b8"),
        ("doubles", "Ka1 Mj1 Pe3 kh8 ma10", "a1a2"),
    ],
)
def test_the_hundredth_quiet_step_draws(variant, army, turn):
    assert ending(play(position(variant, army, "w - - 99 60"), turn)) == "1/2-1/2 fifty moves"
