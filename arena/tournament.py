"""A tournament: a match for each two engines that meet, each with its own results file in one folder."""

import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist

import numpy as np
from tabulate import tabulate

from tenfold import TenfoldError
from tenfold.arena import statistics
from tenfold.arena.results import Results
from tenfold.arena.statistics import Estimate

_FILE = re.compile(r"([0-9]+)-([0-9]+)\.jsonl")
_ELO_PER_LOGIT = 400 / math.log(10)
_ITERATIONS = 100


def meetings(engines: int, gauntlet: bool) -> list[tuple[int, int]]:
    """In a gauntlet, the first engine meets each other, and they do not meet."""
    return [pair for pair in itertools.combinations(range(engines), 2) if not (gauntlet and pair[0])]


def file_of(folder: Path, meeting: tuple[int, int]) -> Path:
    return folder / f"{meeting[0] + 1}-{meeting[1] + 1}.jsonl"


def files_in(folder: Path) -> list[Path]:
    """Raises TenfoldError."""
    found = {(int(name[1]), int(name[2])): path for path in folder.iterdir() if (name := _FILE.fullmatch(path.name))}
    if not found:
        raise TenfoldError(f"{folder} holds no tournament")
    return [found[meeting] for meeting in sorted(found)]


def ratings(points: Sequence[Sequence[float]]) -> list[Estimate]:
    """Elo about a mean of 0, by maximum likelihood, from the points that each engine has taken from each.

    Any two that have met are given one more game, a draw, which keeps a clean sweep finite.
    """
    won = np.array(points, float)
    won += 0.5 * (won + won.T > 0)
    games, strength = won + won.T, np.zeros(len(won))
    for _ in range(_ITERATIONS):
        expected = 1 / (1 + np.exp(strength[None] - strength[:, None]))
        weights = games * expected * (1 - expected)
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-10)
        change = covariance @ (won - games * expected).sum(axis=1)
        strength += change / max(1, np.abs(change).max())
    reaches = NormalDist().inv_cdf(1 - statistics.TAIL) * np.sqrt(np.diag(covariance)) * _ELO_PER_LOGIT
    return [
        Estimate(elo, elo - reach, elo + reach) for elo, reach in zip(strength * _ELO_PER_LOGIT, reaches, strict=True)
    ]


def cross_table(matches: Sequence[Results]) -> str:
    played = [match for match in matches if match.games]
    names = list(dict.fromkeys(player.name for match in played for player in match.settings.players))
    if not names:
        return "No games yet"
    points, forfeits = np.zeros((len(names), len(names))), [0] * len(names)
    for match in played:
        first, second = seats = [names.index(player.name) for player in match.settings.players]
        for game in match.games.values():
            points[first, second] += game.points
            points[second, first] += 1 - game.points
            if game.offender is not None:
                forfeits[seats[game.offender]] += 1
    rated, games = ratings(points.tolist()), points + points.T
    order = sorted(range(len(names)), key=lambda at: -rated[at].value)
    rows = [["", "engine", "Elo", "95% interval", "games", "score", "forfeits", *map(str, range(1, len(names) + 1))]]
    for place, at in enumerate(order, 1):
        (elo, low, high), total = rated[at], games[at].sum()
        figures = [f"{elo:+z.0f}", f"{low:+z.0f} to {high:+z.0f}", f"{total:.0f}", f"{points[at].sum() / total:.1%}"]
        cells = [f"{points[at, other]:.10g}/{games[at, other]:.0f}" if games[at, other] else "-" for other in order]
        rows.append([str(place), names[at], *figures, str(forfeits[at]), *cells])
    return tabulate(rows, tablefmt="plain", stralign="right", colalign=["right", "left"], disable_numparse=True)
