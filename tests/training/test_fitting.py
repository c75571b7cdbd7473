"""Self-play keeps the rules, and the tuner and the trainer model the evaluation that really plays."""

import functools

import numpy as np
import pytest
from playouts import ONE_OF_EACH_FAMILY, Judge

from tenfold import Board, TenfoldError
from tenfold.board import game_of
from tenfold.eval.model import Model, derived
from tenfold.movegen.board.steps import NOISY
from tenfold.movegen.variants import catalog
from tenfold.training import tuner
from tenfold.training.gradient import Gradient
from tenfold.training.parameters import deltas_between, parameters_of, shifted
from tenfold.training.samples import expectation, fit_scale, joined, mean_loss, sample, targets_of
from tenfold.training.selfplay import IDENTITY, UNSCORED, Batch, Record, play_batch

SCALE = 250


@functools.cache
def games(name, count=3, nodes=100):
    return play_batch(Batch(name, 0, count, nodes, "seed", {}, None))


def positions(name, record):
    game = game_of(Board(name))
    for stored in record.steps:
        yield game
        [step] = [step for step in game.legal_steps() if step & IDENTITY == stored]
        game.push(step)
    yield game


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_self_play_is_legal_and_ends_as_the_rules_or_the_scores_say(name):
    for record in games(name):
        *earlier, last = [game.ending() for game in positions(name, record)]
        assert not any(earlier)
        if last:
            assert record.result == {0: 1, 1: -1, None: 0}[last[0]]
        else:
            assert record.result * int(record.scores[-1]) > 1000 or record.result == 0
        opening = np.count_nonzero(record.scores == UNSCORED)
        assert (record.scores[:opening] == UNSCORED).all() and 4 <= opening <= 11
        assert opening < len(record.scores) or last  # in Meyer's game a random drop can mate


def test_a_batch_is_the_same_every_time_and_its_games_differ():
    again = play_batch(Batch("falcon", 0, 3, 100, "seed", {}, None))
    assert [game.steps.tolist() for game in again] == [game.steps.tolist() for game in games("falcon")]
    assert len({game.steps.tobytes() for game in again}) == 3


def test_a_sample_has_the_score_that_the_engine_gives():
    variant, record = catalog.find("warriors"), games("warriors")[0]
    judge = Judge(variant, derived(variant))
    scores = {
        (bytes(game.pos.board[square] for square in variant.squares), game.pos.now.side): judge.score(game)
        for game in positions("warriors", record)
    }
    samples = joined(sample(derived(variant), [record], SCALE))
    assert len(samples.scores) > 10
    for board, side, score in zip(samples.boards, samples.sides, samples.scores, strict=True):
        assert scores[board.tobytes(), side] == (-score if side else score)


def test_a_damaged_game_is_refused():
    record = games("falcon")[0]
    with pytest.raises(TenfoldError, match="illegal step"):
        list(sample(derived(catalog.find("falcon")), [record._replace(steps=record.steps[::-1])], SCALE))


@pytest.mark.parametrize("name", ONE_OF_EACH_FAMILY)
def test_the_gradient_foretells_what_other_weights_do_to_the_real_score(name):
    variant = catalog.find(name)
    start = derived(variant)
    parameters = parameters_of(variant, start.rows)
    gradient = Gradient(variant, parameters)
    deltas = np.random.default_rng(1).integers(-1, 2, 2 * len(parameters)) * np.array(
        [parameter.spread // 4 for parameter in parameters] * 2
    )
    moved = Model(variant, shifted(start.rows, parameters, deltas))
    assert deltas_between(start.rows, moved.rows, parameters).tolist() == deltas.tolist()
    before = joined(sample(start, games(name, 8), SCALE, gradient.probes))
    change = joined(sample(moved, games(name, 8), SCALE)).scores - before.scores
    assert np.median(np.abs(gradient.of(before) @ deltas - change)) < 0.12 * np.median(np.abs(change))


def test_targets_lean_from_the_scores_toward_the_result():
    record = Record(np.zeros(200, np.uint32), np.zeros(200, np.int16), 1)
    targets = targets_of(record, SCALE)
    assert (targets[0], targets[-1]) == pytest.approx((0.5, 0.08 * 0.5 + 0.92))
    assert np.all(np.diff(targets) > 0)


def test_the_scale_is_found_from_results():
    dice = np.random.default_rng(1)
    scores = dice.integers(-600, 600, 2000).astype(np.int16)
    results = np.where(dice.random(2000) < expectation(scores, 300), 1, -1)
    records = [Record(np.zeros(1, np.uint32), scores[at : at + 1], results[at]) for at in range(2000)]
    assert fit_scale(records) == pytest.approx(300, rel=0.15)


def test_tuning_mends_a_wrong_value_and_lowers_the_held_out_loss():
    variant = catalog.find("chess")
    wrong = Model(variant, {"N.material": [(100, 100)]})
    fitted, held_out = games("chess", 150)[:90], games("chess", 150)[90:]
    problem = tuner.linearise(wrong, wrong, fitted, SCALE, tuner.Fitting())
    tuner.solve([problem])
    mended = tuner.take_step(problem)
    assert 200 < sum(mended.rows["N.material"][0]) / 2 < 400
    assert mean_loss(mended, held_out, SCALE) < 0.8 * mean_loss(wrong, held_out, SCALE)


def test_a_row_that_is_held_keeps_its_start_while_others_are_tuned():
    variant = catalog.find("chess")
    start, current = derived(variant), Model(variant, {"shelter": [(90, 90)] * 5})
    problem = tuner.linearise(start, current, games("chess", 100), SCALE, tuner.Fitting(stride=9, held=["shelter"]))
    tuner.solve([problem])
    rows = tuner.take_step(problem).rows
    assert [tuple(pair) for pair in rows["shelter"]] == start.rows["shelter"]
    assert [tuple(pair) for pair in rows["storm"]] != start.rows["storm"]


def test_a_game_borrows_what_a_relative_has_learned_of_the_same_pieces():
    ambi, relative = catalog.find("ambi"), catalog.find("capablancan")
    own, [(middle, end)] = derived(ambi).rows, derived(relative).rows["N.material"]
    learned = {"N.material": [(middle + 40, end - 7)], "A.material": [(1, 1)], "tempo": [(3, 4)]}
    knight = [(own["N.material"][0][0] + 40, own["N.material"][0][1] - 7)]
    expected = own | {"N.material": knight, "N~.material": knight, "tempo": [(3, 4)]}
    assert tuner.borrowed(ambi, Model(relative, learned)).rows == expected
    assert tuner.borrowed(ambi, Model(relative, learned), ["tempo"]).rows == expected | {"tempo": own["tempo"]}


def test_a_turn_that_takes_with_its_second_step_is_not_quiet():
    variant, kept, dropped = catalog.find("ambi"), set(), set()
    for record in games("ambi"):
        *_, game = positions("ambi", record)
        for first, second in zip(game.history[::2], game.history[1::2], strict=False):
            if second.step & NOISY and not first.step & NOISY:
                board = game.tables.position(first.position).board
                dropped.add(bytes(board[square] for square in variant.squares))
        kept |= {board.tobytes() for samples in sample(derived(variant), [record], SCALE) for board in samples.boards}
    assert kept and dropped and not kept & dropped
