"""The trainer's network is the engine's, starts from a relative's, and is promoted only by winning."""

import functools
import io
import tempfile
from dataclasses import replace

import numpy as np
import pytest
from command_line import refusal, tenfold
from playouts import ONE_OF_EACH_FAMILY, random_layers

from tenfold.eval.files import Source, shipped
from tenfold.eval.model import Model, derived
from tenfold.eval.nnue.network import inputs_of
from tenfold.eval.state import HAND_ROWS
from tenfold.movegen.variants import catalog
from tenfold.support import workers
from tenfold.training import positions, progress, promotion, relatives, store
from tenfold.training.positions import Positions
from tenfold.training.recipe import Recipe, Round
from tenfold.training.run import DATA_FILE, Run
from tenfold.training.samples import joined, sample
from tenfold.training.selfplay import Batch, play_batch

network = pytest.importorskip("tenfold.training.network", reason="needs the train extra")

SCALE = 250


@functools.cache
def games(name):
    return play_batch(Batch(name, 0, 3 if name != "meyer" else 20, 100, "seed", {}, None))


def random_layout(variant):
    layers = relatives.adapted(Model(variant, {}, random_layers(variant, 128)), [variant])
    layers.outputs[:] //= 8
    hands = np.random.default_rng(1).integers(-30, 31, (len(layers.kinds), 2, HAND_ROWS, 128), np.int16)
    layout = network.Layout([variant], replace(layers, hands=hands))
    return layout, layout.export(layout.first_parameters(np.random.default_rng(1)))


def batch_of(layout, variant, samples):
    return Positions(io.BytesIO(), *layout.board, layout.kinds, layout.has_hands).encoded(variant, samples, SCALE)


def accumulators(inputs, rows):
    return (rows[inputs] * (inputs >= 0)[..., None]).sum(axis=2).swapaxes(0, 1).reshape(2 * len(inputs), -1)


@pytest.mark.parametrize("name", ["warriors", "capahouse", "centaur-double", *ONE_OF_EACH_FAMILY])
def test_the_engines_integers_give_the_trainers_output(name):
    variant = catalog.find(name)
    layout, layers = random_layout(variant)
    plain = joined(sample(derived(variant), games(name), SCALE))
    change = joined(sample(Model(variant, {}, layers), games(name), SCALE)).scores - plain.scores
    batch = batch_of(layout, variant, plain)
    parameters = layout.first_parameters(np.random.default_rng(1))
    pairs = network.outputs_of(parameters, accumulators(layout.inputs(batch), layout.rows(parameters)))
    expected = (np.asarray(pairs) * batch["slopes"] * SCALE).sum(axis=1) * (1 - 2 * plain.sides)
    is_used = batch["slopes"].any(axis=1)
    assert np.median(np.abs(change - expected)[is_used]) < 0.05 * np.median(np.abs(expected[is_used]))
    assert not change[plain.slopes.any(axis=1) & ~is_used].any()


def test_the_compiled_gradient_is_that_of_the_loss():
    layout, _ = random_layout(variant := catalog.find("capahouse"))
    batch = batch_of(layout, variant, joined(sample(derived(variant), games("capahouse"), SCALE)))
    parameters = layout.first_parameters(np.random.default_rng(1))
    lessons = [batch[name].copy() for name in ("logit", "slopes", "target")]

    def loss(rows, bias, outputs):
        off_the_kinks = {"bias": bias + 1e-4, "outputs": outputs}
        return network.loss(off_the_kinks, accumulators(layout.inputs(batch), rows), *lessons)

    rows = layout.rows(parameters)
    expected = network.jax.grad(loss, (0, 1, 2))(rows, parameters["bias"], parameters["outputs"])
    found = network.gradient(layout, parameters | {"bias": parameters["bias"] + 1e-4}, rows, batch)
    for ours, theirs in zip(found, expected, strict=True):
        assert np.abs(ours - theirs).max() < 1e-3 * np.abs(theirs).max()


def test_a_training_begins_at_its_start_and_can_widen_it():
    variant = catalog.find("capablanca")
    start = relatives.adapted(Model(variant, {}, random_layers(variant)), [variant])
    known = len(start.bias)
    layout = network.Layout([variant], start, known + 64)
    layers = layout.export(layout.first_parameters(np.random.default_rng(1)))
    for part in ("rows", "threats", "bias", "outputs"):
        assert np.array_equal(getattr(layers, part)[..., :known], getattr(start, part))
    assert len(layers.bias) == known + 64


def test_an_epoch_shows_each_position_once_though_few_are_in_memory(monkeypatch):
    monkeypatch.setattr(positions, "_PAGE", 7)
    monkeypatch.setattr(positions, "_SHUFFLED", 3)
    variant = catalog.find("warriors")
    samples = joined(sample(derived(variant), games("warriors"), SCALE))
    count = len(samples.sides) // 10 * 10
    samples = type(samples)(*(part[:count] for part in samples))
    with tempfile.TemporaryFile() as file:
        stored = Positions(file, 10, 10, inputs_of(variant))
        stored.add(variant, samples, SCALE)
        seen = [each.tobytes() for batch in stored.epoch(10, np.random.default_rng(1)) for each in batch]
        given = [each.tobytes() for each in stored.encoded(variant, samples, SCALE)]
    assert seen != given
    assert sorted(seen) == sorted(given)


def test_halves_partners_and_promoted_men_are_inputs_of_their_own():
    for name in ("ambi", "partonici", "doubles"):
        inputs = inputs_of(catalog.find(name))
        assert len(set(inputs)) == len(inputs)


def test_a_new_game_starts_from_its_nearest_relatives_network(own_games):
    own_games(
        "[mine:chess]\nmaxFile = i\ncustomPiece1 = d:BW\ncustomPiece2 = z:Z\n"
        "startFen = rnbdkqbzr/ppppppppp/9/9/9/9/PPPPPPPPP/RNBDKQBZR w - - 0 1\n"
    )
    mine, models = catalog.find("mine"), [shipped(catalog.find(name)) for name in ("butter", "wyvern", "capablanca")]
    relative = relatives.nearest(mine, models)
    layers, theirs = relatives.adapted(relative, [mine]), relative.layers
    assert (relative.variant.name, layers.fits(mine)) == ("capablanca", True)
    corners = {name: rows[:, 0, 0].tolist() for name, rows in zip(layers.kinds, layers.rows, strict=True)}
    assert corners["BW"] == corners["B"] == theirs.rows[theirs.kinds.index("B"), :, 0, 0].tolist()
    assert not np.any(corners["Z"])
    assert relatives.nearest(catalog.find("obstacles"), models) is None


def test_better_weights_are_promoted_and_worse_are_not_with_any_number_of_workers():
    good = {"chess": shipped(catalog.find("chess"))}
    bad = {"chess": Model(good["chess"].variant, {"Q.material": [(-300, -300)]})}
    with workers.pool(1) as one, workers.pool(2) as two:
        pairs = promotion.match(good, bad, 50, "seed", one)
        assert promotion.is_won(pairs)
        assert pairs == promotion.match(good, bad, 50, "seed", two)
        assert not promotion.is_won(promotion.match(bad, good, 50, "seed", two))


def test_a_round_may_name_the_td_lambda_and_the_rate_that_would_otherwise_be_chosen_for_it(tmp_path):
    def trained(td_lambda, rate=0):
        (folder := tmp_path / f"{td_lambda}-{rate}").mkdir()
        plan = Round({"meyer": 20}, 20, epochs=3, keep_tables=True, td_lambda=td_lambda, rate=rate)
        with store.opened(folder / DATA_FILE) as data, workers.pool(1) as pool:
            list(Run(folder, Recipe(1, "shipped", [plan]), data, pool).resume())
        return (folder / "network-meyer-8x8.npz").read_bytes()

    assert trained(0) == trained(0.75, 0.002) not in (trained(0.9), trained(0, 0.0007))


def test_a_round_may_name_the_relative_whose_network_a_game_starts_from(tmp_path):
    first = Round({"chess": 2}, 10, keep_tables=True)
    second = Round({"gustav3": 4}, 10, epochs=1, keep_tables=True, like={"gustav3": "chess"})
    with store.opened(tmp_path / DATA_FILE) as data, workers.pool(1) as pool:
        list(Run(tmp_path, Recipe(1, "shipped", [first, second]), data, pool).resume())
    chess, gustav = (Source(str(tmp_path)).model(catalog.find(name)).layers for name in ("chess", "gustav3"))
    assert np.abs(chess.bias - gustav.bias).max() <= 1


def test_one_command_trains_tests_and_plots_a_users_own_game(own_games, tmp_path):
    path = own_games("[mine:gardner]\nfamily = rifle\n")
    words = ["train", tmp_path / "run", "mine", "--variant-file", path, "--games", 40, "--nodes", 20, "--epochs", 2]
    report = tenfold(*words, "--sprt", 20, "--rounds", 2).stdout
    gains = [progress.read_table(tmp_path / "run" / f"round-{at}" / "matches.csv")[0] for at in (1, 2)]
    assert [str(gain) in report for gain in gains] == [True, True]
    assert "rifle-5x5" in (tmp_path / "run" / "progress.svg").read_text()
    model = Source(str(tmp_path / "run")).model(catalog.find("mine"))
    assert bool(model.layers) == any(gain.promoted for gain in gains)
    assert tenfold(*words, "--sprt", 20, "--rounds", 2).stdout == report
    assert "begun with sprt_nodes = 20" in refusal(*words)
