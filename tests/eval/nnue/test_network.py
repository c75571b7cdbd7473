"""The compiled network: its accumulators, its arithmetic, and its machine code."""

import platform
import random
from dataclasses import replace

import numpy as np
import pytest
from playouts import ONE_OF_EACH_FAMILY, Judge, playout, random_layers

from tenfold import Board
from tenfold.board import game_of
from tenfold.eval.model import Model
from tenfold.eval.nnue.inference import network_output
from tenfold.movegen.board.position import allowed, unmake
from tenfold.movegen.board.steps import ALL_STEPS, StepList
from tenfold.movegen.jit import compiler, linker, loader
from tenfold.movegen.variants import catalog


def judge_with_network(name, width=64):
    variant = catalog.find(name)
    return Judge(variant, Model(variant, {}, random_layers(variant, width)))


@pytest.mark.parametrize("name", ["capablanca", "warriors-all", "grand", "centaur-double", *ONE_OF_EACH_FAMILY])
def test_running_sums_equal_fresh_ones_wherever_a_search_wanders(name):
    width, dice, out = 192 if name == "grand" else 64, random.Random(name), StepList()
    walker, fresh = judge_with_network(name, width), judge_with_network(name, width)
    scores = set()
    for board in list(map(Board.copy, playout(name, 1, 150)))[::25]:
        walker.load(game_of(board))
        pos = walker.pos
        for _ in range(120):
            steps = [step for step in out.steps[: pos.rules.generate(pos, out, ALL_STEPS)] if allowed(pos, step)]
            royal = [step for step in steps if step & 127 in pos.now.king]
            if pos.ply and (not steps or dice.random() < 0.4):
                unmake(pos)
            elif steps:
                pos.rules.make(pos, dice.choice(royal if royal and dice.random() < 0.4 else steps))
            if dice.random() < 0.5:
                fresh.load(walker)
                fresh.ev.accumulator_keys[0] = 0
                assert walker.score() == fresh.score()
                scores.add(walker.score())
    assert len(scores) > (100 if walker.variant.family == "orthodox" else 20)


@pytest.mark.parametrize("width", [64, 512])
def test_machine_code_and_python_agree(width):
    compiled, plain = judge_with_network("falcon", width), judge_with_network("falcon", width)
    for board in playout("falcon", 2, 20):
        compiled.load(game_of(board))
        plain.load(game_of(board))
        assert loader.native(network_output)(compiled.ev) == network_output(plain.ev) != 0


def test_a_position_and_its_mirror_image_get_one_output():
    judge, outputs = judge_with_network("chess"), []
    for fen in ["6k1/pp6/2n5/8/8/5B2/7P/1K1R4 w", "1k6/6pp/5n2/8/8/2B5/P7/4R1K1 w"]:
        judge.load(game_of(Board("chess", fen)))
        outputs.append(network_output(judge.ev))
    assert outputs[0] == outputs[1] != 0


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="the instructions are x86's")
def test_it_is_compiled_to_vector_instructions():
    assembly = compiler.assembly(network_output, linker.host())
    assert [name for name in ("paddw", "psubw", "pminsw", "pmullw", "pmaddwd") if name not in assembly] == []


def test_a_network_that_stands_alone_ignores_its_threat_rows():
    variant, game = catalog.find("chess"), game_of(Board("chess", "k7/8/8/8/8/8/6PP/r2B3K w"))
    layers = replace(random_layers(variant, 64), alone=True)
    with_rows, without = (Judge(variant, Model(variant, {}, each)) for each in (layers, replace(layers, threats=None)))
    assert layers.threats.any() and with_rows.score(game) == without.score(game)


def test_equal_networks_make_equal_files():
    variant = catalog.find("chess")
    first, second = random_layers(variant), random_layers(variant)
    assert np.array_equal(first.rows, second.rows)
    assert first.archive == second.archive
