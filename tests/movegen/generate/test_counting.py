"""Perft counts the last ply of an orthodox game without listing it. The count must be that of the generator."""

import contextlib
import random
import re

import pytest
from invented import random_betza, read_one
from playouts import quick_playout

from tenfold import InvalidFenError, variants
from tenfold.movegen.board.steps import StepList
from tenfold.movegen.game import Game
from tenfold.movegen.generate.counting import count_listed, count_orthodox
from tenfold.movegen.jit import loader
from tenfold.movegen.variants.catalog import find

OUT = StepList()


def count(game, counter=count_orthodox):
    loader.bind(game.pos.rules)
    return loader.native(counter)(game.pos, OUT)


@pytest.mark.parametrize("name", [name for name in variants() if find(name).family == "orthodox"])
def test_in_random_games(name):
    for seed in range(3):
        for game, steps in quick_playout(name, seed, 200):
            assert count(game) == steps, game.fen()


@pytest.mark.parametrize(
    ("fen", "steps"),
    [
        ("8/8/8/KPp4r/8/8/8/7k w - c6", 4),  # en passant would open the rank
        ("4r2k/8/8/8/8/5n2/3Q4/4K3 w", 3),  # double check
        ("4r2k/8/8/8/8/8/4K3/8 w", 6),  # the king hides e1 from the rook
        ("4r2k/8/8/b7/8/8/3R4/4K3 w", 3),  # a pinned rook may not block
        ("4r2k/8/8/8/8/8/4P3/4K3 w", 6),  # a pawn advances along its pin
        ("2b4k/1P6/K7/8/8/8/8/8 w", 8),  # and a pinned one takes its pinner, in four ways
    ],
)
def test_checks_and_pins(fen, steps):
    assert count(Game(find("chess"), fen)) == steps


def invented_army(dice):
    """Random pieces that do not hop, and now and then a king with other moves."""
    while True:
        king = dice.choice(["K", "KN", "WD"])
        text = f"[army:chess]\nmaxFile = 10\nmaxRank = 10\ncastling = false\nking = k:{king}\n"
        text += "".join(f"customPiece{slot} = {letter}:{random_betza(dice)}\n" for slot, letter in enumerate("cd", 1))
        variant = read_one(f"{text}startFen = kcd7/10/10/10/10/10/10/10/10/7DCK w - - 0 1\n").variant
        if variant and variant.family == "orthodox" and not Game(variant).pos.rules.hoppers:
            return variant


@pytest.mark.parametrize("seed", range(12))
def test_with_invented_pieces_on_random_boards(seed):
    dice, compared = random.Random(seed), 0
    variant = invented_army(dice)
    for _ in range(300):
        middle = [*"kK", *dice.choices("cdqrbnpCDQRBNP" + "." * 50, k=78)]
        dice.shuffle(middle)
        board = "/".join("".join(middle[at : at + 10]) for at in range(0, 80, 10))
        with contextlib.suppress(InvalidFenError):
            game = Game(variant, re.sub(r"\.+", lambda run: str(len(run[0])), f"10/{board}/10 {dice.choice('wb')}"))
            assert count(game) == count(game, count_listed), game.fen()
            compared += 1
    assert compared > 30
