"""A GUI that has given up waiting for the features speaks protocol 1 until they come."""

import pytest
from dialogue import Engine, starting

from tenfold import Board
from tenfold.protocol.cecp.edit import edited_fen
from tenfold.protocol.cecp.xboard.game import XBoardGame


def test_xboard_is_known_by_an_answer_that_comes_after_its_game_has_begun(warm_cache):
    shot = "setboard k9/10/10/10/3q6/10/10/10/10/3R5K w - - 0 1"
    game = ["new", "variant rifle", "force", shot, "sd 2", "white", "go"]
    with Engine() as engine:
        engine.send("xboard", "protover 2", *game, "accepted highlight")
        assert engine.expect("move|Error") == "move d0xd5-d0"


def test_an_edit_sets_the_men_and_black_the_side_to_move(cecp):
    men = ["Kg1", "Pf2", "Pg2", "Ph2", "Rb1", "xb1", "c", "Ra8", "Ke8"]
    lines = cecp.ping("black", "force", "edit", "#", *men, ".", "sd 2", "black", "go")
    assert starting("move ", lines) == ["a8a1"]


def test_an_edit_keeps_castling_and_fills_the_hands(cecp):
    edit = ["edit", "#", "Ke1", "Rh1", "c", "Ke8", "N@1", "."]
    cecp.ping("variant crazyhouse", "force")
    assert cecp.ping(*edit, "e1g1", "N@f3") == []


@pytest.mark.parametrize(
    ("lines", "cause"),
    [(["Kz9", "."], "Kz9 does not place a man"), (["c"] * 401, "at most 400 lines"), (["#", "."], "king")],
)
def test_a_bad_edit_is_refused_like_a_bad_setboard(cecp, lines, cause):
    [refusal] = starting("tellusererror Illegal position: ", cecp.ping("force", "edit", *lines))
    assert cause in refusal
    assert starting("Illegal move", cecp.ping("e2e4"))


@pytest.mark.parametrize("name", ["wyvern", "gustav3", "doubles", "partonici"])
def test_an_edit_that_only_repeats_the_array_loses_none_of_its_state(name):
    game = XBoardGame(Board(name))
    notation, men = game.notation, game.notation.write_men(game.board.piece_map())
    words = {square: symbol.upper() + notation.write_square(square) for square, symbol in men.items()}
    white, black = ([words[square] for square in men if men[square].isupper() == upper] for upper in (True, False))
    assert edited_fen(game, " ".join(["#", *white, "c", *black, "."]), game.turn) is None
