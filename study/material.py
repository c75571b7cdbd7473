"""What each piece is worth, and where, from nothing but the men in quiet positions and the results of their games.

A logistic regression gives the log-odds that one more of each piece adds. The positions of a game share its result,
so intervals count whole games.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenfold.movegen.board.squares import BLACK, file_of, rank_of
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.study import intervals
from tenfold.study.intervals import Floats, Json
from tenfold.study.trials import Played

_FEWEST_GAMES = 20  # in which a piece is unevenly held, or stands on a square, for it to be given a figure
_RIDGE = 1.0  # keeps the fit finite where a piece always wins
_ITERATIONS = 30
_DRAWS = 4000
_CHUNK = 500  # games
_NEIGHBOUR = 0.35  # what a square counts for in the heat of one beside it


def _plain(kind: Kind) -> str:
    """Ambi's two halves hold the same pieces."""
    return kind.letter.rstrip("~")


@dataclass(frozen=True)
class Evidence:
    """One variant's positions, a row each."""

    variant: Variant
    kinds: list[Kind]
    boards: NDArray[np.uint8]
    surplus: NDArray[np.int8]  # White's, of each kind
    games: NDArray[np.int64]  # ascending
    points: Floats  # White's


def evidence(variant: Variant, games: Sequence[Played]) -> Evidence:
    boards = np.concatenate([game.boards for game in games])
    numbers = np.repeat(np.arange(len(games)), [len(game.boards) for game in games])
    kinds, columns = [], []
    for kind in (kind for kind in variant.kinds if kind.letter == _plain(kind)):
        pieces = [variant.piece(each.letter) for each in variant.kinds if _plain(each) == kind.letter]
        white, black = (np.isin(boards, np.add(pieces, colour)).sum(axis=1) for colour in (0, 1))
        is_spare = not kind.royal or np.maximum(white, black).max(initial=0) > 1  # not just a king in refuge
        kinds.append(kind)
        columns.append((white - black) * is_spare)
    points = np.array([(game.result + 1) / 2 for game in games])[numbers]
    return Evidence(variant, kinds, boards, np.stack(columns, axis=1).astype(np.int8), numbers, points)


def _by_game(rows: Floats, games: NDArray[np.int64]) -> Floats:
    sums: Floats = np.add.reduceat(rows, np.flatnonzero(np.diff(games, prepend=-1))) if len(games) else rows
    return sums


def _chances(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def _regress(rows: Floats, points: Floats, games: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """The coefficients by Newton's method, and their covariance from the spread between games."""
    found, ridge = np.zeros(rows.shape[1]), _RIDGE * np.eye(rows.shape[1])
    for _ in range(_ITERATIONS):
        chances = _chances(rows @ found)
        inverse = np.linalg.inv((rows.T * (chances * (1 - chances))) @ rows + ridge)
        change = inverse @ (rows.T @ (points - chances) - ridge @ found)
        found += change / max(1, np.abs(change).max())
        if np.abs(change).max() < 1e-6:
            break
    pulls = _by_game(rows * (points - chances)[:, None], games)
    return found, inverse @ (pulls.T @ pulls + ridge) @ inverse


class Fit:
    """One value for each label, over one variant or several. `labels` has one for each kind of each."""

    def __init__(self, sources: Sequence[Evidence], labels: Sequence[Sequence[str]]) -> None:
        every = list(dict.fromkeys(label for own in labels for label in own))
        blocks = []
        for index, (source, own) in enumerate(zip(sources, labels, strict=True)):
            blocks.append(block := np.zeros((len(source.games), len(every) + len(sources))))
            block[:, [every.index(label) for label in own]] = source.surplus
            block[:, len(every) + index] = 1  # the worth of being White
        rows, points = np.concatenate(blocks), np.concatenate([source.points for source in sources])
        games = np.concatenate([source.games + (index << 32) for index, source in enumerate(sources)])
        found, covariance = _regress(rows, points, games)
        draws = np.random.default_rng(0).multivariate_normal(found, covariance, _DRAWS, check_valid="ignore")
        uneven = (_by_game(np.abs(rows), games) > 0).sum(axis=0)
        self.odds = {label: (found[at], draws[:, at]) for at, label in enumerate(every) if uneven[at] >= _FEWEST_GAMES}
        self.surprises = points - _chances(rows @ found)

    def log_odds(self, label: str) -> Json | None:
        return intervals.drawn(*self.odds[label]) if label in self.odds else None

    def in_units(self, unit: str, shares: Mapping[str, int]) -> Json | None:
        """A sum of pieces, as so many of `unit`; None unless that is surely worth something."""
        if not {unit, *shares} <= self.odds.keys() or np.quantile(self.odds[unit][1], 0.005) <= 0:
            return None
        value = sum(share * self.odds[label][0] for label, share in shares.items()) / self.odds[unit][0]
        draws = sum(share * self.odds[label][1] for label, share in shares.items()) / self.odds[unit][1]
        return intervals.drawn(value, draws)


def _heat(source: Evidence, surprises: Floats, kind: Kind) -> list[list[Json | None]]:
    """By rank and file, from its owner's side: the points that a piece scores there, beyond what material promises."""
    variant, squares = source.variant, source.variant.squares
    facing = [squares.index(variant.facing(BLACK, square)) for square in squares]
    places = np.array([(file_of(square), rank_of(square)) for square in squares])
    apart = np.abs(places[:, None] - places[None]).transpose(2, 0, 1)
    blur = (apart.max(axis=0) <= 1) * _NEIGHBOUR ** apart.sum(axis=0)
    is_white = np.zeros(PIECES + 1, bool)
    is_white[[variant.piece(each.letter) for each in variant.kinds if _plain(each) == kind.letter]] = True
    totals = np.zeros((6, len(squares)))
    edges = np.searchsorted(source.games, np.arange(0, source.games.max(initial=0) + _CHUNK + 1, _CHUNK))
    for rows in map(slice, edges, edges[1:], strict=False):
        boards, games = source.boards[rows], source.games[rows]
        white, black = is_white[boards].astype(float), is_white[boards ^ 1].astype(float)[:, facing]
        gain, stays = _by_game((white - black) * surprises[rows, None], games) @ blur, _by_game(white + black, games)
        weight = stays @ blur
        totals += [part.sum(axis=0) for part in (gain, weight, gain**2, gain * weight, weight**2, stays > 0)]
    gain, weight, gains, crossed, weights, seen = totals
    mean = gain / np.maximum(weight, 1)
    reach = (
        intervals.REACH * np.sqrt(np.maximum(0, gains - 2 * mean * crossed + mean**2 * weights)) / np.maximum(weight, 1)
    )
    cells = [
        intervals.figure(value, value - spread, value + spread) if count >= _FEWEST_GAMES else None
        for value, spread, count in zip(mean, reach, seen, strict=True)
    ]
    return [cells[start : start + variant.files] for start in range(0, len(cells), variant.files)]


def pieces(source: Evidence) -> Json:
    """The unit is the pawn; or, in a game where that is not surely worth anything, the least piece that is."""
    fit = Fit([source], [[kind.letter for kind in source.kinds]])
    sure = [kind for kind in source.kinds if fit.in_units(kind.letter, {kind.letter: 1})]
    unit = min(sure, key=lambda kind: (not kind.pawn, fit.odds[kind.letter][0]), default=None)
    return {
        "unit": unit and unit.name,
        "positions": len(source.games),
        "pieces": [
            {
                "letter": kind.letter,
                "name": kind.name,
                "value": unit and fit.in_units(unit.letter, {kind.letter: 1}),
                "log_odds": fit.log_odds(kind.letter),
                "heat": _heat(source, fit.surprises, kind),
            }
            for kind in source.kinds
        ],
    }
