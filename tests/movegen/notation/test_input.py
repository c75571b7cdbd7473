"""Text that is no position or move is refused with its cause, and changes nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import position

from tenfold import AmbiguousMoveError, Board, IllegalMoveError, InvalidFenError, InvalidMoveError, variants

fuzz = settings(derandomize=True, deadline=None, database=None, max_examples=300)
EMPTY = "10/10/10/10/10/10"
KINGS = f"k9/{EMPTY}/K9"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        pytest.param("", "empty|field", id="empty"),
        pytest.param("k9/10/K9 w - - 0 1", "rank", id="too few ranks"),
        pytest.param(f"10/{KINGS} w - - 0 1", "rank", id="too many ranks"),
        pytest.param(f"k8/{EMPTY}/K9 w - - 0 1", "rank", id="short rank"),
        pytest.param(f"k10/{EMPTY}/K9 w - - 0 1", "rank", id="long rank"),
        pytest.param(f"k{'9' * 5000}/{EMPTY}/K9 w - - 0 1", "characters", id="huge rank"),
        pytest.param(f"kw8/{EMPTY}/K9 w - - 0 1", "w", id="a piece of another game"),
        pytest.param(f"k\N{SUPERSCRIPT TWO}7/{EMPTY}/K9 w - - 0 1", ".", id="a digit that is not ASCII"),
        pytest.param(f"10/{EMPTY}/K9 w - - 0 1", "king", id="no king"),
        pytest.param(f"k8k/{EMPTY}/K9 w - - 0 1", "king", id="two kings"),
        pytest.param(f"k8R/{EMPTY}/K9 w - - 0 1", "check", id="the king can be taken"),
        pytest.param(f"kK8/{EMPTY}/10 w - - 0 1", "check", id="kings side by side"),
        pytest.param(f"k8P/{EMPTY}/K9 w - - 0 1", "pawn", id="a pawn on its last rank"),
        pytest.param(f"{KINGS} x - - 0 1", "side|turn|move", id="side"),
        pytest.param(f"{KINGS} w 7 - 0 1", "castling", id="castling"),
        pytest.param(f"{KINGS} w - z9 0 1", "en passant", id="en passant off the board"),
        pytest.param(f"{KINGS} w - - -1 1", "clock", id="negative clock"),
        pytest.param(f"{KINGS} w - - x 1", "clock", id="clock"),
        pytest.param(f"{KINGS} w - - {'9' * 30} 1", "clock", id="huge clock"),
        pytest.param(f"{KINGS} w - - 0 x", "move", id="move number"),
        pytest.param(f"{KINGS} w - - 0 1 R", "state|field", id="state in a game without any"),
        pytest.param(f"{KINGS}[Q] w - - 0 1", ".", id="a hand in a game without drops"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause_and_the_game_is_kept(fen, cause):
    board = Board("capablanca")
    board.push_uci("e2e4")
    before = board.fen()
    with pytest.raises(InvalidFenError, match=f"(?i){cause}"):
        board.set_fen(fen)
    assert (board.fen(), len(board.move_stack)) == (before, 1)


@pytest.mark.parametrize("text", ["", "e2", "e2e", "e2-", "e2e4e5", "z2z4", "e0e1", "e2e4qq", "2e4e", "e2\0e4"])
def test_text_that_is_no_move_is_invalid(text):
    with pytest.raises(InvalidMoveError):
        Board("wyvern").parse_uci(text)


@pytest.mark.parametrize("text", ["e2e6", "e9e8", "e5e6", "e2e3q", "f1i1"])
def test_a_move_that_the_rules_forbid_is_illegal(text):
    with pytest.raises(IllegalMoveError, match=text):
        Board("wyvern").push_uci(text)


@pytest.mark.parametrize("text", ["e9e10", "e9e10k", "e9e10p", "e9e10a"])
def test_a_promotion_needs_the_letter_of_a_kind_that_the_pawn_may_become(text):
    with pytest.raises(IllegalMoveError):
        position("wyvern", "Ka1 Pe9 kj1").push_uci(text)


def test_san_gives_file_and_rank_where_neither_is_enough():
    board = Board("grand", "N3N5/10/N9/10/10/10/10/10/10/K8k w - - 0 1")
    move = board.parse_uci("a10c9")
    assert board.san(move) == "Na10c9"
    assert board.parse_san("Na10c9") == move
    for text in ["Nac9", "N10c9", "Nc9"]:
        with pytest.raises(AmbiguousMoveError):
            board.parse_san(text)


@st.composite
def damaged_fens(draw):
    variant = draw(st.sampled_from(variants()))
    fen = Board(variant).fen()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(fen)))
        patch = draw(st.text("KkPpQRrNnAxwb-/ 0123459e[]~+", max_size=2) | st.text(max_size=1))
        fen = fen[:at] + patch + fen[at + draw(st.integers(0, 2)) :]
    return variant, fen


@fuzz
@given(damaged_fens() | st.tuples(st.just("wyvern"), st.text()))
def test_any_text_is_refused_as_a_fen_or_gives_a_playable_position(case):
    variant, fen = case
    try:
        board = Board(variant, fen)
    except InvalidFenError:
        return
    written = board.fen()
    assert Board(variant, written).fen() == written
    for move in board.legal_moves[:3]:
        board.push(move)
        board.pop()
    assert board.fen() == written


@fuzz
@given(
    st.text(max_size=8)
    | st.text("abejKNWOxq=+#-@,01239", max_size=8)
    | st.from_regex(r"[RKPW]?[a-k]?(10|[0-9])?x?[a-k](10|[0-9])(=?[QWKwq])?[+#]?", fullmatch=True)
)
def test_any_text_is_refused_as_a_move_or_gives_a_legal_one(text):
    board = position("wyvern", "Kf1 Ra1 Rj1 Wc3 Wc5 Pe9 Pb2 rd10 ki8", "w KQ - 0 1")
    before = board.fen()
    for parse in (board.parse_uci, board.parse_san):
        try:
            assert parse(text) in board.legal_moves
        except InvalidMoveError, IllegalMoveError, AmbiguousMoveError:
            assert board.fen() == before
