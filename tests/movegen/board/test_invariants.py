"""What holds after every step of every game."""

import pytest
from playouts import Judge, playout

from tenfold import Board, variants
from tenfold.board import game_of
from tenfold.movegen.board.position import unmake
from tenfold.movegen.board.tables import snapshot
from tenfold.movegen.jit import loader
from tenfold.movegen.variants import catalog


@pytest.mark.parametrize("name", variants())
def test_fen_and_san_round_trip_and_the_incremental_key_is_the_fresh_one(name):
    seen = 0
    for seen, board in enumerate(playout(name, 1, 90), 1):
        fresh = Board(name, board.fen())
        assert fresh.fen() == board.fen()
        assert (game_of(fresh).pos.now.key, game_of(fresh).pos.now.pawn_key) == (
            game_of(board).pos.now.key,
            game_of(board).pos.now.pawn_key,
        )
        assert fresh.is_check() == board.is_check()
        assert set(fresh.legal_moves) == set(board.legal_moves)
        for move in board.legal_moves[seen % 11 :: 11]:
            assert board.parse_san(board.san(move)) == move
    assert seen


@pytest.mark.parametrize("name", variants())
def test_compiled_make_keeps_the_evaluation_fresh_and_unmake_restores_everything(name):
    variant = catalog.find(name)
    incremental, fresh = Judge(variant), Judge(variant)
    pos = incremental.pos
    loader.bind(pos.rules)
    tried = 0
    for number, board in enumerate(playout(name, 2, 90)):
        game = game_of(board)
        incremental.load(game)
        before = snapshot(pos)
        for index, step in enumerate(game.legal_steps()):
            loader.native(pos.rules.make)(pos, step)
            if index % 29 == number % 29:
                game.push(step)
                reread = game_of(Board(name, game.fen()))
                assert incremental.score() == fresh.score(reread), game.fen()
                assert (pos.now.key, pos.now.value) == (reread.pos.now.key, fresh.pos.now.value)
                game.pop()
                tried += 1
            loader.native(unmake)(pos)
            assert snapshot(pos) == before
    assert tried
