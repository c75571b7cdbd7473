"""Figures with their 95% intervals, in the form that the JSON has."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenfold.arena import statistics

Json = dict[str, Any]
Floats = NDArray[np.floating[Any]]

REACH = NormalDist().inv_cdf(1 - statistics.TAIL)  # in standard errors


def figure(value: float, low: float, high: float) -> Json:
    return {"value": round(float(value), 4), "low": round(float(low), 4), "high": round(float(high), 4)}


def share(count: int, total: int) -> Json:
    """Wilson's interval, which holds near 0 and 1 too."""
    value, spread = count / total, REACH**2 / total
    middle = (value + spread / 2) / (1 + spread)
    reach = REACH * math.sqrt(value * (1 - value) / total + spread / total / 4) / (1 + spread)
    return figure(value, max(0, middle - reach), min(1, middle + reach))


def mean(values: Sequence[float] | NDArray[Any]) -> Json:
    value = float(np.mean(values))
    reach = REACH * np.std(values, ddof=1) / math.sqrt(len(values)) if len(values) > 1 else 0
    return figure(value, value - reach, value + reach)


def score(results: Sequence[int]) -> Json:
    """The share of the points, from results of 1, 0 and -1."""
    return figure(*statistics.score([[(result + 1) / 2] for result in results]))


def drawn(value: float, draws: Floats) -> Json:
    """From values that are drawn as the true one might lie."""
    return figure(value, *np.quantile(draws, [statistics.TAIL, 1 - statistics.TAIL]))


def text(estimate: Json | None, digits: int = 1, *, percent: bool = False, capped: bool = False) -> str:
    """Such as "3.1 (2.8 to 3.4)". A `capped` interval has no end that the games can show."""
    if estimate is None:
        return "not measured"
    value, low, high = (f"{estimate[part] * (100 if percent else 1):z.{digits}f}" for part in ("value", "low", "high"))
    return f"{value}{'%' * percent} ({low} to {high}{', capped' * capped})"
