"""In any position of any game, the evaluation keeps within its arrays and favours neither colour.

The kernels run here as Python, where ctypes checks each index, and must give the score that they give compiled.
"""

import ctypes
import itertools
import os
import random
from dataclasses import replace

import pytest
from invented import in_family, read_one
from playouts import ONE_OF_EACH_FAMILY, Judge
from scattered import mirrored, scattered

from tenfold import variants
from tenfold.eval.model import derived
from tenfold.eval.state import MAX_SCORE
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.game import Game
from tenfold.movegen.variants.catalog import find

GAMES = int(os.environ.get("REFEREE_GAMES", "1"))  # Raise it for a longer run.


def strict_item(array, index):
    if isinstance(index, int) and index < 0:
        raise IndexError(f"negative index {index}")
    return ctypes.Array.__getitem__(array, index)


def checked_score(judge, game):
    """As Python, and without its way of counting a negative index from the end."""
    judge.load(game)
    ctypes.memset(judge.ev.accumulator_keys, 0, ctypes.sizeof(judge.ev.accumulator_keys))
    judge.ev.pawns[judge.pos.now.pawn_key % len(judge.ev.pawns)].key = 0
    return judge.ev.evaluate(judge.ev)


@pytest.fixture(autouse=True)
def no_negative_index(monkeypatch):
    for array in ctypes.Array.__subclasses__():
        monkeypatch.setattr(array, "__getitem__", strict_item, raising=False)


def played(variant, dice, length):
    game = Game(variant)
    while len(game.history) < length and (steps := game.legal_steps()):
        game.push(dice.choice(steps))
        if dice.random() < 0.3:
            yield game


def has_mirror(variant):
    """Black's pieces are White's turned round, which is their reflection only if they go alike to left and right."""
    return all(replace(stride, dx=-stride.dx) in kind.moves for kind in variant.kinds for stride in kind.moves)


def check(judge, game):
    score = checked_score(judge, game)
    assert judge.score(game) == score, game.fen()
    if has_mirror(game.variant):
        assert checked_score(judge, twin := mirrored(game)) == judge.score(twin) == score, game.fen()


def check_many(judge, count):
    dice = random.Random(judge.variant.name)
    games = scattered(judge.variant, dice, count)
    assert games
    for game in itertools.chain(games, played(judge.variant, dice, count)):
        check(judge, game)


@pytest.mark.parametrize("name", variants() if GAMES > 1 else [*ONE_OF_EACH_FAMILY, "centaur-double", "grand"])
def test_built_in_games(name):
    check_many(Judge(find(name)), 20 * GAMES)


@pytest.mark.parametrize("family", FAMILIES)
def test_random_definitions(family):
    accepted = filter(None, (read_one(in_family(seed, family)).variant for seed in itertools.count()))
    for variant in [*itertools.islice(accepted, GAMES), *itertools.islice(filter(has_mirror, accepted), GAMES)]:
        check_many(Judge(variant, derived(variant)), 10)


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        pytest.param("chimaera", "9P/10/10/k9/10/10/10/10/p9/5K4 w", id="a pawn on the last rank"),
        pytest.param("meyer", "P6P/8/k7/8/8/8/8/5K2 w", id="the same on eight ranks"),
        pytest.param("capablanca", "k9/10/7PPP/4PPP3/10/PPPP6/10/5K4 w", id="ten passed pawns"),
        pytest.param("chess", "k7/pp6/2RRRRR1/7Q/2B5/4N3/3R3Q/2R1K3 w", id="many men that can check"),
        pytest.param("meyer", "8/8/8/8/8/8/8/6K1[QRkqr] b", id="a king in hand"),
        pytest.param("ambi", None, id="two kings"),
    ],
)
def test_rare_positions(name, fen):
    check(Judge(find(name)), Game(find(name), fen))


@pytest.mark.parametrize("name", ["capablancan", "chimaera"])
@pytest.mark.parametrize("ranks", [4, 5, 6, 7])
def test_a_lead_of_dozens_of_queens_does_not_wrap_round(name, ranks):
    game = Game(find(name), f"k9/pp8/{'10/' * (7 - ranks)}{'QQQQQQQQQQ/' * ranks}K9 b")
    assert Judge(game.variant).score(game) == -MAX_SCORE
