"""The threat inputs that a position has."""

import pytest
from playouts import Judge

from tenfold import Board
from tenfold.board import game_of
from tenfold.eval.model import derived
from tenfold.eval.nnue import threats
from tenfold.eval.nnue.threats import ATTACKED, CONTACT_CHECK, IN_ZONE, RING, SAFE_CHECK, UNSAFE_CHECK
from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.jit import loader


def against_white(board):
    variant = game_of(board).variant
    judge = Judge(variant, derived(variant))
    judge.score(game_of(board))
    loader.native(threats.list_threats)(judge.ev, WHITE, found := judge.ev.threats)
    inputs = (divmod(each, PIECES) for each in found.inputs[: found.count])
    return sorted(((str.lower if piece & 1 else str.upper)(variant.kind(piece).letter), row) for row, piece in inputs)


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("k7/8/8/3p4/4N3/8/8/7K w", [("N", ATTACKED + 2)]),
        ("k7/8/8/3p4/4P3/5P2/8/7K w", [("P", ATTACKED + 1)]),
        ("k7/8/5n2/3p4/4P3/3P4/8/7K w", [("P", ATTACKED + 1 + 4)]),
        ("k7/8/3p4/8/2N1N3/8/8/7K w", [("N", threats.PAWN_PUSH)] * 2),
        (
            "k7/8/8/8/8/8/6PP/r2B3K w",
            [("B", ATTACKED), ("B", threats.PINNED), ("r", threats.PINS), ("r", SAFE_CHECK + 1)],
        ),
        ("k7/8/8/8/8/8/6PP/rb5K w", [("r", threats.MAY_DISCOVER)]),
        ("k7/8/8/8/8/8/6PP/rb1N3K w", [("r", threats.X_RAY)]),
        ("kr6/8/8/8/8/8/6PP/7K w", [("r", SAFE_CHECK + 1)]),
        ("kr6/8/8/8/8/8/3N2PP/7K w", [("r", UNSAFE_CHECK)]),
    ],
)
def test_each_danger_is_an_input(fen, expected):
    assert against_white(Board("chess", fen)) == sorted(expected)


def test_a_queen_and_knight_that_threaten_mate():
    twice_ahead = RING + 4 * 5 + 2  # f2 and h2
    expected = [("K", twice_ahead), ("K", twice_ahead), ("P", ATTACKED + 1 + 4), ("P", ATTACKED + 1 + 4)]
    expected += [("n", IN_ZONE + 1), ("q", IN_ZONE + 2), ("q", SAFE_CHECK + 2), ("q", CONTACT_CHECK)]
    assert against_white(Board("chess", "k7/8/8/8/6nq/8/5PPP/6K1 w")) == sorted(expected)


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("k7/8/8/8/8/8/6PP/7K[r] w", [("r", threats.DROP_CHECK + 1)]),
        ("k7/8/8/8/8/8/6PP/7K[n] w", [("n", threats.DROP_CHECK + 1)]),
        ("k7/8/8/8/8/8/6PP/7K[Rb] w", []),
        ("k7/8/8/8/8/8/6PP/5R1K[n] w", []),
    ],
)
def test_a_safe_check_from_the_hand_is_an_input(fen, expected):
    assert against_white(Board("crazyhouse", fen)) == expected


def test_a_drop_beside_the_king_is_one_only_where_it_is_defended():
    assert ("q", threats.CONTACT_DROP) not in against_white(Board("crazyhouse", "k7/8/8/8/8/8/6PP/7K[q] w"))
    assert ("q", threats.CONTACT_DROP) in against_white(Board("crazyhouse", "k7/8/8/2b5/8/8/6PP/7K[q] w"))


def test_petrified_men_are_inputs():
    found = against_white(Board("gorgona", "k9/10/10/10/10/g5N3/10/10/P9/4K5 w"))
    assert {("N", threats.PETRIFIED), ("P", threats.PETRIFIED), ("K", threats.PINNED)} <= set(found)


def test_a_man_that_could_be_melted_is_attacked():
    assert against_white(Board("butter", "1r8/10/10/10/10/N9/10/10/10/10 w")) == [("N", ATTACKED)]
    assert against_white(Board("butter", "1r8/10/10/10/10/10/10/10/P9/10 w")) == [("P", ATTACKED + 2)]  # safely, on b1


def test_circean_men_and_kings_are_attacked_alike():
    found = against_white(Board("circean", "9k/10/10/3p6/4N5/10/10/1r5K2/10/10 w"))
    assert found == [("K", ATTACKED), ("N", ATTACKED + 2)]


def test_a_family_that_finds_no_attacks_has_none():
    assert against_white(Board("partonici")) == []
