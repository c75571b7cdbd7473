"""What the page is told, in every game, and the rules of the table."""

import json
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playouts import ONE_OF_EACH_FAMILY, playout
from positions import position

from tenfold import Move, TenfoldError, pgn, variants
from tenfold.board import game_of
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.catalog import find
from tenfold.web import diagrams, pictures, views
from tenfold.web.effects import effects
from tenfold.web.game import Table
from tenfold.web.messages import NewGame
from tenfold.web.objections import objection
from tenfold.web.signs import signs_of
from tenfold.web.store import Store


def table_after(variant, moves, **wanted):
    table = Table.new(NewGame.model_validate({"variant": variant, "seats": [{}, {}], **wanted}))
    for text in moves.split():
        table.play(table.record.head, Move.from_uci(text))
        table.keep_time(attended=True)
    return table


def test_the_engine_starts_without_the_server():
    code = "import sys, tenfold.protocol.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith(("tenfold.web", "fastapi", "starlette", "uvicorn"))] == []


def test_every_piece_of_every_game_has_a_picture_of_its_own():
    for variant in map(find, variants()):
        assert "token" not in pictures.names_of(variant).values(), variant.name
        drawn = {pictures.document(variant, piece) for piece in variant.all_pieces()}
        assert len(drawn) == len(views.rules(variant)["pieces"]) == len(variant.all_pieces())
        men = placement.of_fen(variant, variant.start_fen)
        assert len(ElementTree.fromstring(diagrams.of_position(variant, men)).findall(".//{*}use")) == len(men)


@pytest.mark.parametrize("variant", ONE_OF_EACH_FAMILY)
def test_a_steps_listed_changes_are_its_real_ones_and_every_other_attempt_has_a_reason(variant):
    dice = random.Random(variant)
    for board in playout(variant, 1, 50):
        game, men, legal = game_of(board), board.piece_map(), board.legal_moves
        for effect in effects(game, dice.sample(game.legal_steps(), min(3, len(legal)))):
            (after := board.copy()).push_uci(effect.text)
            assert {square: man for square, man in (men | effect.changes).items() if man} == after.piece_map()
            assert len(effect.removes) == len(men) - len(after.piece_map()) + (not effect.origin) - (not effect.target)
        assert set(signs_of(game).marks) <= set(map(name_of, game.variant.squares))
        for _ in range(10):
            move = Move(dice.choice(list(men)), name_of(dice.choice(game.variant.squares)))
            assert move in legal or objection(game, move).text.endswith(".")


@pytest.mark.parametrize(
    ("variant", "men", "attempt", "why"),
    [
        ("chess", "Ke1 Ne2 re8 kh8", "e2c3", "That would leave the king attacked by the rook on e8."),
        ("chess", "Ke1 Ra1 pa4 kh8", "a1a6", "The way is blocked by the pawn on a4."),
        ("chess", "Ke1 Pa2 pa3 kh8", "a2a3", "A pawn cannot take that way."),
        ("chess", "Ke1 Pa2 kh8", "a2b3", "A pawn goes that way only to take."),
        ("chess", "Ke1 Rh1 rf8 ka8", "e1g1", "The king cannot castle over f1, which is attacked."),
        ("chess", "Ke1 Ra1 kh8", "e1c1", "The right to castle on that side is gone."),
        ("chess", "Ke1 kh8", "h8h7", "It is White's turn."),
        ("chess", "Ke1 kh8", "e1j9", "The board has no such square."),
        ("chess", "Ke1 Nb1 kh8", "b1b3", "A knight cannot go there. Leaps two squares one way and one square across."),
        ("oriental", "Ke1 Ca1 kh8", "a1a5", "For that, a cannon must hop over exactly one man."),
        ("duffers", "Ke1 Ra4 re8 kh8", "a4e4", "Only a pawn may block a check."),
        ("circean", "Qa1 rj2 pj9", "a1b2", "That would leave the king attacked by the rook on j2."),
        ("butter", "Ra1 pa5", "a1a5", "Men land only on vacant squares. To melt an enemy, land next to it."),
        ("partonici", "Ra5 pj9", "a5a4", "Until it is promoted, a man may only advance."),
    ],
)
def test_an_illegal_step_is_told_why(variant, men, attempt, why):
    assert objection(game_of(position(variant, men, "w K - 0 1")), Move.from_uci(attempt)).text == why


def test_take_back_goes_to_the_start_of_a_persons_turn():
    table = table_after("ambi", "c3c4 g3g4 g8g7 c8c7 d3d4", seats=[{}, {"level": 1}])
    for steps_left in (4, 0):
        table.act("takeback")
        assert len(table.board.move_stack) == len(table.record.facts) - 1 == steps_left
    with pytest.raises(TenfoldError):
        table.act("takeback")


def test_a_turn_of_two_steps_earns_one_increment_and_an_unattended_clock_stands():
    table = table_after("ambi", "c3c4 g3g4 g8g7 c8c7 d3d4 h3h4", control={"seconds": 1000, "increment": 100})
    assert 1000 < table.clocks.left[0] <= 1100 and table.clocks.running == 1
    table.keep_time(attended=False)
    assert table.clocks.running is None


def test_analysis_after_a_resignation_leaves_the_game_as_it_ended():
    table = table_after("chess", "e2e4")
    table.act("resign")
    table.play(table.record.head, Move.from_uci("e7e5"))
    again = Table.from_saved(table.saved())
    assert pgn.write_game(again.record.game).endswith("1. e4 ( 1. e4 e5 ) 1-0\n\n")
    assert (
        json.dumps(views.state(again, again.record.head)["ending"])
        == '{"result": "1-0", "text": "White wins: resignation"}'
    )


def test_the_table_has_four_time_outs_and_a_minute_for_a_promotion():
    fen = position("doubles", "Ka1 Mc1 Pe9 kj10 mj7", "w - - 0 5").fen()
    table = table_after("doubles", "", fen=fen, seats=[{}] * 4)
    for seconds in (120, 300, 120, 300):
        table.call_time_out(seconds)
        assert table.open_steps(table.record.head) == [] and seconds - 30 < table.recess.left <= seconds
        table.act("resume")
    with pytest.raises(TenfoldError, match="No such time-out"):
        table.call_time_out(120)
    table.act("confer")
    assert table.open_steps(table.record.head) and table.recess.left <= 60 and "confer" not in table.actions()


@pytest.mark.parametrize("change", ["orthodoxDeadPositions = true", "customPiece1 = n:D", "nMoveRule = 1"])
def test_a_saved_game_keeps_its_rules_when_their_file_changes(own_games, tmp_path, change):
    parent = "[base:capablanca]\northodoxDeadPositions = false\n[mine:base]\n"
    own_games(parent)
    store = Store(tmp_path)
    name = store.add(table_after("mine", "c1d3 e8e7 a1a2", fen=position("mine", "Ka1 Nc1 ke8").fen()).saved())
    own_games(parent + change)
    table = Table.from_saved(store.load(name))
    assert (len(table.board.move_stack), table.outcome()) == (3, None)
    own_games(parent + "summary = Only the words are new.")
    assert store.load(name).variant == "mine"
