"""What the search stores is true, and no position makes it run away."""

import pytest
from playouts import playout

from tenfold import Board, Limit, Searcher, analyse
from tenfold.board import game_of
from tenfold.eval.files import shipped
from tenfold.movegen.jit import loader
from tenfold.search import parameters
from tenfold.search.alphabeta import search
from tenfold.search.quiescence import quiesce
from tenfold.search.threads import ThreadPool
from tenfold.search.worker import DECISIVE, FRAMES_BEFORE

QUEENS = "qqqqkqqqqq/qqqqqqqqqq/10/10/10/10/10/10/QQQQQQQQQQ/QQQQKQQQQQ w"


def fresh_pool(board):
    pool = ThreadPool(shipped(game_of(board).variant), 1, 1)
    pool.set_root(game_of(board))
    return pool


def quiescence(pool, beta):
    return loader.native(quiesce)(pool.main, beta - 1, beta, 0)


def test_a_capture_that_delta_pruning_skips_still_counts_toward_the_bound():
    board = Board("chess", "4k3/pppp4/8/3n4/4P3/8/PPP5/4K3 w")
    alone, pool = quiescence(fresh_pool(board), -150), fresh_pool(board)
    assert quiescence(fresh_pool(board), -9000) < -150  # so the capture is needed
    assert alone <= quiescence(pool, 900) < 900
    assert quiescence(pool, -150) == alone >= -150


@pytest.mark.parametrize("name", ["chess", "capablanca", "wyvern"])
def test_the_tables_bounds_agree_with_a_search_without_them(name):
    for count, board in enumerate(playout(name, 3, 90)):
        if count % 6 == 0 and not board.is_game_over():
            score = loader.native(quiesce)(fresh_pool(board).main, -9000, 9000, 0)
            for far, beta in ((score + 1500, score - 200), (score - 1500, score + 200)):
                pool = fresh_pool(board)
                quiescence(pool, far)
                assert (quiescence(pool, beta) >= beta) == (quiescence(fresh_pool(board), beta) >= beta), board.fen()


def test_razoring_keeps_a_quiet_hash_move():
    """Razoring finds that the capture is good enough to go on, and the hash move must still be the first tried."""
    board = Board("chess", "6k1/5ppp/8/6q1/5P2/8/r7/4R2K w")
    pool = fresh_pool(board)
    loader.native(search)(pool.main, -31_000, 31_000, 1, False)  # which leaves Re8 in the table
    pool.set_root(game_of(board))
    assert loader.native(search)(pool.main, -301, -300, 2, False) > DECISIVE


def test_the_counts_of_cutoffs_start_afresh_with_each_iteration():
    pool = fresh_pool(Board("wyvern"))
    pool.run(1, lambda depth: depth < 7)
    assert pool.main.frames[FRAMES_BEFORE + 2].cutoffs > 0
    pool.set_root(game_of(Board("wyvern")))
    pool.run(1, lambda depth: False)
    assert pool.main.frames[FRAMES_BEFORE + 2].cutoffs == 0


@pytest.mark.parametrize("name", ["ambi", "wyvern"])
def test_a_node_limit_only_ends_the_search(name):
    def lines(nodes):
        seen = []
        with Searcher(hash_mb=1) as searcher:
            searcher.search(Board(name), Limit(nodes=nodes), on_line=seen.append)
        return [(line.depth, line.nodes, line.score, line.pv) for line in seen if line.nodes < 4000]

    assert lines(4000) == lines(40_000) != []


@pytest.mark.parametrize("name", ["capablancan", "gorgona", "butter", "damate"])
def test_quiescence_cannot_explode(name):
    board = Board(name, QUEENS)
    line = analyse(board, Limit(depth=1))
    assert line.nodes < len(board.legal_moves) * 4 * parameters.QUIESCENCE_NODES


@pytest.mark.parametrize("limit", [Limit(), Limit(white_clock=0.02), Limit(time=0)])
def test_a_search_that_is_stopped_before_it_begins_only_glances(limit):
    board = Board("capablancan", QUEENS)
    with Searcher(hash_mb=1) as searcher:
        searcher.prepare("capablancan")
        searcher.wait_ready()
        running = searcher.start(board, limit)
        running.stop()
        assert running.wait(60).move in board.legal_moves
