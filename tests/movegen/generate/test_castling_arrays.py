"""Castling from shuffled arrays, and the FENs that other programs write for them."""

import random
import re

import pyffish
import pytest

from tenfold import Board, InvalidFenError
from tenfold.board import game_of
from tenfold.movegen.board.steps import CASTLE, MANNER
from tenfold.perft.count import divide

PYCHESS = "arnbqkbnrc/pppppppppp/10/10/10/10/PPPPPPPPPP/ARNBQKBNRC"


def shuffled(dice, files, ranks=8):
    """Kings and rooks anywhere on the back ranks, a few other men, and the rights in Shredder-FEN."""
    rows, rights = [["."] * files for _ in range(ranks)], ""
    for row, case in ((rows[-1], str.upper), (rows[0], str.lower)):
        west, king, east = sorted(dice.sample(range(files), 3))
        row[dice.randrange(files)] = case(dice.choice("RN.."))
        row[dice.randrange(files)] = case(dice.choice("r...")).swapcase()
        row[west], row[king], row[east] = case("RKR")
        rights += case("abcdefghij"[east] + "abcdefghij"[west])
    for row, pawn in ((rows[1], "p"), (rows[-2], "P")):
        row[:] = dice.choices(pawn + ".", [4, 1], k=files)
    board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(map("".join, rows)))
    return f"{board} {dice.choice('wb')} {rights} - 0 1"


def boards(variant, count):
    dice, start = random.Random(variant), Board(variant)
    while count:
        try:
            board = Board(variant, fen := shuffled(dice, start.files, start.ranks))
        except InvalidFenError as error:
            assert "in check" in str(error)
        else:
            count -= 1
            yield board, fen


@pytest.mark.parametrize("variant", ["chess", "capablanca"])
def test_shuffled_arrays_castle_as_in_fairy_stockfish(variant):
    castled = 0
    for board, fen in boards(variant, 40):
        theirs = pyffish.legal_moves(variant, fen, [], True)
        assert sorted(board.parse_uci(text).uci() for text in theirs) == sorted(map(str, board.legal_moves)), fen
        for text in theirs:
            if board.is_castling(move := board.parse_uci(text)):
                castled += 1
                assert board.san(move) == pyffish.get_san(variant, fen, text, True)
                assert board.push_san(board.san(move)) == move
                after = Board(variant, pyffish.get_fen(variant, fen, [text], True))
                assert (board.fen(), game_of(board).pos.now.key) == (after.fen(), game_of(after).pos.now.key)
                board.pop()
    assert castled > 20


@pytest.mark.parametrize("variant", ["chess", "gorgona"])
def test_compiled_code_castles_alike_and_each_fen_gives_the_position_back(variant):
    for board, fen in boards(variant, 12):
        game, leaves = game_of(board), 0
        for step in game.legal_steps():
            game.push(step)
            leaves += len(game.legal_steps())
            again = Board(variant, board.fen())
            assert game_of(again).pos.now.key == game.pos.now.key, fen
            assert step & MANNER != CASTLE or again.legal_moves == board.legal_moves, fen
            game.pop()
        assert sum(divide(game, 2).values()) == leaves, fen


@pytest.mark.parametrize("rights", ["KQkq", "IBib", "BIbi", "IQkb", "KQkqIBib", "qkQK"])
def test_the_outermost_rooks_castle(rights):
    assert Board("capablanca", f"{PYCHESS} w {rights} - 0 1").fen() == f"{PYCHESS} w KQkq - 0 1"


@pytest.mark.parametrize(
    ("given", "kept"), [("HAha", "KQkq"), ("HQkq", "KQkq"), ("Ah", "Qk"), ("KQ--", "KQ"), ("Cc", "-")]
)
def test_a_file_names_its_rook(given, kept):
    assert Board("chess", f"r3k2r/8/8/8/8/8/8/R3K2R w {given} - 0 1").fen().split()[2] == kept


def test_an_inner_rook_is_written_by_its_file_and_makes_another_position():
    inner, outer = (Board("chess", f"4k3/8/8/8/8/8/8/RR2K3 w {rights} - 0 1") for rights in "BA")
    assert [board.fen().split()[2] for board in (inner, outer)] == ["B", "Q"]
    assert game_of(inner).pos.now.key != game_of(outer).pos.now.key
    inner.push_san("O-O-O")
    assert inner.fen().startswith("4k3/8/8/8/8/8/8/R1KR4 b -")
    with pytest.raises(InvalidFenError, match="a1 and b1"):
        Board("chess", "4k3/8/8/8/8/8/8/RR2K3 w AB - 0 1")


@pytest.mark.parametrize(
    ("rank", "written", "other", "after"),
    [("4K2R", "e1g1", "e1h1", "5RK1"), ("6KR", "g1h1", "g1g1", "5RK1"), ("4KR2", "e1g1", "e1f1", "5RK1")],
)
def test_castling_is_read_as_the_kings_walk_or_as_taking_the_rook(rank, written, other, after):
    board = Board("chess", f"k7/8/8/8/8/8/8/{rank} w K - 0 1")
    assert board.push_uci(other).uci() == written
    assert board.fen().startswith(f"k7/8/8/8/8/8/8/{after} b")
