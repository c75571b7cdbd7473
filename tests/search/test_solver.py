"""The solver against brute force."""

import os
import random
from collections import Counter

import pytest
from playouts import ONE_OF_EACH_FAMILY
from scattered import scattered

from tenfold import Board, Limit, LimitError, analyse, solve
from tenfold.eval.model import derived
from tenfold.movegen.variants import catalog
from tenfold.search.solver import Solver
from tenfold.search.threads import ThreadPool
from tenfold.search.worker import MATE

WANTED = int(os.environ.get("TENFOLD_MATES", "3"))  # positions with a mate, and without; give more for a long run
ZUGZWANG = "kbK5/pp6/1P6/8/8/8/8/R7 w"


def winning_steps(oracle, game, turns, chain):
    """By plain minimax, which `test_search` holds to the Python form of the rules."""
    family = game.tables.family
    depth = turns * 2 if family.paired_steps else max(turns + 2, chain) if family.long_turns else turns
    oracle.set_root(game)
    oracle.run(oracle.main.root_count, lambda reached: reached < depth)
    moves = {line.steps[0]: (MATE - line.score + 1) // 2 for line in oracle.lines(999) if MATE - line.score <= turns}
    return min(moves.values(), default=None), {step for step in moves if moves[step] == min(moves.values())}


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_the_shortest_win_and_its_keys_are_those_of_brute_force(name):
    variant, dice, answers = catalog.find(name), random.Random(name), Counter()
    solver, oracle = Solver(variant), ThreadPool(derived(variant), 1, 1)
    oracle.main.selective = oracle.main.proves = False
    while min(answers[True], answers[False]) < WANTED:
        [game] = scattered(variant, dice, 1)
        if game.ending() or len(game.candidates()) > 120 or sum(game.pos.size) > 16:
            continue
        found = solver.solve(game, moves := 1 if game.tables.family.paired_steps else 2)
        if answers[bool(found.mate)] < WANTED:
            expected = winning_steps(
                oracle, game, 2 * moves - oracle.main.orthodox_mates, max(map(len, found.lines), default=0)
            )
            assert found.complete and (found.mate, {key[0] for key in found.keys}) == expected, game.fen()
            answers[bool(found.mate)] += 1
        for line in found.lines[:3]:
            end = game.copy()
            for step in line:
                end.push(step)
            assert end.ending()[0] == game.pos.now.side, game.fen()


def test_a_sound_problem_has_one_key_and_a_line_for_each_defence():
    solution = solve(board := Board("chess", ZUGZWANG), 3)
    assert (solution.mate, solution.cleared, [key[0].uci() for key in solution.keys]) == (2, 1, ["a1a6"])
    assert "1. Ra6 bxa6 2. b7#" in map(board.variation_san, solution.lines) and len(solution.lines) == 7


def test_no_mate_is_proved_and_a_limit_is_told_from_that():
    assert (found := solve(Board("capablanca"), 2)).complete and (found.mate, found.cleared) == (None, 2)
    for limit in ({"nodes": 5000}, {"time": 0.05}):
        assert not (found := solve(Board("capablanca"), 9, **limit)).complete and found.cleared < 9
    with pytest.raises(LimitError, match="from 1 to 30"):
        solve(Board(), 31)


def test_a_mate_that_the_fifty_move_rule_forestalls_is_none():
    assert [solve(Board("chess", f"7k/8/8/8/8/8/R7/1R4K1 w - - {clock} 80"), 2).mate for clock in (97, 98)] == [2, None]


def test_a_search_for_a_mate_ends_when_there_is_none():
    assert analyse(Board("chess", ZUGZWANG), Limit(mate=2)).mate == 2
    assert analyse(Board("wyvern"), Limit(mate=2)).mate is None
