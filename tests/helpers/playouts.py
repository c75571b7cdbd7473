"""Seeded random games, and a compiled evaluator that can be pointed at any of their positions."""

import random

import numpy as np

from tenfold import Board, variants
from tenfold.board import game_of
from tenfold.eval.evaluator import new_evaluator, refresh
from tenfold.eval.files import shipped
from tenfold.eval.nnue.network import Layers, inputs_of
from tenfold.eval.nnue.simd import NEURONS
from tenfold.eval.state import THREAT_ROWS
from tenfold.movegen.board.steps import ALL_STEPS, DOUBTFUL, StepList, victim_of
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


def quick_playout(name, seed, length):
    """Like `playout`, by the compiled rules: the same Game after each step, with the number of steps that it has."""
    dice, game, out = random.Random(f"{name} {seed}"), game_of(Board(name)), StepList()
    pos = game.copy_position()
    loader.bind(pos.rules)
    generate, is_legal, make = map(loader.native, (pos.rules.generate, pos.rules.is_legal, pos.rules.make))
    for number in range(length + 1):
        steps = [step for step in out.steps[: generate(pos, out, ALL_STEPS)] if step < DOUBTFUL or is_legal(pos, step)]
        if number:
            yield game, len(steps)
        if not steps or number == length:
            return
        step = max(dice.choices(steps, k=3), key=lambda step: victim_of(step) > 0)
        make(pos, step)
        pos.ply = pos.now.logged = 0
        game.push(step)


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


def random_layers(variant, width=NEURONS):
    dice = np.random.default_rng(1)
    kinds = tuple(inputs_of(variant))
    rows = dice.integers(-30, 31, (len(kinds), 2, variant.ranks, variant.files, width), np.int16)
    bias, outputs = dice.integers(0, 200, width, np.int16), dice.integers(-40, 41, (2, 2, width), np.int16)
    threats = dice.integers(-30, 31, (len(kinds), 2, THREAT_ROWS, width), np.int16)
    return Layers(kinds, rows, bias, outputs, threats=threats)
