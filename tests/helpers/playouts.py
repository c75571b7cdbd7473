"""Seeded random games, and a compiled evaluator that can be pointed at any of their positions."""

import random

import numpy as np

from tenfold import Board, variants
from tenfold.eval.evaluator import new_evaluator, refresh
from tenfold.eval.files import shipped
from tenfold.eval.nnue.network import Layers
from tenfold.eval.nnue.simd import NEURONS
from tenfold.movegen.board.tables import restore, snapshot
from tenfold.movegen.jit import loader
from tenfold.movegen.variants import catalog

ONE_OF_EACH_FAMILY = list({catalog.find(name).family: name for name in reversed(variants())}.values())


def playout(name, seed, length):
    """The same board after each step of a random game, which favours captures so as to reach endings."""
    dice = random.Random(f"{name} {seed}")
    board = Board(name)
    for _ in range(length):
        moves = board.legal_moves
        if board.is_game_over():
            return
        sample = [dice.choice(moves) for _ in range(3)]
        board.push(max(sample, key=board.is_capture))
        yield board


class Judge:
    def __init__(self, variant, model=None):
        self.variant = variant
        self.ev = new_evaluator(model or shipped(variant))
        self.pos = self.ev.pos

    def load(self, game):
        restore(self.pos, snapshot(game.pos))
        refresh(self.pos, self.variant)

    def score(self, game=None):
        if game is not None:
            self.load(game)
        return loader.native(self.ev.evaluate)(self.ev)


def random_layers(variant):
    dice = np.random.default_rng(1)
    kinds = tuple(kind.identity for kind in variant.kinds)
    rows = dice.integers(-30, 31, (len(kinds), 2, variant.ranks, variant.files, NEURONS), np.int16)
    return Layers(
        kinds, rows, dice.integers(0, 200, NEURONS, np.int16), dice.integers(-40, 41, (2, 2, NEURONS), np.int16)
    )
