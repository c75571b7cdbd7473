"""Large variant files cost little, and a game that is replaced is freed."""

import difflib
import gc
import weakref

import pytest

from tenfold import DefinitionError, load_variants
from tenfold.eval.files import shipped
from tenfold.movegen.board.tables import Tables, tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.xboard.wire import wire_of
from tenfold.web.pictures import names_of


def living_tables():
    return sum(type(each) is Tables for each in gc.get_objects())


def test_loading_games_keeps_no_tables(own_games):
    text = "".join(f"[g{n}:chess]\nnMoveRule = {n % 5}\n" for n in range(100))
    path = own_games(text + "[stuck:chess]\nstartFen = k7/8/8/8/8/8/5q2/7K w - - 0 1\n")
    before = living_tables()
    assert load_variants(path) == [f"g{n}" for n in range(100)]
    assert living_tables() <= before


def test_a_replaced_game_is_freed_but_not_while_a_position_has_its_rules(own_games):
    own_games("[mine:chess]\n")
    variant = catalog.find("mine")
    for cached in (shipped, wire_of, names_of):
        assert cached(variant) is cached(variant)
    pos, gone, rules = Game(variant).pos, weakref.ref(variant), weakref.ref(tables_of(variant).rules)
    del variant
    own_games("[mine:chess]\nnMoveRule = 9\n")
    assert gone() is None and rules() is pos.rules
    del pos
    assert rules() is None


@pytest.mark.parametrize("parent", ["chess", "chesss"])
def test_junk_is_refused_without_a_hint_for_every_word(own_games, monkeypatch, parent):
    words, close_matches = [], difflib.get_close_matches
    monkeypatch.setattr(difflib, "get_close_matches", lambda *args, n: words.append(args[0]) or close_matches(*args, n))
    own_games("".join(f"[g{n}:{parent}]\n" + "".join(f"quen{k} = q\n" for k in range(130)) for n in range(500)))
    assert len(words) < 300
    with pytest.raises(DefinitionError, match="did you mean"):
        catalog.find("g0")
    with pytest.raises(DefinitionError, match=r"is not a key|neither built in"):
        catalog.find("g499")
