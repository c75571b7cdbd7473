"""Shuffled games: their arrays, and whole games against python-chess and pyffish."""

import random

import chess
import pyffish
import pytest
from positions import moves

from tenfold import Board, InvalidFenError, pgn
from tenfold.movegen.variants import arrays, catalog


def back_rank(fen):
    return fen.split("/")[0]


def eager_to_castle(board, dice):
    options = sorted(board.legal_moves, key=str)
    weights = {"k": 0.05, "r": 0.05}
    chances = [99 if board.is_castling(m) else weights.get(board.piece_at(m.from_square).lower(), 1) for m in options]
    return dice.choices(options, chances)[0]


def test_the_numbers_of_chess960_are_scharnagls():
    variant = catalog.find("chess960")
    assert arrays.count(variant) == 960
    assert [arrays.numbered(variant, n) for n in range(960)] == [
        chess.Board.from_chess960_pos(n).fen() for n in range(960)
    ]
    assert Board("chess960", " 518 ").fen() == chess.STARTING_FEN


def test_a_random_array_of_caparandom_meets_scharnagls_conditions():
    variant, dice = catalog.find("caparandom"), random.Random(1)
    ranks = {back_rank(arrays.at_random(variant, dice)) for _ in range(50)}
    assert (arrays.count(variant), len(ranks)) == (84_000, 50)
    guards = {
        "r": [0],
        "b": [-1, 1],
        "n": [-2, 2],
        "q": [-1, 0, 1],
        "k": [-1, 0, 1],
        "a": [-2, -1, 1, 2],
        "c": [-2, 0, 2],
    }
    for rank in ranks:
        assert rank.index("r") < rank.index("k") < rank.rindex("r")
        assert (rank.index("b") + rank.rindex("b")) % 2 == (rank.index("q") + rank.index("a")) % 2 == 1
        assert {file + side for file, man in enumerate(rank) for side in guards[man]} >= set(range(10))


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [("chess960", "960", "0 to 959, not 960"), ("chess", "518", "only one array"), ("wyvern", "Random", "only one")],
)
def test_an_array_that_does_not_exist_is_refused(variant, text, cause):
    with pytest.raises(InvalidFenError, match=cause):
        Board(variant, text)


def test_a_users_own_game_can_be_shuffled(own_games):
    own_games("[mine:wyvern]\nchess960 = true\n")
    board, usual = Board("mine", "random"), back_rank(Board("wyvern").fen())
    assert sorted(back_rank(board.fen())) == sorted(usual)
    assert board.fen().split()[2] == "KQkq"


def test_chess960_agrees_with_python_chess():
    castled = 0
    for seed in range(12):
        dice = random.Random(seed)
        board, referee = Board("chess960", str(number := dice.randrange(960))), chess.Board.from_chess960_pos(number)
        while len(board.move_stack) < 70 and not board.is_game_over():
            assert board.fen() == referee.fen(en_passant="xfen")
            assert moves(board) == {move.uci() for move in referee.legal_moves}, board.fen()
            move = eager_to_castle(board, dice)
            assert board.san(move) == referee.san(chess.Move.from_uci(move.uci())), board.fen()
            castled += board.is_castling(move)
            board.push(move)
            referee.push_uci(move.uci())
        [read] = pgn.read_games(pgn.write_game(pgn.Game.from_board(board)))
        assert (read.errors, read.end().board().fen()) == ([], board.fen())
    assert castled > 5


def test_caparandom_agrees_with_pyffish():
    castled = 0
    for seed in range(3):
        dice = random.Random(seed)
        board = Board("caparandom", str(dice.randrange(84_000)))
        while len(board.move_stack) < 80 and not board.is_game_over():
            assert moves(board) == set(pyffish.legal_moves("caparandom", board.fen(), [], True)), board.fen()
            castled += board.is_castling(move := eager_to_castle(board, dice))
            board.push(move)
    assert castled


def test_a_pgn_gives_even_the_usual_array():
    assert pgn.Game.from_board(Board("chess960")).headers["FEN"] == chess.STARTING_FEN
