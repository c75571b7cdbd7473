"""Real XBoard, started as the manual says, with Tenfold on both sides."""

import re
import subprocess

import pytest
from command_line import TIMEOUT
from real_xboard import NEEDS_XBOARD, XBOARD, environment, scripted_engine, shown_men

from tenfold import Board, pgn
from tenfold.board import game_of
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.xboard.setup import command_options
from tenfold.protocol.cecp.xboard.wire import wire_of

pytestmark = NEEDS_XBOARD

# In each of these both sides castle, take en passant and promote.
PAWN_RACE = "a2a5 e9e6 a5a6 e6e5 a6a7 b9b6 a7b8 e5e4 d2d5 e4d3 b8a9 d3c2"
GRAND_PROMOTIONS = "a3a5 j8j6 a5a6 j6j5 a6a7 j5j4 a7b8 j4i3 b8c9 i3h2"  # all declined
OPENINGS = {
    "capablanca": "i1j3 i8j6 h1i3 h8i6 h2h3 h7h6 g1h2 g8h7 f1i1 f8i8"
    " a2a4 e7e5 a4a5 b7b5 a5b6 e5e4 d2d4 e4d3 b6a7 d3c2 a7b8c c2b1a",
    "schulz": f"i1j3 i10j8 g2g3 g9g8 h1g2 h10g9 h2h3 h9h8 g1h2 g10h9 f1i1 f10i10 {PAWN_RACE} a9b10h c2b1f",
    "wyvern": f"i1j3 i10j8 h1i3 h10i8 h2h3 h9h8 g1h2 g10h9 f1i1 f10i10 {PAWN_RACE} a9b10w c2b1w",
    "warriors": "i2j4 b9a7 g2f5 d9e6 g3g4 d8d7 h2g3 c9d8 f2h2 e9c9"
    " a3a5 i8i6 a5a6 b8b6 a6b7 i6i5 h3h5 i5h4 b7c8 h4h3 c8d9 h3g2 d9c10o g2h1x",
}


# A game of each other family, an opening that brings on what is hard to show, and the moves by which it is shown.
FAMILY_GAMES = {
    "centaur-double": ("a2b4 j9i7", "a1b3 j8i6"),
    "imitante": ("b2b4 c9c6 c1b2 j9j8 b2b3 j8j7 b3d5 j7j6 d5c6", "d4c5"),
    "chimaera": ("c2c4 f9f7 c1c3 c9c7 c3f6 c10c9 f6f7 c9b8 f7f10", "f5f6j f6f9v"),
    "gorgona": ("c2c4 a9a8 c1c3 a8a7 c3h8", "c2h7"),
    "duffers": ("e2e5 d9d6 e5d6", "e4d5"),
    "circean": ("a3a4 a8a7 a4b6 a7b5", "a2a3n a7a6n a3b5b a6b4b"),
    "ambi": ("a3a5 j3j5 j8j6 a8a6", "a2a4 @@@@ j2j4 j7j5 @@@@ a7a5"),
    "damate": ("e2d3 h9g8 d3c4 j9j8 c4d5 g8h7 d5c6 h7i6 d1j7 j7j9 j9h9", "d4c5q d0xi5-j6 @@@@ j6xj7-j8"),
    "butter": ("e2e5 a9a8 e1e4 a8a7 e4h7 a7a6 h7h8 c10d8 h8h9", "h6xg8xh8-h7 @@@@ h7xi8-h7"),
    "obstacles": ("a2a5 b9b6 a5b6", "a4b5"),
    "partonici": ("e3a7 b8b4 d2h6 e8e3 g2b7 d8a5 g3b8 e3c1", "e2c0v"),
    "meyer": ("K@h1 K@a8 P@a1 P@h8", "K@h1 K@a8 P@a1 P@h8"),
    "doubles": ("h3h4 e9f7 a3a4 a8a7 a4a5 f7i4 K@- a7a6 b3b4 i4f1 K@f1", "f0f3y a0xf0-a0 @@@@ K@f0"),
    "grandhouse": ("e3e5 d8d6 e5d6 c8c7 P@e7 c7d6", "P@e6"),
    "rifle": ("e2e5 a9a8 e5e6 d9d6 e6e7 f9f6 e7f8 d6d5 e1e5 a8a7 e5d5", "e6xf5-e6 e4xd4-e4"),
}
STEPS = 50


def as_shown(wire, men):
    """Where captured men come back, XBoard itself marks those that were pawns."""
    marked = {square: symbol for square, symbol in men.items() if wire.family.recycles and "~" in symbol}
    return wire.write_men(men) | marked


@pytest.fixture
def play(display, tmp_path):
    """Plays a game from an opening, checks that XBoard's board and result are the engines', and returns it."""

    def play(name, opening="", options=None, steps=None, depth=4, file=None):
        board = Board(name)
        engine = scripted_engine(opening, steps) + (f" --variant-file={file}" if file else "")
        options = options or command_options(game_of(board).variant)
        match = ("-fcp", engine, "-scp", engine, *options.split(), "-mg", "1", "-depth", str(depth), "-xexit")
        hurry = ("-xanimate", "-soundMove", "")
        record = ("-sgf", "game.pgn", "-spf", "final.fen", "-debug", "-debugfile", "debug.log")
        env = environment(display, tmp_path)
        subprocess.run([XBOARD, *match, *hurry, *record], cwd=tmp_path, env=env, timeout=TIMEOUT, check=True)

        log = (tmp_path / "debug.log").read_text(errors="replace")
        assert not re.search(r"<(first |second): (Illegal|Error|tellusererror)", log)
        for step in max((record.read_text() for record in tmp_path.glob("*.steps")), key=len).split():
            board.push_uci(step)
        [(reason, result)] = re.findall(r"\{([^}]*)\}\s+(1-0|0-1|1/2-1/2)\s*$", (tmp_path / "game.pgn").read_text())
        assert not re.search("Forfeit|False|time|exited", reason)
        resigned = steps and len(board.move_stack) >= steps and "resigns" in reason
        assert result == board.result() or resigned or re.search("Insufficient|agreed", reason)
        assert [move.uci() for move in board.move_stack[: len(opening.split())]] == opening.split()
        # When XBoard ends the game itself, it saves the position before the last move.
        wire, before = wire_of(game_of(board).variant), board.copy()
        before.pop()
        finals = (board, before) if wire.is_refereed or reason.startswith("Draw claim") else (board,)
        assert shown_men(tmp_path / "final.fen") in [as_shown(wire, final.piece_map()) for final in finals]
        [saved] = pgn.read_file(tmp_path / "game.pgn")
        assert (saved.errors, saved.end().board().fen()) == ([], board.fen())
        play.moves = re.findall(r"<(?:first |second): move (\S+)", log)
        return board

    return play


@pytest.mark.parametrize("name", FAMILY_GAMES)
def test_xboards_final_board_is_the_engines(play, name):
    opening, shown = FAMILY_GAMES[name]
    board = play(name, opening, steps=STEPS, depth=2)
    assert len(board.move_stack) >= STEPS or board.is_game_over()
    moves = iter(play.moves)
    assert [move for move in shown.split() if move not in moves] == []


def test_a_knight_is_read_whose_rival_xboard_takes_to_be_pinned(play, tmp_path):
    play("butter", "e2e3 d9d8 b1c3 e10a6 c3e2 j9j8 i1h3 j8j7 h3f4", steps=10, depth=1)
    assert "Nf3" in (tmp_path / "game.pgn").read_text().split()


def test_every_family_is_played():
    assert {catalog.find(name).family for name in [*OPENINGS, *FAMILY_GAMES]} == set(FAMILIES)


@pytest.mark.parametrize("name", OPENINGS)
def test_a_whole_game_with_castling_en_passant_and_promotion(play, name):
    board = Board(name)
    special = []
    for move in play(name, OPENINGS[name]).move_stack[: len(OPENINGS[name].split())]:
        special.append((board.is_castling(move), board.is_en_passant(move), move.promotion is not None))
        board.push(move)
    assert [sum(column) for column in zip(*special, strict=True)] == [2, 2, 2]


def test_falcon_on_a_sized_board_is_our_game(play):
    play("falcon", options="-variant falcon -boardWidth 10 -boardHeight 10 -holdingsSize 0")


def test_the_dabbabantes_long_leaps_are_accepted(play):
    play("dabbabante-compound", "c2c6 c9c5 h2b8 h9h1 b8j8 h1b7")


@pytest.mark.parametrize(
    ("keys", "is_refereed"),
    [
        ("customPiece1 = n:nNW\ncustomPiece2 = b:gQnA\npromotionPieceTypes = qn", True),
        ("customPiece1 = n:FyafsF\ncustomPiece2 = b:DDfCC\npromotionPieceTypes = qn", True),
        ("customPiece1 = n:nZpR3\nstalemateValue = loss\npromotionRank = 6", False),
        ("family = butter\ncannon = r", False),
    ],
)
def test_a_users_own_game_is_shown(play, own_games, keys, is_refereed):
    board = play("mine", steps=STEPS, depth=2, file=own_games(f"[mine:chess]\n{keys}"))
    assert wire_of(game_of(board).variant).is_refereed == is_refereed


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("shako", "h2g4 h9g7 h3h4 h8h7 g2h3 g9h8 f2h2 f9h9"),
        ("duke-falcon", "d2d4 g7g5 d1c4 g8h5 i1h3 i8j6 i2i3 i7i6 h1i2 h8i7 g2g3 a7a6 g1e4 a6a5 f1i1"),
        ("opulent", GRAND_PROMOTIONS),
        ("modern", "h1g3 a8a7 f2f3 a7a6 g1f2 b8b7 h2h3 b7b6 f1h1 c8c7 h1h2 c7c6 e1g1"),
    ],
)
def test_the_pieces_and_castling_of_later_inventors_are_accepted(play, name, opening):
    play(name, opening, steps=STEPS, depth=2)


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("capahouse", "a2a4 b7b5 a4b5 j7j6 b5b6 j6j5 b6a7 j5j4 a7b8c a8b8 P@e4 P@e5"),
        ("crazyhouse", "e2e4 d7d5 e4d5 d8d5 P@e4 P@e5"),
        ("gustav3", "h1g3 h8g6 f2f3 f7f6 g1f2 g8f7 f1h1 f8h8"),
        ("great", "a2a3 b7b6 a3a4 b6b5 a4b5 j7j6 b5b6 j6j5 b6a7 j5j4 a7b8s"),
        ("eurasian", "c1f1 h10e10"),
        ("jesonmor", "a1b3"),
        ("berolina", "a2c4 h7g6 c4d5 e7c5 d5d6"),
        ("3check", "e2e4 f7f6 d1h5"),
        ("giveaway", "g1f3 a7a6 e2e3 h7h6 f1a6 b7a6 e1g1"),
        ("dobutsu", "b2b3 a4a3 b3b4+"),
    ],
)
def test_other_rules_are_shown(play, name, opening):
    play(name, opening, steps=30, depth=2)


def test_a_pawn_may_stay_a_pawn_in_grand(play):
    play("grand", GRAND_PROMOTIONS)


@pytest.mark.parametrize("name", ["capablanca", "grand"])
def test_xboard_reads_our_pgn(display, tmp_path, name):
    board = Board(name)
    wire = wire_of(game_of(board).variant)
    for step in OPENINGS.get(name, GRAND_PROMOTIONS).split():
        board.push_uci(step)
    (tmp_path / "ours.pgn").write_text(pgn.write_game(pgn.Game.from_board(board), xboard=True))
    engine = scripted_engine("", 1)
    match = ("-fcp", engine, "-scp", engine, *command_options(game_of(board).variant).split(), "-mg", "1", "-xexit")
    files = ("-lgf", "ours.pgn", "-td", "0", "-spf", "final.fen")
    subprocess.run(
        [XBOARD, *match, *files], cwd=tmp_path, env=environment(display, tmp_path), timeout=TIMEOUT, check=True
    )
    assert shown_men(tmp_path / "final.fen") == wire.write_men(board.piece_map())
