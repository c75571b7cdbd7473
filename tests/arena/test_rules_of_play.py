"""Clocks, adjudication, and the words that set them."""

import pytest

from tenfold import BLACK, WHITE, Board, Outcome, TenfoldError
from tenfold.arena.adjudication import Adjudicator
from tenfold.arena.clock import Clock
from tenfold.arena.process import Fault
from tenfold.arena.settings import Control, Draw, Resign, Settings
from tenfold.arena.terms import read_players


def players(*words):
    return read_players([["cmd=one", *words], ["cmd='my engine' --fast"]], ["tc=40/1:30+0.5", "option.Hash=8"])


def verdict(scores, quiet=50):
    adjudicator = Adjudicator(Settings([], [], 0, 0, None, Resign(500, 2), Draw(10, 2, 0), 3), opening_turns=0)
    board = Board("chess", f"4k3/r7/8/8/8/8/R7/4K3 w - - {quiet} 60")
    return [adjudicator.judge(board, index % 2 == 0, score) for index, score in enumerate(scores)][-1]


def test_an_engines_own_terms_override_the_shared_ones():
    odds, plain = players("nodes=100", "option.Hash=1")
    assert (odds.control, odds.nodes, odds.options) == (None, 100, {"Hash": "1"})
    assert (plain.command, plain.control) == (["my engine", "--fast"], Control(90, 0.5, 40))


@pytest.mark.parametrize(
    "word", ["tc=0", "tc=3+", "nodes=-1", "st=nan", "proto=usi", "hash=4", "fast", "cmd='", "cmd="]
)
def test_a_bad_term_is_named(word):
    with pytest.raises(TenfoldError, match=word.partition("=")[0]):
        players(word)


def test_a_clock_gains_its_increment_and_its_next_session():
    clock = Clock(players("tc=3/10+1")[0], turns=1)
    seen = []
    for _ in range(3):
        clock.charge(4)
        clock.end_turn()
        seen.append((clock.left, clock.moves_to_go))
    assert seen == [(7, 1), (14, 3), (11, 2)]
    with pytest.raises(Fault, match="time"):
        clock.charge(11.001)


def test_a_win_needs_both_engines_to_agree_throughout():
    assert verdict([500, -600, 700, -800]) == Outcome(WHITE, "adjudicated win")
    assert verdict([-500, 600, -700, 800]) == Outcome(BLACK, "adjudicated win")
    assert verdict([500, 600, 700, 800]) is verdict([500, None, 700, -800]) is verdict([500, -600, 700]) is None


def test_a_draw_needs_level_scores_and_quiet_play():
    assert verdict([0, 5, -10, 0]) == Outcome(None, "adjudicated draw")
    assert verdict([0, 5, -11, 0]) is verdict([0, 0, 0, 0], quiet=3) is None


def test_a_long_game_is_drawn():
    assert verdict([None] * 6) == Outcome(None, "adjudicated length")
