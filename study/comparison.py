"""How two games differ, from their studies."""

import math
from statistics import NormalDist

from tenfold.arena.statistics import TAIL
from tenfold.study import intervals
from tenfold.study.intervals import Json
from tenfold.study.material import Evidence, Fit

FORMAT = 1

_MEASURES = {  # the label, and whether it is a share
    "white_score": ("White's score", True),
    "draws": ("Draws", True),
    "moves": ("Moves in a game", False),
    "legal_steps": ("Legal steps", False),
    "elo_per_doubling": ("Elo for twice the search", False),
}


def difference(first: Json, second: Json) -> Json:
    """The second less the first, with an interval from theirs, which need not be symmetrical."""
    gap = second["value"] - first["value"]
    below = math.hypot(second["value"] - second["low"], first["high"] - first["value"])
    above = math.hypot(second["high"] - second["value"], first["value"] - first["low"])
    return intervals.figure(gap, gap - below, gap + above)


def _values(sources: list[Evidence]) -> tuple[str | None, dict[str, list[Json | None]]]:
    """The unit is a piece of both games that is surely worth something in each: the pawn, or else the least."""
    fits = [Fit([source], [[kind.name for kind in source.kinds]]) for source in sources]
    kinds = {kind.name: kind for source in sources for kind in source.kinds}
    sure = [name for name in kinds if all(fit.in_units(name, {name: 1}) for fit in fits)]
    unit = min(sure, key=lambda name: (not kinds[name].pawn, fits[0].odds[name][0]), default=None)
    if unit is None:
        return None, {}
    return unit, {name: [fit.in_units(unit, {name: 1}) for fit in fits] for name in kinds if name != unit}


def _row(measure: str, is_share: bool, figures: list[Json | None], capped: bool = False) -> Json:
    first, second = figures
    gap = difference(first, second) if first and second else None
    return {"measure": measure, "share": is_share, "figures": figures, "difference": gap, "capped": capped}


def compare(studies: list[Json], sources: list[Evidence]) -> Json:
    """A row `differs` only if its interval would leave out zero when widened for the number of rows."""
    unit, values = _values(sources)
    rows = [
        _row(label, is_share, [each[key] for each in studies], any(key in each["capped"] for each in studies))
        for key, (label, is_share) in _MEASURES.items()
    ]
    rows += [_row(f"{name} ({unit} = 1)", False, figures) for name, figures in values.items()]
    rows = [row for row in rows if any(row["figures"])]
    widening = NormalDist().inv_cdf(1 - TAIL / len(rows)) / intervals.REACH
    for row in rows:
        gap = row["difference"]
        row["differs"] = bool(gap) and abs(gap["value"]) > widening * abs(
            gap["value"] - gap["low" if gap["value"] > 0 else "high"]
        )
    is_uneven = studies[0]["settings"]["weights"] == "shipped" and len({not each["definition"] for each in studies}) > 1
    return {
        "format": FORMAT,
        "variants": [each["variant"] for each in studies],
        "games": [sum(each["games"].values()) for each in studies],
        "unit": unit,
        "uneven_weights": is_uneven,
        "rows": rows,
    }
