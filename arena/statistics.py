"""Scores, Elo and the sequential test. The two games of a pair share an opening, so the pair is the sample."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

MAX_ELO = 1000  # of a hypothesis
TAIL = 0.025  # On each side of an interval.
PRIOR = 0.001  # The count that the sequential test gives to a kind of pair which has not occurred.

_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def score(pairs: Sequence[Sequence[float]]) -> Estimate:
    """The share of the points, and its 95% interval, from the points of each pair's one or two games."""
    games = sum(map(len, pairs))
    mean = sum(map(sum, pairs)) / games
    if len({sum(pair) / len(pair) for pair in pairs}) == 1:
        # With no spread to go by: how common other pairs could be, and yet none have been seen.
        unseen = 1 - TAIL ** (1 / len(pairs))
        return Estimate(mean, mean * (1 - unseen), mean + (1 - mean) * unseen)
    error = math.sqrt(sum((sum(pair) - mean * len(pair)) ** 2 for pair in pairs)) / games
    reach = NormalDist().inv_cdf(1 - TAIL) * error
    return Estimate(mean, max(0, mean - reach), min(1, mean + reach))


def elo(share: float) -> float:
    """The difference in logistic Elo that gives this share of the points."""
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


def pentanomial(pairs: Sequence[Sequence[float]]) -> list[int]:
    """How many whole pairs gave 0, 1/2, 1, 3/2 and 2 points."""
    totals = [sum(pair) for pair in pairs if len(pair) == 2]
    return [totals.count(2 * share) for share in _PAIR_SCORES]


@dataclass(frozen=True)
class Sprt:
    """A generalised sequential probability ratio test of H0, a gain of `elo0`, against H1, a gain of `elo1`."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def ratio(self, counts: Sequence[int]) -> float:
        """The log-likelihood ratio of a pentanomial."""
        if not any(counts):
            return 0.0
        padded = [count or PRIOR for count in counts]
        return _likelihood(padded, expected_score(self.elo1)) - _likelihood(padded, expected_score(self.elo0))

    def verdict(self, counts: Sequence[int]) -> str | None:
        """The hypothesis that is accepted, "H0" or "H1", or None while the test goes on."""
        ratio, (lower, upper) = self.ratio(counts), self.bounds
        return "H0" if ratio <= lower else "H1" if ratio >= upper else None


def _likelihood(counts: Sequence[float], mean: float) -> float:
    """The log-likelihood, but for a constant, of the likeliest distribution that has this mean.

    That distribution divides each observed frequency by 1 + t (score - mean), for the one t that gives the mean.
    """
    terms = [(count, share - mean) for count, share in zip(counts, _PAIR_SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(50):
        middle = (low + high) / 2
        if sum(count * gap / (1 + middle * gap) for count, gap in terms) > 0:
            low = middle
        else:
            high = middle
    return -sum(count * math.log1p(middle * gap) for count, gap in terms)
