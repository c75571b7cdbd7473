"""Betza notation beyond Fairy-Stockfish's: riders of any leap, bent riders, and lame leaps with several paths."""

import pytest
from invented import read_one

from tenfold.manual import words
from tenfold.movegen.board.squares import parse_square
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.notation import placement

FALCON = "aflafrKafraflKafafsKafsafK"


def game_with(notation, **men):
    keys = f"[mine:chess]\ncastling = false\nking = -\ncustomPiece1 = z:{notation}\n"
    variant = read_one(f"{keys}startFen = 8/8/8/8/8/8/P7/8 w - - 0 1\n").variant
    board = placement.write(variant, {parse_square(square): variant.piece(man) for square, man in men.items()})
    return Game(variant, f"{board} w - - 0 1")


def targets(notation, **others):
    game = game_with(notation, a1="Z", **others)
    texts = (step_text(game.variant, step) for step in game.legal_steps())
    return " ".join(sorted(text[2:] for text in texts if text.startswith("a1")))


@pytest.mark.parametrize(
    ("notation", "others", "expected"),
    [
        ("DD", {"a2": "n", "a5": "n", "e1": "N"}, "a3 a5 c1"),
        ("CC", {}, "b4 c7 d2 g3"),
        ("A2", {}, "c3 e5"),
        ("(3,0)0", {"d1": "n"}, "a4 a7 d1"),
        ("FyafsF", {"b4": "n", "e2": "N"}, "b2 b3 b4 c2 d2"),
        ("FyafsF", {"b2": "n"}, "b2"),
        ("WyafsW", {"b1": "N", "d5": "n"}, "a2 b3 c4 d5"),
        ("yafscF", {"b4": "n"}, "b4"),
        ("afsWafsF", {"a2": "N", "b1": "N"}, "b3 c2"),
        ("afsWafsF", {"a2": "N", "b2": "n"}, "c2"),
        (FALCON, {}, "b4 c4 d2 d3"),
        (FALCON, {"a2": "N", "b1": "N", "c3": "N", "c2": "N"}, "b4 c4"),
        (FALCON, {"b2": "N", "a3": "N", "b3": "N"}, "d2 d3"),
    ],
)
def test_a_piece_goes_where_its_notation_says(notation, others, expected):
    assert targets(notation, **others) == expected


def test_a_falcon_pins_only_the_man_on_its_last_open_path():
    variant = read_one(f"[mine:chess]\ncustomPiece1 = z:{FALCON}\n").variant

    def knight_may_move(ranks):
        game = Game(variant, f"7k/8/8/8/{ranks} w - - 0 1")
        return any(step_text(variant, step).startswith("b3") for step in game.legal_steps())

    assert not knight_may_move("1z6/PN6/8/K7")
    assert knight_may_move("1z6/1N6/PP6/K7")


def test_a_bent_path_has_words():
    assert words.of_moves(game_with("FyafscF", a1="Z").variant.kinds[-1]) == (
        "Moves and takes one square diagonally. Takes along the bent paths drawn, which can be blocked."
    )
