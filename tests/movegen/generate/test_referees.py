"""Seeded random games agree, move for move, with programs that know the rules independently."""

import os
import random
from pathlib import Path

import chess
import pyffish
import pytest
from positions import moves

from tenfold import Board

pyffish.load_variant_config((Path(__file__).parents[3] / "bench" / "fairy-stockfish.ini").read_text())

GAMES = int(os.environ.get("REFEREE_GAMES", "1"))  # Raise it for a longer run.

# Fairy-Stockfish has no dabbabante, and cannot give the warriors their castling or unlike armies.
PYFFISH_GAMES = [
    *["capablanca", "capa-early", "capa-first", "capablancan", "falcon", "halfqueen", "wyvern", "oriental"],
    *["warriors", "warriors-fil", "gothic", "embassy", "janus", "grand", "centaur"],
    *["shako", "tencubed", "opulent", "carrera", "bird", "modern", "chancellor"],
]
PYFFISH_NAMES = {"centaur": "centaur-royal"}
REASONS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "insufficient material",
}


def choose(board, dice):
    """A random move, leaning to the kinds that uniform play seldom reaches."""

    def weight(move):
        if board.is_castling(move) or board.is_en_passant(move):
            return 100
        return {"p": 4, "k": 0.2, "r": 0.3}.get(board.piece_at(move.from_square).lower(), 1)

    options = sorted(board.legal_moves, key=lambda move: move.uci())
    return dice.choices(options, list(map(weight, options)))[0]


def draw_reasons(referee):
    claims = {"repetition": referee.is_repetition(3), "fifty moves": referee.halfmove_clock >= 100}
    return {reason for reason, holds in claims.items() if holds}


@pytest.mark.parametrize("seed", range(12 * GAMES))
def test_chess_agrees_with_python_chess(seed):
    dice = random.Random(seed)
    board, referee = Board("chess"), chess.Board()
    while True:
        fen = board.fen()
        assert fen == referee.fen(en_passant="xfen")
        assert moves(board) == {move.uci() for move in referee.legal_moves}, fen
        assert board.is_check() == referee.is_check(), fen
        ending = referee.outcome()
        reasons = draw_reasons(referee) | ({REASONS[ending.termination]} if ending else set())
        assert board.is_game_over() == bool(reasons), fen
        if reasons:
            assert board.outcome().reason in reasons
            assert board.result() == (ending.result() if ending else "1/2-1/2")
            return
        move = choose(board, dice)
        twin = chess.Move.from_uci(move.uci())
        assert board.san(move) == referee.san(twin), fen
        assert board.parse_san(referee.san(twin)) == move, fen
        assert board.is_capture(move) == referee.is_capture(twin), fen
        board.push(move)
        referee.push(twin)


def without_en_passant(fen):
    """The two programs differ in which passed squares they write. The legal moves show that they agree in effect."""
    fields = fen.split()
    return fields[:3] + fields[4:]


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("variant", PYFFISH_GAMES)
def test_a_game_agrees_with_fairy_stockfish(variant, seed):
    dice = random.Random(f"{variant} {seed}")
    name = PYFFISH_NAMES.get(variant, variant)
    fen = pyffish.start_fen(name)
    board = Board(variant, fen)
    assert fen.split()[0] == Board(variant).fen().split()[0]
    # pyffish replays all that it is given, so it gets only the last move, and its own FEN from before that.
    last = []
    for _ in range(250):
        assert moves(board) == set(pyffish.legal_moves(name, fen, last)), board.fen()
        fen = pyffish.get_fen(name, fen, last)
        assert without_en_passant(board.fen()) == without_en_passant(fen)
        if not board.legal_moves:
            break
        move = choose(board, dice)
        san = pyffish.get_san(name, fen, move.uci())
        if name == "janus" and board.is_castling(
            move
        ):  # Programs disagree on which wing is O-O, so ours names neither.
            san = f"K{move.to_square}{san.lstrip('O-')}"
        assert board.san(move) == san, board.fen()
        assert board.parse_san(san) == move, board.fen()
        board.push(move)
        last = [move.uci()]
