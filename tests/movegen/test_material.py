"""Whether a side can still win."""

import random

import chess
import pytest
from positions import position

from tenfold import Board
from tenfold.board import game_of
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.material import cannot_win


def test_chess_agrees_with_python_chess():
    dice, verdicts = random.Random(1), []
    while len(verdicts) < 600:
        board, men = chess.Board(None), "Kk" + "".join(dice.choices("NBBRQPnbbrqp", k=dice.randint(0, 3)))
        for man, square in zip(men, dice.sample(range(8, 56), len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        for ours, theirs in ((WHITE, chess.WHITE), (BLACK, chess.BLACK)) if board.is_valid() else ():
            verdicts.append(cannot_win(game_of(Board("chess", board.fen())), ours))
            assert verdicts[-1] == board.has_insufficient_material(theirs), board.fen()
    assert 100 < sum(verdicts) < 500


@pytest.mark.parametrize(
    ("variant", "men", "expected"),
    [
        ("grand", "Ka1 Rb1 kh8", True),
        ("gorgona", "Ka1 Rb1 kh8", True),
        ("gorgona", "Ka1 Rb1 kh8 gg5", False),
        ("circean", "Ka1 Rb1 kh8", False),
        ("damate", "Ka1 Rb1 kh8", False),
    ],
)
def test_a_lone_king_wins_only_where_mate_is_not_needed(variant, men, expected):
    assert cannot_win(game_of(Board(variant, position(variant, men).fen())), BLACK) == expected


@pytest.mark.parametrize("key", ["stalemateValue = loss", "stalemateValue = win", "king = k:KnN"])
def test_a_users_rules_may_let_a_bare_king_win(own_games, key):
    own_games(f"[mine:chess]\n{key}\n")
    assert not cannot_win(game_of(Board("mine", "7k/8/8/8/8/8/8/KR6 w - - 0 1")), BLACK)
