"""An ordinary search finds every short mate that an exhaustive one does, at its true length."""

import os

import pytest
from playouts import ONE_OF_EACH_FAMILY, quick_playout

from tenfold import Board, Limit, Move, Searcher, analyse, solve
from tenfold.board import game_of
from tenfold.eval.files import shipped
from tenfold.movegen.jit import loader
from tenfold.movegen.variants import catalog
from tenfold.search.alphabeta import search
from tenfold.search.threads import ThreadPool
from tenfold.search.worker import MATE

WANTED = int(os.environ.get("TENFOLD_MATES", "4"))  # mates in two for each family; give more for a long run


def wins_within(game, winner, turns):
    """Brute force over the Python form of the rules. `turns` counts both sides'."""
    if ending := game.ending():
        return ending[0] == winner

    def wins_after(step):
        game.push(step)
        wins = wins_within(game, winner, turns - (not game.pos.now.midturn))
        game.pop()
        return wins

    return turns > 0 and (any if game.pos.now.side == winner else all)(map(wins_after, game.legal_steps()))


def exhaustive_mate(pool, game):
    """The length of a mate in one or two, by alpha-beta with no pruning, which `test_search` holds to minimax."""
    family = game.tables.family
    depth = 6 if family.paired_steps else 5 if family.long_turns else 3
    pool.set_root(game)
    turns = MATE - loader.native(search)(pool.main, MATE - 4, MATE, depth, False)
    return (turns + 1) // 2 if turns <= 3 else None


def late_positions(name):
    """The last positions of random games that were won, where short mates are common."""
    for seed in range(100 * WANTED):
        *_, (game, _) = quick_playout(name, seed, 160)
        for back in range(min(24, len(game.history))):
            game.pop()
            if back % 3 == 1 and not (board := Board(name, game.fen())).is_game_over():
                yield board


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_each_mate_in_one_or_two_is_found_at_its_length(name):
    oracle, found = ThreadPool(shipped(catalog.find(name)), 1, 1), 0
    oracle.main.selective = oracle.main.proves = False
    with Searcher(hash_mb=1) as searcher:
        for board in late_positions(name):
            if mate := exhaustive_mate(oracle, game_of(board)):
                line, mover = searcher.search(board, Limit(nodes=200_000, mate=mate)), board.turn
                assert line.mate in range(1, mate + 1), board.fen()  # a chain of jumps can outrun the oracle
                for move in line.pv:
                    board.push(move)
                assert board.result() == ("1-0" if mover else "0-1")
                if (found := found + (mate == 2)) == WANTED:
                    return
    pytest.fail(f"only {found} mates in two came up")


@pytest.mark.parametrize(
    ("name", "fen", "key"),
    [
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6"),  # zugzwang, after a sacrifice
        ("chess", "r7/8/8/8/8/1p6/PP6/KBk5 b", "a8a3"),
        ("capablanca", "7Kbk/8pp/8P1/10/10/10/10/9R w", "j1j6"),
        ("chess", "8/8/8/2P3R1/5B2/2rP1p2/p1P1PP2/RnQ1K2k w Q - 5 3", "c1b2"),  # and then mate by castling
        ("chess", "5r1k/6pp/7N/3Q4/8/8/8/K7 w", "d5g8"),  # a check on a guarded square
    ],
)
@pytest.mark.parametrize("limit", [Limit(depth=3), Limit(depth=12), Limit(nodes=2000)])
def test_a_composed_mate_in_two(name, fen, key, limit):
    board = Board(name, fen)
    line = analyse(board, limit)
    assert (line.move.uci(), line.mate) == (key, 2)
    board.push(line.move)
    assert wins_within(game_of(board), game_of(board).pos.now.side ^ 1, 2)
    assert analyse(board, limit).mate == -1


@pytest.mark.parametrize(
    "fen",
    [
        "6nK2/3k6/1b8/2RB3pPp/N2P6/10/10/7R2 w - - 3 71",
        "10/10/P2p1br3/r4P3k/2p7/9p/5K4/10 b - - 0 75",
        "2k7/10/4p5/3A1p4/5c3P/2p1Q5/5B3b/5K4 w - - 3 80",
    ],
)
def test_a_side_that_is_far_ahead_finds_the_shortest_mate(fen):
    board = Board("capablanca", fen)
    assert analyse(board, Limit(nodes=40_000)).mate == solve(board, 4).mate == 4


def test_a_proved_mate_is_not_forgotten_in_a_shorter_search():
    board = Board("capablanca", "3C6/k9/10/p2P5P/P2PK5/10/10/10 w - - 5 80")
    with Searcher(hash_mb=1) as searcher:
        line = searcher.search(board, Limit(nodes=40_000))
        for move in line.pv[:2]:
            board.push(move)
        assert (line.mate, searcher.search(board, Limit(nodes=10_000)).mate) == (5, 4)


def test_a_step_that_allows_a_mate_in_two_by_zugzwang_is_known_to_lose():
    board = Board("chess", "kbK5/pp6/1P6/8/7p/8/7P/R7 b")
    with Searcher(hash_mb=1) as searcher:
        assert searcher.search(board, Limit(depth=4), root_moves=[Move.from_uci("h4h3")]).mate == -2


def test_every_line_of_several_has_its_own_mate():
    lines = {}
    with Searcher(hash_mb=1) as searcher:
        board = Board("chess", "7k/R7/8/8/8/8/8/KR6 w")
        searcher.search(board, Limit(depth=4), multipv=3, on_line=lambda line: lines.update({line.multipv: line.mate}))
    assert lines == {1: 1, 2: 2, 3: 2}
