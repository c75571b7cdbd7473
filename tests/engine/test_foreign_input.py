"""Positions and games as other programs write them."""

import pickle

import pytest

from tenfold import Board, IllegalMoveError, InvalidFenError, InvalidMoveError, Move, pgn, variants
from tenfold.arena.opening_files import read_openings
from tenfold.board import game_of
from tenfold.protocol.cecp.game import CecpGame
from tenfold.protocol.uci.position import Position
from tenfold.web.editor import edited
from tenfold.web.messages import Edit
from tenfold.web.tree import GameTree

MATE = "6k1/5ppp/8/8/8/8/8/R3K3 w"
EMBASSY = Board("embassy").fen()
AFTER_PASS = "rnbqkbnr/pppp1ppp/8/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ('- - bm Ra8#; id "t";', "- - 0 1"),
        ("- - bm Ra8#", "- - 0 1"),
        ("Q -;", "Q - 0 1"),
        ("A - hmvc 7; fmvn 30;", "Q - 7 30"),
        ('- - c0 "a; hmvc 9; moves a1a2 \\" fmvn 2;"; fmvn 12; sm Ra8;', "- - 0 12"),
        ('- - 3 9 c1 "note"; pv Ra8;', "- - 3 9"),
        ("- - 3 9 ;D1 20 ;D2 400", "- - 3 9"),
        ("- - D1 20; D2 400;", "- - 0 1"),
        ("- e6 0 1", "- - 0 1"),
        ("- f6 0 1", "- - 0 1"),
        ("- a3 0 1", "- - 0 1"),
        ("Q 4 5", "Q - 4 5"),
    ],
)
def test_every_reader_takes_a_position_alike(given, meant, tmp_path):
    given, meant = f"{MATE} {given}", f"{MATE} {meant}"
    assert Board("chess", given).fen() == meant
    assert Position(Board()).followed_by(f"fen {given}").board.fen() == meant
    assert Position(Board()).followed_by(f"fen {given} moves a1a8").board.is_game_over()
    (cecp := CecpGame(Board())).set_fen(given)
    assert cecp.board.fen() == meant
    (path := tmp_path / "openings.epd").write_text(given)
    assert read_openings(path, ["chess"], None)["chess"][0].fen == meant
    escaped = given.replace("\\", "\\\\").replace('"', '\\"')
    assert next(pgn.read_games(f'[FEN "{escaped}"]\n*')).board().fen() == meant
    shown = edited(game_of(Board()).variant, Edit(fen=given))
    assert (shown["fault"], shown["castling"]) == (None, meant.split()[2])
    assert edited(game_of(Board()).variant, Edit(fen=given, white=False))["fault"] is None


@pytest.mark.parametrize("rest", ["- - hmvc x;", "- - fmvn;", "- - hmvc -1;", "- - 0 1 moves a1a2"])
def test_what_would_be_misread_is_refused(rest):
    with pytest.raises(InvalidFenError):
        Board("chess", f"{MATE} {rest}")


@pytest.mark.parametrize("variant", ["ambi", "doubles", "damate"])
def test_operations_may_follow_a_seventh_field(variant):
    board = Board(variant)
    while len(board.fen().split()) < 7:
        board.push(board.legal_moves[len(board.move_stack) * 7 % len(board.legal_moves)])
    for operations in (' id "x";', '; c0 "x"', ""):
        assert Board(variant, board.fen() + operations).fen() == board.fen()


@pytest.mark.parametrize("null", ["--", "Z0", "0000", "@@@@", "null"])
@pytest.mark.parametrize("tags", ["", '[VariantMen "-"]\n'])
def test_a_null_move_is_read_written_and_stored(null, tags):
    [game] = pgn.read_games(f"{tags}1. e4 e5 ({null} 2. d4 {null}) 2. Nf3 {null} {{threat}} 3. Bb5 *")
    assert (game.errors, game.end().board().fen()) == ([], AFTER_PASS)
    text = pgn.write_game(game)
    assert "1. e4 e5 ( 1... -- 2. d4 -- ) 2. Nf3 -- {threat} 3. Bb5 *" in text
    assert pgn.write_game(GameTree.from_saved(game.headers, GameTree(game).saved()).root) == text
    assert pickle.loads(pickle.dumps(game.end().board())).fen() == AFTER_PASS


def test_a_null_move_passes_the_turn_in_every_game():
    for variant in variants():
        board = Board(variant)
        board.push(Move.null())
        assert not board.turn and Move.null() not in board.legal_moves
        board.push(board.legal_moves[0])
        [game] = pgn.read_games(pgn.write_game(pgn.Game.from_board(board)))
        assert game.mainline_moves() == board.move_stack
        assert board.root().fen() == Board(variant).fen()


def test_a_null_move_is_never_taken_for_a_legal_one():
    board = Board("chess", "4k3/8/8/8/8/8/8/r3K3 w")
    with pytest.raises(IllegalMoveError, match="in check"):
        board.push(Move.null())
    assert not board.move_stack
    with pytest.raises(InvalidMoveError):
        Board().push_uci("0000")


def test_engines_get_the_position_after_a_null_move(tmp_path):
    (path := tmp_path / "openings.pgn").write_text("1. e4 e5 2. Nf3 -- 3. Bb5 *")
    [opening] = read_openings(path, ["chess"], None)["chess"]
    assert (opening.moves, opening.board().fen()) == (["f1b5"], AFTER_PASS)
    assert read_openings(path, ["chess"], 2)["chess"][0].moves == ["e2e4", "e7e5"]
    assert Position(Board()).followed_by("startpos moves e2e4 e7e5 g1f3 0000 f1b5").board.fen() == AFTER_PASS


CLEARING = "1. Nc3 Nc6 2. d4 d5 3. Be3 Be6 4. Qd2 Qd7 5. O-O-O *"


def test_embassy_as_pychess_exports_it():
    [game] = pgn.read_games(f'[Variant "Capablanca"]\n[FEN "{EMBASSY}"]\n[SetUp "1"]\n{CLEARING}')
    assert (game.errors, game.headers["Variant"], game.end().move.uci()) == ([], "embassy", "e1b1")
    assert "Embassy" in game.notes[0]


def test_capablancas_game_from_embassys_array_stays_so_in_our_own_files():
    board = Board("capablanca", EMBASSY)
    for word in CLEARING.split()[:-1]:
        if not word.endswith("."):
            board.push_san(word)
    [game] = pgn.read_games(pgn.write_game(pgn.Game.from_board(board)))
    assert (game.end().board().fen(), game.end().move.uci(), game.notes) == (board.fen(), "e1c1", [])


def test_pychess_counts_ten_ranks_from_1():
    [game] = pgn.read_games('[Site "https://www.pychess.org/abc"]\n[Variant "Grand"]\n1. e4 e6 2. d4 d6 *')
    assert (game.errors, [move.uci() for move in game.mainline_moves()]) == ([], ["e3e4", "e8e6", "d3d4", "d8d6"])


def test_chess960_is_read_by_its_usual_name():
    [game] = pgn.read_games('[Variant "Chess960"]\n[FEN "rk5r/8/8/8/8/8/8/2R3KR w HCha - 0 1"]\n1. O-O Kb7 *')
    assert (game.errors, game.end().board().fen()) == ([], "r6r/1k6/8/8/8/8/8/2R2RK1 w - - 2 2")
