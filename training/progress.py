"""What each round's match showed, as a table that is kept with the round, and as a plot of the whole run."""

import csv
import io
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

lazy from matplotlib.figure import Figure

from tenfold.arena import statistics
from tenfold.support import disk
from tenfold.support.errors import TenfoldError
from tenfold.training.promotion import Pair, is_won

MATCHES_FILE, PLOT_FILE = "matches.csv", "progress.svg"


class Gain(NamedTuple):
    """Of the games that share a network, in Elo, with the 95% interval."""

    games_of: str
    round: int
    games: int
    elo: int
    low: int
    high: int
    promoted: int

    def __str__(self) -> str:
        verdict = "promoted" if self.promoted else "rejected"
        return f"{self.games_of}: {self.elo:+} Elo ({self.low:+} to {self.high:+}) in {self.games} games, {verdict}"


def gains(number: int, matches: Mapping[str, Sequence[Pair]]) -> list[Gain]:
    def elos(pairs: Sequence[Pair]) -> list[int]:
        most = statistics.MAX_ELO
        return [round(max(-most, min(statistics.elo(share), most))) for share in statistics.score(pairs)]

    return [Gain._make([name, number, 2 * len(each), *elos(each), int(is_won(each))]) for name, each in matches.items()]


def table(found: Iterable[Gain]) -> bytes:
    csv.writer(text := io.StringIO()).writerows([Gain._fields, *found])
    return text.getvalue().encode()


def read_table(path: Path) -> list[Gain]:
    """Raises TenfoldError."""
    try:
        _, *rows = csv.reader(disk.decode(path.read_bytes()).splitlines())
        return [Gain._make([name, *map(int, figures)]) for name, *figures in filter(None, rows)]
    except (OSError, ValueError, TypeError, csv.Error) as error:
        raise TenfoldError(f"cannot read the matches {path}: {error}") from error


def plot(found: Iterable[Gain]) -> bytes:
    """The sum of the gains that were promoted, and each round's weights as a point with its interval."""
    runs = defaultdict(list)
    for gain in found:
        runs[gain.games_of].append(gain)
    figure = Figure((7, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="Round", ylabel="Elo over the start")
    for name, run in runs.items():
        rounds = [gain.round for gain in run]
        totals = list(itertools.accumulate((gain.elo * gain.promoted for gain in run), initial=0))
        [line] = axes.plot([rounds[0] - 1, *rounds], totals, label=name)
        points = [before + gain.elo for before, gain in zip(totals, run, strict=False)]
        errors = [[gain.elo - gain.low for gain in run], [gain.high - gain.elo for gain in run]]
        axes.errorbar(rounds, points, errors, fmt="o", color=line.get_color(), alpha=0.5)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.legend()
    figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()
