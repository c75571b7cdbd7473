"""A game in the browser: its pictures, seats, clocks and saving."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from positions import position

from tenfold import Move, TenfoldError, pgn, variants
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.catalog import find
from tenfold.web import diagrams, pictures, views
from tenfold.web.game import Game
from tenfold.web.messages import NewGame
from tenfold.web.store import Store


def game_after(variant, moves, **wanted):
    game = Game.new(NewGame.model_validate({"variant": variant, "seats": [{}, {}], **wanted}))
    for text in moves.split():
        game.play(game.tree.head, Move.from_uci(text))
        game.keep_time(attended=True)
    return game


def test_the_engine_starts_without_the_server():
    code = "import sys, tenfold.protocol.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith(("tenfold.web", "fastapi", "starlette", "uvicorn"))] == []
    assert [name for name in loaded if name.endswith(".explain")] == []


def test_every_piece_of_every_game_has_a_picture_of_its_own():
    for variant in map(find, variants()):
        assert "token" not in pictures.names_of(variant).values(), variant.name
        drawn = {pictures.document(variant, piece) for piece in variant.all_pieces()}
        assert len(drawn) == len(views.rules(variant)["pieces"]) == len(variant.all_pieces())
        men = placement.of_fen(variant, variant.start_fen)
        assert len(ElementTree.fromstring(diagrams.of_position(variant, men)).findall(".//{*}use")) == len(men)


def test_take_back_goes_to_the_start_of_a_persons_turn():
    game = game_after("ambi", "c3c4 g3g4 g8g7 c8c7 d3d4", seats=[{}, {"level": 1}])
    for steps_left in (4, 0):
        game.act("takeback")
        assert len(game.board.move_stack) == len(game.tree.info) - 1 == steps_left
    with pytest.raises(TenfoldError):
        game.act("takeback")


def test_a_turn_of_two_steps_earns_one_increment_and_an_unattended_clock_stands():
    game = game_after("ambi", "c3c4 g3g4 g8g7 c8c7 d3d4 h3h4", control={"seconds": 1000, "increment": 100})
    assert 1000 < game.clocks.left[0] <= 1100 and game.clocks.running == 1
    game.keep_time(attended=False)
    assert game.clocks.running is None


def test_analysis_after_a_resignation_leaves_the_game_as_it_ended():
    game = game_after("chess", "e2e4")
    game.act("resign")
    game.play(game.tree.head, Move.from_uci("e7e5"))
    again = Game.from_saved(game.saved())
    assert pgn.write_game(again.tree.root).endswith("1. e4 ( 1. e4 e5 ) 1-0\n\n")
    assert (
        json.dumps(views.state(again, again.tree.head)["ending"])
        == '{"result": "1-0", "text": "White wins: resignation"}'
    )


def test_doubles_has_four_time_outs_and_a_minute_for_a_promotion():
    fen = position("doubles", "Ka1 Mc1 Pe9 kj10 mj7", "w - - 0 5").fen()
    game = game_after("doubles", "", fen=fen, seats=[{}] * 4)
    for seconds in (120, 300, 120, 300):
        game.call_time_out(seconds)
        assert game.open_steps(game.tree.head) == [] and seconds - 30 < game.recess.left <= seconds
        game.act("resume")
    with pytest.raises(TenfoldError, match="No such time-out"):
        game.call_time_out(120)
    game.act("confer")
    assert game.open_steps(game.tree.head) and game.recess.left <= 60 and "confer" not in game.actions()


@pytest.mark.parametrize("change", ["orthodoxDeadPositions = true", "customPiece1 = n:D", "nMoveRule = 1"])
def test_a_saved_game_keeps_its_rules_when_their_file_changes(own_games, tmp_path, change):
    parent = "[base:capablanca]\northodoxDeadPositions = false\n[mine:base]\n"
    own_games(parent)
    store = Store(tmp_path)
    name = store.add(game_after("mine", "c1d3 e8e7 a1a2", fen=position("mine", "Ka1 Nc1 ke8").fen()).saved())
    own_games(parent + change)
    game = Game.from_saved(store.load(name))
    assert (len(game.board.move_stack), game.outcome()) == (3, None)
    own_games(parent + "summary = Only the words are new.")
    assert store.load(name).variant == "mine"
