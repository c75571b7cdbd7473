"""The CUDA kernels of self-play, compiled for the processor, against the engine's own rules and evaluation."""

import shutil
from dataclasses import replace

import emulated_cuda
import numpy as np
import pytest
from playouts import Judge

from tenfold.eval.files import shipped
from tenfold.eval.nnue.network import read_layers
from tenfold.movegen.game import Game
from tenfold.movegen.variants.catalog import find
from tenfold.training import relatives
from tenfold.training.gpu import players
from tenfold.training.selfplay import IDENTITY


def alone_with_hands(variant):
    layers = relatives.adapted(shipped(find("capablanca")), [variant])
    hands = np.random.default_rng(1).integers(-9, 10, (len(layers.kinds), 2, 3, len(layers.bias)), np.int16)
    return replace(layers, alone=True, hands=hands)


def test_a_network_that_stands_alone_and_sees_hands_is_read_back(tmp_path):
    (path := tmp_path / "network.npz").write_bytes((layers := alone_with_hands(find("capahouse"))).archive)
    assert read_layers(path).alone and np.array_equal(read_layers(path).hands, layers.hands)


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not on PATH")
def test_its_games_are_legal_and_its_scores_are_the_engines(monkeypatch):
    variant = find("capahouse")
    model = replace(shipped(variant), layers=alone_with_hands(variant))
    monkeypatch.setattr(players, "_WARPS", 1)
    samples = players.Players(emulated_cuda, {model: 1}, model.layers, "1").play(model.layers, 10).samples[0]
    game, judge, compared = Game(variant), Judge(variant, model), 0
    for sample in samples:
        if sample["is_quiet"]:
            assert judge.score(game) == pytest.approx(sample["standing"], abs=2), game.fen()
            compared += 1
        if not sample["step"]:
            break
        [step] = [step for step in game.legal_steps() if step & IDENTITY == sample["step"]]
        game.push(step)
    assert compared > 5
