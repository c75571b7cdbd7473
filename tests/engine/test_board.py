"""The public board, move and outcome."""

import copy
import dataclasses
import random
import subprocess
import sys

import pytest
from positions import moves, play, position

import tenfold
from tenfold import (
    BLACK,
    WHITE,
    Board,
    IllegalMoveError,
    InvalidMoveError,
    Move,
    TenfoldError,
    UnknownVariantError,
    variants,
)


def test_the_default_board_is_the_start_of_chess():
    board = Board()
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    assert (board.variant, board.turn, len(board.legal_moves)) == ("chess", WHITE, 20)
    assert (board.outcome(), board.is_game_over(), board.result()) == (None, False, "*")


@pytest.mark.parametrize(("name", "variant"), [("schulz", "falcon"), ("normal", "chess"), ("WyVern", "wyvern")])
def test_a_game_is_found_by_alias_and_in_any_case(name, variant):
    assert Board(name).variant == variant
    assert variant in variants()
    assert name not in variants()


def test_an_unknown_game_is_named_in_the_error():
    with pytest.raises(UnknownVariantError, match="shogi"):
        Board("shogi")


def test_every_public_error_is_a_value_error():
    errors = [getattr(tenfold, name) for name in tenfold.__all__ if name.endswith("Error")]
    assert len(errors) >= 7
    assert all(issubclass(error, TenfoldError) for error in errors)
    assert issubclass(TenfoldError, ValueError)


def test_a_board_needs_neither_numba_nor_numpy():
    program = (
        "import sys, tenfold; tenfold.Board('wyvern').push_san('e5'); print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_move_is_an_immutable_value():
    move = Move.from_uci("e9d10w")
    assert (move.from_square, move.to_square, move.promotion, move.uci()) == ("e9", "d10", "w", "e9d10w")
    assert {move, Move("e9", "d10", "w"), Move("e9", "d10")} == {move, Move.from_uci("e9d10")}
    with pytest.raises(dataclasses.FrozenInstanceError):
        move.promotion = "q"
    with pytest.raises(InvalidMoveError):
        Move.from_uci("castles")


@pytest.mark.parametrize("move", [Move("e2", "e6"), Move("e7", "e5"), Move("j1", "j10"), Move("e2", "e4", "q")])
def test_push_refuses_an_illegal_move_and_keeps_the_position(move):
    board = Board()
    with pytest.raises(IllegalMoveError):
        board.push(move)
    assert (board.fen(), len(board.move_stack)) == (Board().fen(), 0)


@pytest.mark.parametrize("variant", variants())
def test_pop_retraces_a_random_game(variant):
    dice = random.Random(variant)
    board = Board(variant)
    history = []
    while board.legal_moves and len(history) < 150:
        move = dice.choice(board.legal_moves)
        history.append((move, board.fen(), moves(board)))
        board.push(move)
    assert list(board.move_stack) == [move for move, _, _ in history]
    for step in reversed(history):
        assert (board.pop(), board.fen(), moves(board)) == step
    with pytest.raises(IndexError):
        board.pop()


def test_set_fen_begins_a_new_game():
    board = play(Board(), "e2e4 e7e5")
    board.set_fen("4k3/8/8/8/8/8/8/R3K3 b Q - 7 30")
    assert (board.turn, board.halfmove_clock, board.fullmove_number, len(board.move_stack)) == (BLACK, 7, 30, 0)
    assert play(board, "e8e7").root().fen() == "4k3/8/8/8/8/8/8/R3K3 b Q - 7 30"


@pytest.mark.parametrize("duplicate", [Board.copy, copy.deepcopy])
def test_a_copy_has_the_history_and_a_life_of_its_own(duplicate):
    board = play(Board(), "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
    before = board.fen()
    twin = play(duplicate(board), "f6g8")
    assert twin.outcome().reason == "repetition"
    assert (board.fen(), board.outcome(), len(board.move_stack)) == (before, None, 7)


def test_play_may_go_on_past_a_draw_that_leaves_moves():
    board = position("wyvern", "Ka1 kj10")
    assert board.is_game_over()
    assert play(board, "a1b2").piece_at("b2") == "K"


def test_pieces_are_fen_letters():
    board = position("wyvern", "Ka1 We5 kj9")
    assert (board.piece_at("e5"), board.piece_at("j9"), board.piece_at("j10")) == ("W", "k", None)
    assert board.piece_map() == {"a1": "K", "e5": "W", "j9": "k"}


@pytest.mark.parametrize("square", ["i1", "a9", "a0", "", "e"])
def test_a_square_off_the_board_is_refused(square):
    with pytest.raises(TenfoldError):
        Board().piece_at(square)


@pytest.mark.parametrize(
    ("text", "san", "capture", "castling", "en_passant"),
    [
        ("b2b5", "b5", False, False, False),
        ("f1i1", "O-O", False, True, False),
        ("f1c1", "O-O-O", False, True, False),
        ("b7c8", "bxc8", True, False, True),
        ("e9d10w", "exd10=W+", True, False, False),
        ("j1j7", "Rj7+", False, False, False),
        ("c3e4", "N3e4", False, False, False),
    ],
)
def test_moves_are_described(text, san, capture, castling, en_passant):
    board = position("wyvern", "Kf1 Ra1 Rj1 Nc3 Nc5 Pb2 Pb7 Pe9 pc6 nd10 kg7", "w KQ c8 0 1")
    move = board.parse_uci(text)
    assert (board.san(move), board.parse_san(san)) == (san, move)
    assert (board.is_capture(move), board.is_castling(move), board.is_en_passant(move)) == (
        capture,
        castling,
        en_passant,
    )


def test_a_variation_is_numbered_and_leaves_the_board_alone():
    board = Board()
    line = [Move.from_uci(text) for text in ["f2f3", "e7e5", "g2g4", "d8h4"]]
    assert board.variation_san(line) == "1. f3 e5 2. g4 Qh4#"
    board.push(line[0])
    assert board.variation_san(line[1:]) == "1...e5 2. g4 Qh4#"
    with pytest.raises(IllegalMoveError):
        board.variation_san([line[1], line[1]])
    assert list(board.move_stack) == line[:1]


def test_the_diagram_has_coordinates():
    rows = [row.split() for row in str(Board("wyvern")).splitlines()]
    assert ["10", *"rnwbqkbwnr"] in rows
    assert ["5", *"." * 10] in rows
    assert rows[-1] == list("abcdefghij")


@pytest.mark.parametrize(("variant", "rank"), [("ambi", "KQ~K~R6"), ("partonici", "K+Q+KR6")])
def test_marked_men_stand_over_their_files(variant, rank):
    board = Board(variant)
    board.set_fen(f"{board.fen().rsplit('/', 1)[0]}/{rank} w")
    *_, row, files = str(board).splitlines()
    assert [index for index, letter in enumerate(row) if letter.isalpha() or letter == "."] == [
        files.index(file) for file in "abcdefghij"
    ]


def test_the_diagram_shows_the_men_in_hand():
    assert str(play(Board("meyer"), "K@h1")).endswith("\nIn hand: QRRBBNNPPPPPPPPkqrrbbnnpppppppp")


def test_janus_castling_is_written_as_the_kings_move_and_o_o_is_the_shorter():
    board = position("janus", "Ke1 Ra1 Rj1 ke8", "w KQ - 0 1")
    assert [board.san(board.parse_san(text)) for text in ("O-O", "O-O-O", "Kb1")] == ["Kb1", "Ki1", "Kb1"]


def test_a_game_of_2400_plies_can_still_be_searched():
    board = play(Board("capablanca"), "b1c3 b8c6 c3b1 c6b8 " * 600)
    assert tenfold.analyse(board, tenfold.Limit(depth=2)).move in board.legal_moves
