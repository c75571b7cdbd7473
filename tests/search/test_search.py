"""What the search finds, and that it keeps to its limits."""

import itertools

import pytest
from playouts import ONE_OF_EACH_FAMILY, Judge, quick_playout

from tenfold import Board, Limit, Move, Searcher, analyse
from tenfold.board import game_of, step_of
from tenfold.eval.files import shipped
from tenfold.movegen.jit import loader
from tenfold.movegen.variants import catalog
from tenfold.search.see import see_ge
from tenfold.search.threads import ThreadPool
from tenfold.search.timeman import budget
from tenfold.search.worker import MATE


def minimax(game, judge, depth, ply=0, turns=0, enough=MATE):
    """Minimax over the Python form of the rules, for the side to move. It stops at a score that is `enough` to refute
    the move before, which changes no value at the root."""
    side = game.pos.now.side
    if ply and (ending := game.ending()):
        return 0 if ending[0] is None else (MATE - turns) * (1 if ending[0] == side else -1)
    if depth == 0:
        return judge.score(game)
    best = -MATE
    for step in game.legal_steps():
        game.push(step)
        same = game.pos.now.side == side
        score = minimax(game, judge, depth - 1, ply + 1, turns + (not game.pos.now.midturn), enough if same else -best)
        best = max(best, score if same else -score)
        game.pop()
        if best >= enough:
            break
    return best


def small_positions(name):
    """The two positions of some random games that have the fewest steps to choose among, but more than three."""
    found = {}
    for seed in range(6):
        for game, steps in quick_playout(name, seed, 200):
            if steps > 3:
                found[game.fen()] = steps + sum(game.pos.size)
    return itertools.islice((fen for fen in sorted(found, key=found.get) if not Board(name, fen).is_game_over()), 2)


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_without_pruning_the_search_gives_the_value_of_plain_minimax(name):
    variant = catalog.find(name)
    pool, judge = ThreadPool(shipped(variant), 1, 1), Judge(variant)
    pool.main.selective = pool.main.proves = False
    for fen in small_positions(name):
        game = game_of(Board(name, fen))
        pool.set_root(game)
        pool.run(1, lambda depth: depth < 3)
        assert pool.lines(1)[0].score == minimax(game, judge, 3), fen


@pytest.mark.parametrize(
    ("name", "fen", "depth", "mate"),
    [
        ("chess", "7k/R7/8/8/8/8/8/KR6 b", 3, -1),
        ("capablanca", "r4k4/1r8/10/10/10/10/10/9K b", 6, 2),
        ("chess", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w", 8, 2),
    ],
)
def test_a_short_mate_is_found_with_its_distance(name, fen, depth, mate):
    board = Board(name, fen)
    line = analyse(board, Limit(depth=depth))
    assert line.mate == mate
    for move in line.pv:
        board.push(move)
    assert board.outcome().reason == "checkmate"


def test_the_losing_side_finds_a_perpetual_check():
    line = analyse(Board("chess", "6k1/6p1/8/6KQ/1r6/q2b4/8/8 w"), Limit(depth=14))
    assert (line.move.uci(), line.score) == ("h5e8", 0)


def test_a_mate_on_the_hundredth_step_wins_and_any_other_step_draws():
    assert analyse(Board("chess", "7k/R7/8/8/8/8/8/KR6 w - - 99 80"), Limit(depth=4)).mate == 1
    assert analyse(Board("chess", "8/7k/8/8/8/8/8/KR6 w - - 99 80"), Limit(depth=4)).score == 0


@pytest.mark.parametrize(
    ("name", "fen", "move", "wins"),
    [
        ("chess", "4k3/8/3p4/4p3/8/8/4R3/4K3 w", "e2e5", False),
        ("chess", "4r1k1/8/8/4p3/8/8/4R3/4R1K1 w", "e2e5", True),  # a rook behind a rook
        ("halfqueen", "k9/10/4i5/10/4p5/10/10/4R5/10/K9 w", "e3e6", False),  # a biok guards as a rook
        ("halfqueen", "k9/10/6i3/10/4p5/10/10/4R5/10/K9 w", "e3e6", True),  # and not as a bishop
        ("warriors", "k3x5/10/4n5/10/4p5/10/10/4R5/10/K9 w", "e3e6", False),  # a cannon guards over a screen
        ("warriors", "k3x5/10/10/10/4p5/10/10/4R5/10/K9 w", "e3e6", True),  # and not without one
        ("gorgona", "k3r5/10/10/10/4p5/10/10/4R5/10/K9 w", "e3e6", False),
        ("gorgona", "k3r4G/10/10/10/4p5/10/10/4R5/10/K9 w", "e3e6", True),  # a petrified man guards nothing
        ("gorgona", "k3r5/10/10/10/10/10/10/3G6/10/K9 w", "d3e3", True),  # nor does one that the move petrifies
        ("gorgona", "k9/10/10/10/10/5n4/10/3G6/10/K9 w", "d3e3", False),  # but a knight is out of her sight
    ],
)
def test_exchanges_know_how_each_piece_takes(name, fen, move, wins):
    board = Board(name, fen)
    judge = Judge(game_of(board).variant)
    judge.load(game_of(board))
    step = step_of(board, Move.from_uci(move))
    assert loader.native(see_ge)(judge.pos, judge.ev.weights, step, 0) == wins


def test_a_capture_is_valued_soundly_long_after_the_step_count_ran_out():
    line = analyse(Board("chess", "4k3/p7/8/3r4/8/8/P7/3QK3 w - - 999999 1"), Limit(depth=5))
    assert (line.move.uci(), line.mate) == ("d1d5", None)
    assert 700 < line.score < 2000


def test_a_node_limit_is_exact_and_the_search_repeats():
    first, second = (analyse(Board("wyvern"), Limit(nodes=20_000)) for _ in range(2))
    assert first.nodes == 20_000
    assert (first.pv, first.score) == (second.pv, second.score)


def test_a_node_limit_holds_wherever_in_the_search_or_a_proof_it_falls():
    threatened = Board("chess", "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 4 4")
    limits = list(range(700, 20_000, 997))
    for board in (threatened, Board("wyvern")):
        assert [analyse(board, Limit(nodes=nodes)).nodes for nodes in limits] == limits


def test_threads_give_a_legal_line():
    board = Board("falcon")
    with Searcher(threads=3) as searcher:
        line = searcher.search(board, Limit(depth=9))
    assert line.depth == 9
    assert board.variation_san(line.pv)


def test_the_lowest_skill_loses_to_a_very_short_search():
    board = Board("capablanca")
    with Searcher() as weak, Searcher() as strong:
        weak.skill = 0
        while not board.is_game_over():
            board.push((weak if board.turn else strong).search(board, Limit(nodes=3000)).move)
    assert board.result() == "0-1"


@pytest.mark.parametrize("clock", [-1, 0, 0.01, 0.05, 0.3, 2, 60, 7200])
@pytest.mark.parametrize("increment", [0, 0.02, 30])
@pytest.mark.parametrize("moves", [None, 1, 2, 40])
def test_the_budget_never_reaches_the_end_of_the_clock(clock, increment, moves):
    soft, hard = budget(Limit(white_clock=clock, white_inc=increment, remaining_moves=moves), True, 0.02)
    assert 0 <= soft <= hard <= max(0, clock - 0.02) * 0.8
