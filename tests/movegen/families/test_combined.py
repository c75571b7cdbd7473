"""The rules that combine, against Fairy-Stockfish and python-chess."""

import itertools
import os
import random

import chess.variant
import pyffish
import pytest
from invented import compare_with_pyffish, read_one, with_random_rules

from tenfold import Board, InvalidFenError, Limit, analyse, manual
from tenfold.board import game_of
from tenfold.movegen.game import Game
from tenfold.movegen.variants import catalog
from tenfold.perft.count import perft

GAMES = int(os.environ.get("REFEREE_GAMES", "1"))  # Raise it for a longer run.


def mixtures(first, count):
    texts = map(with_random_rules, itertools.count(first))
    return itertools.islice(((text, game) for text in texts if (game := read_one(text).variant)), count)


def moves_of(board):
    return sorted(move.uci() for move in board.legal_moves)


@pytest.mark.parametrize("first", range(0, 200 * GAMES, 100))
def test_random_mixtures_agree_with_pyffish(first):
    for text, variant in mixtures(first, 8 * GAMES):
        pyffish.load_variant_config(text)
        try:
            assert compare_with_pyffish(variant, first, 60)
        except AssertionError as error:
            raise AssertionError(text) from error


def test_a_mixtures_fen_holds_all_its_state_and_its_compiled_rules_are_the_same():
    for text, variant in mixtures(1000, 12 * GAMES):
        game, dice = Game(variant), random.Random(text)
        assert manual.winning(variant) or not game.tables.family.has_other_goals
        while len(game.history) < 40 and (steps := game.legal_steps()):
            assert perft(game, 1) == len(steps), (text, game.fen())
            game.push(dice.choice(steps))
            again = Game(variant, game.fen())
            assert (again.fen(), again.pos.now.key) == (game.fen(), game.pos.now.key), text
            assert sorted(again.legal_steps()) == sorted(game.legal_steps()), (text, game.fen())


@pytest.mark.parametrize("seed", range(2 * GAMES))
def test_crazyhouse_agrees_with_python_chess(seed):
    ours, theirs, dice = Board("crazyhouse"), chess.variant.CrazyhouseBoard(), random.Random(seed)
    while len(ours.move_stack) < 120 and ours.legal_moves:
        assert moves_of(ours) == moves_of(theirs)
        assert ours.fen().split()[:3] == theirs.fen().split()[:3]
        move = dice.choices(ours.legal_moves, [0.1 if move.drop else 1 for move in ours.legal_moves])[0]
        assert ours.parse_san(theirs.san(chess.Move.from_uci(move.uci()))) == ours.parse_san(ours.san(move)) == move
        ours.push(move)
        theirs.push_uci(move.uci())
    assert theirs.is_checkmate() == (not ours.legal_moves)


def test_a_hand_is_also_read_as_lichess_writes_it():
    assert Board("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Nppq w - - 0 1").fen() == "4k3/8/8/8/8/8/8/Q~3K3[Nqpp] w - - 0 1"


def test_checks_are_read_in_either_form():
    given = Board("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 4 9 +2+0")
    assert given.fen() == "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 4 9"
    given.push_uci("a1a8")
    assert (given.result(), given.outcome().reason, given.legal_moves) == ("1-0", "last check", ())


def test_the_kings_of_eurasian_do_not_face_on_a_file_or_a_diagonal_or_cross_the_river():
    assert moves_of(Board("eurasian", "10/10/7k2/10/10/10/4K5/10/10/10 w")) == sorted(
        ["e4d3", "e4e3", "e4f3", "e4f4", "e4d5", "e4f5"]
    )
    assert moves_of(Board("eurasian", "3k6/10/10/10/10/4K5/10/10/10/10 w")) == ["e5e4", "e5f4", "e5f5"]
    assert not [move for move in moves_of(Board("eurasian", "10/10/7k2/10/5N4/10/3K6/10/10/10 w")) if move[:2] == "f6"]


def test_a_missing_square_holds_no_man_and_blocks_a_line():
    assert "a1a8" not in moves_of(Board("gustav3"))
    with pytest.raises(InvalidFenError, match="has no square a2"):
        Board("gustav3", "5k4/*8*/*8*/*8*/*8*/*8*/R8*/5K4 w")
    assert Board("gustav3", "5k4/10/10/10/10/10/10/5K4 w").fen().startswith("5k4/*8*/")


def test_a_game_can_have_a_kind_for_each_letter(own_games):
    letters = [letter for letter in "abcdefghijklmnopqrstuvwxyz" if letter not in "pnbrqk"]
    keys = [f"customPiece{at} = {letter}:{'WFDANCZHG'[at % 9]}{'RB'[at % 2]}2" for at, letter in enumerate(letters, 1)]
    rows = f"{''.join(letters[:10])}/{''.join(letters[10:])}/rnbqkbnrpp/pppppppppp"
    fen = f"{rows}/10/10/{'/'.join(reversed(rows.upper().split('/')))} w - - 0 1"
    text = "\n".join(["[many:third-rank]", *keys, f"promotionPieceTypes = {''.join(letters)}", f"startFen = {fen}", ""])
    own_games(text)
    assert len(catalog.find("many").kinds) == 26
    board = Board("many", "z3k5/1P8/10/10/4y5/10/10/10/3Z6/4K5 w - - 0 1")
    assert {"b9a10z", "b9b10a"} <= set(moves_of(board))
    assert analyse(board, Limit(depth=4)).move.to_square == "a10"
    game = game_of(Board("many"))
    assert perft(game, 2) == sum(
        len(after.legal_steps()) for step in game.legal_steps() if not (after := game.branch()).push(step)
    )


@pytest.mark.parametrize(
    ("name", "fen", "best"),
    [
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "N@f7"),
        ("kingofthehill", "4k3/8/8/8/8/2K5/7q/8 w - - 0 1", "c3d4"),
        ("3check", "4k3/8/8/8/8/8/1q6/6KR w - - 1+3 0 1", "h1h8"),
        ("jesonmor", "n8/9/9/9/9/9/3N5/9/9 w - - 0 1", "d3e5"),
        ("extinction", "rnbqk3/p7/8/8/8/8/P7/RNBQK3 w - - 0 1", "d1d8"),
        ("antichess", "8/8/8/8/8/p7/8/1R6 w - - 0 1", "b1b2"),
    ],
)
def test_the_search_wins_by_each_rule(name, fen, best):
    line = analyse(Board(name, fen), Limit(depth=6))
    assert (line.move.uci(), line.mate > 0) == (best, True)


def test_a_side_with_no_men_is_not_said_to_be_stalemated():
    board = Board("jesonmor", "9/9/9/9/9/9/1n7/9/N8 w - - 0 1")
    board.push_uci("a1b3")
    assert (board.result(), board.outcome().reason) == ("1-0", "no pieces left")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a:shogi]", "perpetualCheckIllegal is not supported"),
        ("[a:butter]\nmustCapture = true", "line 2: mustCapture has no meaning in the family butter"),
        ("[a:chess]\ncapturesToHand = true", "line 2: capturesToHand needs pieceDrops"),
        ("[a:gustav3]\nfamily = duffers", "has missing squares"),
        ("[a:chess]\nflagRegion = e4\nflagPiece = kq", "line 3: flagPiece takes the letter of one piece"),
    ],
)
def test_a_refusal_names_its_true_cause(text, cause):
    assert cause in read_one(text).fault


def test_a_game_of_another_family_does_without_the_rules_that_it_inherits():
    assert read_one("[a:capahouse]\nfamily = duffers").variant.rules == ()
