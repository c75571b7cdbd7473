"""The search of a race leaves out no move that would meet a threat."""

import pytest
from playouts import quick_playout

from tenfold.movegen.board.steps import QUIET_STEPS, StepList
from tenfold.movegen.families.obstacles.rules import generate
from tenfold.search.race import keep_parries


def parries(game, step):
    game.push(step)
    mover = game.pos.now.side
    is_met = not any(wins(game, reply, mover) for reply in game.legal_steps())
    game.pop()
    return is_met


def wins(game, step, side):
    game.push(step)
    is_won = bool(game.pos.now.over) and game.ending()[0] == side
    game.pop()
    return is_won


@pytest.mark.parametrize("name", ["obstacles", "obstacles-falcon", "hopping"])
def test_no_parry_is_left_out(name, own_games):
    own_games("[hopping:obstacles]\nknight = -\ncustomPiece1 = n:nN\nrook = -\ncustomPiece2 = r:mRpR\n")
    out, met, left_out = StepList(), 0, 0
    for seed in range(12):
        for game, _ in quick_playout(name, seed, 60):
            if game.pos.now.forced and not game.pos.now.over:
                quiet = out.steps[: generate(game.pos, out, QUIET_STEPS)]
                kept = out.steps[: keep_parries(game.pos, out, len(quiet))]
                assert bool(kept) == bool(quiet)
                assert not any(parries(game, step) for step in set(quiet) - set(kept)), game.fen()
                met += any(parries(game, step) for step in kept)
                left_out += len(quiet) - len(kept)
                break
    assert met and left_out
