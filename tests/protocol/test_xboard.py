"""Real XBoard with its default rules, which check every move and claim, and Tenfold on both sides."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import TENFOLD, TIMEOUT

from tenfold import Board
from tenfold.movegen.jit import cache
from tenfold.protocol.xboard_wire import Wire

XBOARD = shutil.which("xboard") or shutil.which("xboard", path="/usr/games")
XVFB = shutil.which("Xvfb")
SCRIPTED = Path(__file__).with_name("scripted_opening.py")

pytestmark = pytest.mark.skipif(not (XBOARD and XVFB), reason="needs xboard and Xvfb")

# In each of these both sides castle, take en passant and promote.
PAWN_RACE = "a2a5 e9e6 a5a6 e6e5 a6a7 b9b6 a7b8 e5e4 d2d5 e4d3 b8a9 d3c2"
OPENINGS = {
    "capablanca": "i1j3 i8j6 h1i3 h8i6 h2h3 h7h6 g1h2 g8h7 f1i1 f8i8"
    " a2a4 e7e5 a4a5 b7b5 a5b6 e5e4 d2d4 e4d3 b6a7 d3c2 a7b8c c2b1a",
    "schulz": f"i1j3 i10j8 g2g3 g9g8 h1g2 h10g9 h2h3 h9h8 g1h2 g10h9 f1i1 f10i10 {PAWN_RACE} a9b10h c2b1f",
    "wyvern": f"i1j3 i10j8 h1i3 h10i8 h2h3 h9h8 g1h2 g10h9 f1i1 f10i10 {PAWN_RACE} a9b10w c2b1w",
    "warriors": "i2j4 b9a7 g2f5 d9e6 g3g4 d8d7 h2g3 c9d8 f2h2 e9c9"
    " a3a5 i8i6 a5a6 b8b6 a6b7 i6i5 h3h5 i5h4 b7c8 h4h3 c8d9 h3g2 d9c10o g2h1x",
}


@pytest.fixture(scope="module")
def display(warm_cache):
    command = [XVFB, "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def play(display, tmp_path):
    """Plays a game out from an opening, checks that it ends by our rules just as XBoard says, and returns it."""

    def play(name, opening="", options=()):
        board = Board(name)
        wire = Wire(board._variant)
        engine = f'"{sys.executable}" "{SCRIPTED}" {opening}' if opening else f'"{TENFOLD}"'
        match = ("-fcp", engine, "-scp", engine, "-variant", name, "-mg", "1", "-depth", "4", "-xexit")
        hurry = ("-xanimate", "-soundMove", "")
        record = ("-sgf", "game.pgn", "-spf", "final.fen", "-debug", "-debugfile", "debug.log")
        # A home of its own keeps the user's settings out. The engines find their compiled code where it was.
        env = {**os.environ, "DISPLAY": display, "HOME": str(tmp_path), "TENFOLD_CACHE": str(cache.folder())}
        subprocess.run([XBOARD, *match, *hurry, *record, *options], cwd=tmp_path, env=env, timeout=TIMEOUT, check=True)

        log = (tmp_path / "debug.log").read_text(errors="replace")
        assert not re.search(r"<(first |second): (Illegal|Error|tellusererror)", log)
        for text in re.findall(r"<(?:first |second): move (\S+)", log):
            board.push(read_engine_move(board, wire, text))
        [(reason, result)] = re.findall(r"\{([^}]*)\}\s+(1-0|0-1|1/2-1/2)\s*$", (tmp_path / "game.pgn").read_text())
        assert not re.search("Forfeit|False|time|exited", reason)
        assert result == board.result() or re.search("Insufficient|agreed", reason)
        assert [move.uci() for move in board.move_stack[: len(opening.split())]] == opening.split()
        # When XBoard ends the game itself, it saves the position before the last move.
        shown = wire.read_fen((tmp_path / "final.fen").read_text().splitlines()[-1]).split()[0]
        before = board.copy()
        before.pop()
        assert shown in (board.fen().split()[0], before.fen().split()[0])
        return board

    return play


def read_engine_move(board, wire, text):
    [move] = [move for move in board.legal_moves if wire.write_move(board, move) == text]
    return move


@pytest.mark.parametrize("name", OPENINGS)
def test_a_whole_game_with_castling_en_passant_and_promotion(play, name):
    board = Board(name)
    special = []
    for move in play(name, OPENINGS[name]).move_stack[: len(OPENINGS[name].split())]:
        special.append((board.is_castling(move), board.is_en_passant(move), move.promotion is not None))
        board.push(move)
    assert [sum(column) for column in zip(*special, strict=True)] == [2, 2, 2]


def test_falcon_on_a_sized_board_is_our_game(play):
    play("falcon", options=("-boardWidth", "10", "-boardHeight", "10", "-holdingsSize", "0"))


def test_the_dabbabantes_long_leaps_are_accepted(play):
    play("dabbabante-compound", "c2c6 c9c5 h2b8 h9h1 b8j8 h1b7")


def test_a_pawn_may_stay_a_pawn_in_grand(play):
    play("grand", "a3a5 j8j6 a5a6 j6j5 a6a7 j5j4 a7b8 j4i3 b8c9 i3h2")
