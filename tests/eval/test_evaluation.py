"""The derived values, and the knowledge of endings."""

import pytest
from playouts import Judge, playout

from tenfold import Board, Limit, Searcher
from tenfold.board import game_of
from tenfold.eval.model import Model, derived_values
from tenfold.movegen.variants import catalog


def score(name, fen):
    board = Board(name, fen)
    return Judge(game_of(board).variant).score(game_of(board))


def colours_reversed(fen):
    board, side, *_ = fen.split()
    return f"{'/'.join(reversed(board.swapcase().split('/')))} {'b' if side == 'w' else 'w'}"


def test_values_derived_for_chess_are_near_the_known_ones():
    worth = {letter: sum(kind.material) / 2 for letter, kind in derived_values(catalog.find("chess")).kinds.items()}
    pawns = {letter: value / worth["P"] for letter, value in worth.items()}
    assert 2.8 < pawns["N"] < pawns["B"] < 3.8
    assert 4.8 < pawns["R"] < 5.6
    assert 9 < pawns["Q"] < 10.5


@pytest.mark.parametrize("name", ["chess", "capablanca", "falcon", "halfqueen", "oriental", "grand"])
def test_neither_colour_is_favoured(name):
    judge = Judge(catalog.find(name))
    for board in playout(name, 3, 120):
        assert judge.score(game_of(board)) == judge.score(game_of(Board(name, colours_reversed(board.fen())))), (
            board.fen()
        )


@pytest.mark.parametrize("fen", ["8/8/3k4/8/8/3K4/3NN3/8 w", "8/8/3k4/2p5/8/3K4/3B4/8 w", "8/2r5/3k4/8/8/3K4/3RN3/8 w"])
def test_a_lead_that_cannot_mate_counts_for_little(fen):
    assert abs(score("chess", fen)) < 150


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/R3K3 w", "n7/8/8/4k3/8/8/8/1R2K2R w"])
def test_a_mop_up_goes_by_material_though_the_weights_turn_the_sign(fen):
    chess = catalog.find("chess")
    judge = Judge(chess, Model(chess, {"R.material": [(0, 0)], "tempo": [(-100, -100)]}))
    assert judge.score(game_of(Board("chess", fen))) > 0


def test_a_sheltered_king_is_better_than_a_bare_one():
    sheltered = score("chess", "r1bq1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1BQ1RK1 w")
    bare = score("chess", "r1bq1rk1/ppp2ppp/2n2n2/8/5PPP/2N2N2/PPP5/R1BQ1RK1 w")
    assert sheltered > bare


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("chess", "8/8/8/4k3/8/8/8/R3K3 w"),
        ("chess", "8/8/8/4k3/8/8/8/1NB1K3 w"),
        ("capablanca", "10/10/10/4k5/10/10/10/1NB2K4 w"),
        ("capablanca", "10/10/10/4k5/10/10/10/1A3K4 w"),
        ("capablancan", "10/10/10/10/4k5/10/10/10/10/R4K4 w"),
        ("capablancan", "10/10/10/10/4k5/10/10/10/10/3B1KB3 w"),
    ],
)
def test_a_bare_king_is_mated_within_the_step_count(name, fen):
    board = Board(name, fen)
    with Searcher() as searcher:
        while not board.is_game_over():
            board.push(searcher.search(board, Limit(nodes=150_000 if board.turn else 5_000)).move)
    assert board.result() == "1-0"
