"""The search in games that are not orthodox: whole turns, compulsory captures, and each family's way to win."""

import random
import threading
import time

import pytest
from playouts import ONE_OF_EACH_FAMILY, playout
from positions import position

from tenfold import Board, Limit, Move, Searcher, analyse
from tenfold.board import game_of
from tenfold.search import standin


@pytest.mark.parametrize("name", ["ambi", "damate", "damatic"])
@pytest.mark.parametrize("limit", [Limit(nodes=1), Limit(depth=1), Limit(nodes=700), Limit(time=0)])
def test_the_answer_is_a_whole_turn_however_short_the_search(name, limit):
    with Searcher(hash_mb=1) as searcher:
        searcher.prepare(name)
        searcher.wait_ready()
        for board in playout(name, 5, 50):
            if not board.is_game_over():
                after = board.copy()
                for move in searcher.search(board, limit).turn:
                    assert after.turn == board.turn
                    after.push(move)
                assert after.turn != board.turn


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_the_search_can_be_held_to_any_legal_steps(name):
    with Searcher(hash_mb=1) as searcher:
        for count, board in enumerate(playout(name, 2, 250)):
            if count % 5 == 0 and not board.is_game_over():
                lines, moves = [], board.legal_moves[-20:]
                searcher.search(board, Limit(depth=1), multipv=len(moves), root_moves=moves, on_line=lines.append)
                assert {line.pv[0] for line in lines} == set(moves), board.fen()


def test_the_search_can_be_held_to_a_kings_step_in_an_ending():
    board, move = position("chess", "Ke1 Pa2 ke8"), Move.from_uci("e1d2")
    with Searcher(hash_mb=1) as searcher:
        assert searcher.search(board, Limit(depth=2), root_moves=[move]).pv[0] == move


def test_a_chain_of_jumps_is_one_turn_and_one_move_of_a_win():
    line = analyse(position("damate", "Kb2 nc3 ne5 pg7"), Limit(depth=3))
    assert ([move.uci() for move in line.turn], line.mate) == (["b2d4", "d4f6", "f6h8"], 1)


def test_a_mate_by_both_halves_is_a_mate_in_one():
    board = Board("ambi", "k~8k/10/10/10/10/10/10/2R7/3R~6/4KK~4 w")
    line = analyse(board, Limit(depth=5))
    for move in line.turn:
        board.push(move)
    assert (line.mate, board.result()) == (1, "1-0")


@pytest.mark.parametrize(
    ("fen", "blunder"),
    [
        ("k~9/8k1/1p~p~3q~3/2n~p~2P~2p/8pP~/2Pn4N1/5P~1P~1N~/P9/8K~1/KQ4r~3 w - - 1 26 R", "i2j2"),
        ("2r~4k2/1k~4n3/1p~2q~2p2/p~5p2p/6P~3/4Q~5/6Q3/PPP2N~3P~/1K8/8K~1 b - - 1 20 R", "b9a9"),
        ("7k2/1k~8/2p~7/p~5p1p1/1p~1r~P~p2P~1/5B2q1/6P~3/9P~/K1R5K~1/R~9 w - - 3 25 R", "i2j1"),
        ("5r~1k1r/1k~8/4nqppp1/10/p~Np~7/4p5/2P1Q1P~3/PP5P~1p/1K8/3R3K~R~1 w - - 0 19 R", "i1i8"),
    ],
)
@pytest.mark.parametrize("depth", [5, 6, 7])
def test_a_mate_by_the_enemys_next_two_steps_is_foreseen(fen, blunder, depth):
    board = Board("ambi", fen)
    with Searcher(hash_mb=1) as searcher:
        line = searcher.search(board, Limit(depth=depth), root_moves=[Move.from_uci(blunder)])
    for move in line.pv:
        board.push(move)
    assert (line.mate, len(line.pv), board.is_game_over()) == (-1, 3, True)


def test_a_side_that_must_take_cannot_stand_on_its_lead():
    """Beyond the horizon White must jump the knight, and the rook then takes its last man."""
    line = analyse(position("damate", "Pe3 ne2 ne4 rj5 ka10", "b - - 0 1"), Limit(depth=1))
    assert line.mate == 2


@pytest.mark.parametrize(
    ("name", "men", "best", "mate"),
    [
        ("butter", "Ra1 pb7 nb8 rb9", "a1a8", 1),
        ("obstacles", "Nd6 Pa2 pj9 ra10", None, 2),
        ("damatic", "Ka1 Ne4 kf6 pj9", "e4g8", 1),
    ],
)
def test_each_way_of_winning_is_seen(name, men, best, mate):
    line = analyse(position(name, men), Limit(depth=5))
    assert line.mate == mate
    assert best in (None, line.move.uci())


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_a_random_mover_is_beaten(name):
    board, dice = Board(name), random.Random(name)
    with Searcher(hash_mb=1) as searcher:
        while not board.is_game_over():
            for move in (
                [dice.choice(board.legal_moves)] if board.turn else searcher.search(board, Limit(nodes=5000)).turn
            ):
                board.push(move)
    assert board.result() == "0-1"


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_the_stand_in_plays_legal_steps(name):
    game = game_of(Board(name))
    for _ in range(6):
        step = standin.choose(game, game.legal_steps(), time.perf_counter() + 60, threading.Event())
        assert step in game.legal_steps()
        game.push(step)


def test_a_side_that_is_behind_finds_the_draw_by_swapping_back():
    board = Board("chimaera", "k9/10/10/10/10/10/4x5/4X5/9Q/K6Q2 w")
    for step in ["e3e4", "e3e4", "e3e4"]:
        board.push_uci(step)
    line = analyse(board, Limit(depth=3))
    assert (line.move.uci(), line.score) == ("e3e4", 0)
