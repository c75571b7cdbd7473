"""The tuner's parameters, and its prior over them.

A *parameter* moves some entries of one row together. It has two columns in the fit: middle game, then ending.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tenfold.eval.classical.values import Rows
from tenfold.movegen.board.squares import file_of, rank_of
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant
from tenfold.training.samples import Floats

DANGERS = (
    "menace",
    "safe_check",
    "drop_check",
    "danger",
    "weak_square",
    "double_attack",
    "other_check",
    "pawn_guard",
    "officer_guard",
)
"""These weights are squared, so each half is probed by itself."""

_MOBILITY_KNOTS = (0, 2, 5, 9, 15, 25)

# How far a weight may be expected to lie from where it starts, as a standard deviation.
_USUAL_SPREAD = 20
_SPREADS = {
    **dict.fromkeys(("material",), 130),
    **dict.fromkeys(("passed", "free_path", "safe_check", "drop_check", "danger", "pawn_threat"), 35),
    **dict.fromkeys(("in_hand",), 80),
    **dict.fromkeys(("escort", "pursuit", "doubled", "isolated", "backward", "exposed", "blocked"), 10),
    **dict.fromkeys(("weak_square", "double_attack", "other_check", "pawn_guard", "officer_guard"), 10),
    **dict.fromkeys(("menace", "per_pawn", "per_rival"), 6),
    **dict.fromkeys(("from_own_king", "from_enemy_king", "control"), 4),
}

# How alike the errors of two weights are expected to be.
_ACROSS_STAGES = 0.5
_ACROSS_PIECES = 0.35
_ALONG_A_ROW = 0.93  # at the most; it fades with distance
_REACH = 2.0  # in entries or squares


class Meaning(NamedTuple):
    """What a parameter is, in terms that hold from game to game."""

    field: str
    piece: str  # nothing for a weight of the whole position
    is_piece: bool  # neither a pawn nor royal
    place: tuple[int, int]


class Parameter(NamedTuple):
    row: str
    shares: dict[int, float]  # by entry; the first is 1
    meaning: Meaning
    spread: float


def _piece_name(variant: Variant, letter: str) -> str:
    kind = variant.kind(variant.piece(letter))
    return kind.identity + f" of {variant.family}" * tables_of(variant).family.has_power(kind)


def _shapes(variant: Variant, field: str, length: int) -> dict[tuple[int, int], dict[int, float]]:
    """The shares of each parameter of a row, by its place. Tables are symmetric, and mobility is piecewise linear."""
    if field == "squares":
        shapes: dict[tuple[int, int], dict[int, float]] = {}
        for entry, square in enumerate(variant.squares):
            shapes.setdefault((min(file_of(square), variant.files - 1 - file_of(square)), rank_of(square)), {})[
                entry
            ] = 1
        return shapes
    if field == "mobility":
        knots = [knot for knot in _MOBILITY_KNOTS if knot < length]
        hats = [np.interp(range(length), knots, peak) for peak in np.eye(len(knots))]
        return {
            (at, 0): {knot: 1} | {entry: share for entry, share in enumerate(hat) if share}
            for at, (knot, hat) in enumerate(zip(knots, hats, strict=True))
        }
    return {(entry, 0): {entry: 1} for entry in range(length)}


def parameters_of(variant: Variant, rows: Rows) -> list[Parameter]:
    parameters = []
    for name, row in rows.items():
        letter, field, *victims = name.split(".") if "." in name else ("", name)
        kind = variant.kind(variant.piece(letter)) if letter else None
        piece = _piece_name(variant, letter) if kind else ""
        is_piece = kind is not None and not (kind.pawn or kind.royal)
        for place, shares in _shapes(variant, field, len(row)).items():
            label = " ".join([field, *(_piece_name(variant, victim) for victim in victims)])
            spread: float = _SPREADS.get(field, _USUAL_SPREAD)
            if field == "terms":
                label, spread = f"term {place[0]} of {variant.family}", 6 + max(map(abs, row[place[0]]))
            parameters.append(Parameter(name, shares, Meaning(label, piece, is_piece, place), spread))
    return parameters


def covariance(parameters: Sequence[Parameter]) -> Floats:
    """The prior over the columns. Neighbouring squares, the two stages and different pieces inform one another."""
    fields, pieces, is_piece, places = map(np.array, zip(*(parameter.meaning for parameter in parameters), strict=True))
    alike = np.zeros((len(parameters), len(parameters)))
    for field in set(fields):
        [at] = np.nonzero(fields == field)
        apart = ((places[at, None] - places[at]) ** 2).sum(axis=2)
        along = _ALONG_A_ROW * np.exp(-apart / (2 * _REACH**2)) + (1 - _ALONG_A_ROW) * (apart == 0)
        kin = np.where(pieces[at, None] == pieces[at], 1, _ACROSS_PIECES * np.outer(is_piece[at], is_piece[at]))
        alike[np.ix_(at, at)] = along * kin
    spreads = np.array([parameter.spread for parameter in parameters])
    return np.kron([[1, _ACROSS_STAGES], [_ACROSS_STAGES, 1]], alike * np.outer(spreads, spreads))


def shifted(rows: Rows, parameters: Sequence[Parameter], deltas: Floats) -> Rows:
    arrays = {name: np.array(row, float) for name, row in rows.items()}
    for parameter, delta in zip(parameters, deltas.reshape(2, -1).T, strict=True):
        arrays[parameter.row][list(parameter.shares)] += np.outer(list(parameter.shares.values()), delta)
    return {name: [(round(middle), round(end)) for middle, end in array.tolist()] for name, array in arrays.items()}


def deltas_between(start: Rows, rows: Rows, parameters: Sequence[Parameter]) -> Floats:
    """The inverse of `shifted`."""
    firsts = [(parameter.row, next(iter(parameter.shares))) for parameter in parameters]
    return np.array([rows[name][at][stage] - start[name][at][stage] for stage in (0, 1) for name, at in firsts], float)
