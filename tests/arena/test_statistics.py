import math

import numpy as np
import pytest

from tenfold.arena import statistics
from tenfold.arena.statistics import Sprt

KINDS = [(0, 0), (0, 0.5), (1, 0), (1, 0.5), (1, 1)]


def pairs_of(counts):
    return [kind for kind, count in zip(KINDS, counts, strict=True) for _ in range(count)]


@pytest.mark.parametrize(("share", "elo"), [(0.5, 0), (0.55, 34.86), (0.75, 190.85), (1 / 11, -400), (1, math.inf)])
def test_elo_is_logistic(share, elo):
    assert statistics.elo(share) == pytest.approx(elo, abs=0.01)


def test_the_interval_comes_from_pairs():
    pairs = pairs_of([5, 20, 40, 25, 10])
    shares = np.mean(pairs, axis=1)
    reach = 1.959964 * shares.std() / 10
    assert statistics.pentanomial([*pairs, (1,)]) == [5, 20, 40, 25, 10]
    assert statistics.score(pairs) == pytest.approx((0.5375, 0.5375 - reach, 0.5375 + reach))


def test_a_whitewash_has_the_exact_binomial_interval():
    assert statistics.score(pairs_of([0, 0, 0, 0, 10])) == pytest.approx((1, 0.6915, 1), abs=1e-4)


def test_the_bounds_are_walds():
    assert Sprt(0, 5).bounds == pytest.approx((-2.944, 2.944), abs=1e-3)
    assert Sprt(0, 5, beta=0.1).bounds == pytest.approx((-2.251, 2.890), abs=1e-3)


def test_with_two_outcomes_the_ratio_is_binomial():
    gain = 1 / (1 + 10 ** (-20 / 400))
    expected = 560 * math.log(2 * gain) + 440 * math.log(2 * (1 - gain))
    assert Sprt(0, 20).ratio([440, 0, 0, 0, 560]) == pytest.approx(expected, abs=1e-3)


def test_a_long_test_agrees_with_the_normal_approximation():
    counts = [1000, 4800, 8000, 5100, 1100]
    shares, gain = np.mean(pairs_of(counts), axis=1), 1 / (1 + 10 ** (-3 / 400))
    expected = sum(counts) * (gain - 0.5) * (2 * shares.mean() - 0.5 - gain) / (2 * shares.var())
    assert Sprt(0, 3).ratio(counts) == pytest.approx(expected, rel=0.01)
    assert (Sprt(0, 3).verdict(counts), Sprt(0, 3).verdict(counts[::-1])) == ("H1", "H0")


@pytest.mark.parametrize("counts", [[0, 0, 0, 0, 0], [0, 0, 0, 0, 5], [0, 0, 20, 0, 0], [0, 0, 0, 4, 0]])
def test_a_few_pairs_alike_decide_nothing(counts):
    assert Sprt(0, 10).verdict(counts) is None
