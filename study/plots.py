"""The plots of a report, each as an image that needs no other file."""

import base64
import io
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tenfold.study.intervals import Json

_INK = "#2b6cb0"
_RESULT_COLOURS = {"1-0": "#d9d2c3", "1/2-1/2": "#8fa3b8", "0-1": "#3a3734"}
_HEAT = 0.1  # of a point, at either end of the colours
_MAPS_ACROSS = 4

matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # a piece's name is the user's text
        "svg.fonttype": "none",
        "svg.hashsalt": "tenfold",
        "font.size": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
)


def _canvas(height: float = 2.7) -> tuple[Figure, Axes]:
    figure = Figure((5.2, height), layout="constrained")
    return figure, figure.add_subplot()


def _address(figure: Figure) -> str:
    figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def _bars(labels: Sequence[str], figures: Sequence[Json], scale: int, colours: Sequence[str], unit: str) -> str:
    figure, axes = _canvas(0.9 + 0.3 * len(labels))
    value, low, high = (np.array([each[part] * scale for each in figures]) for part in ("value", "low", "high"))
    errors = np.maximum(0, [value - low, high - value])
    axes.barh(range(len(labels)), value, xerr=errors, color=colours, edgecolor="#555", linewidth=0.5, ecolor="#c05621")
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.set_xlabel(unit)
    return _address(figure)


def endings(found: Json) -> str:
    rows = found["endings"]
    labels, colours = (
        [f"{row['reason']}, {row['result']}" for row in rows],
        [_RESULT_COLOURS[row["result"]] for row in rows],
    )
    return _bars(labels, [row["share"] for row in rows], 100, colours, "% of games")


def values(pieces: Sequence[Json], unit: str) -> str:
    return _bars([piece["name"] for piece in pieces], [piece["value"] for piece in pieces], 1, [_INK], f"{unit} = 1")


def lengths(found: Json) -> str:
    figure, axes = _canvas()
    counts = found["games_by_moves"]
    width = len(counts) // 30 + 1
    axes.hist(range(len(counts)), range(0, len(counts) + width, width), weights=counts, color=_INK)
    axes.set(xlabel="moves", ylabel="games")
    return _address(figure)


def choices(found: Json) -> str:
    figure, axes = _canvas()
    steps = [point["step"] for point in found["legal_steps_by_step"]]
    value, low, high = (
        [point["legal_steps"][part] for point in found["legal_steps_by_step"]] for part in ("value", "low", "high")
    )
    axes.fill_between(steps, low, high, color=_INK, alpha=0.2, linewidth=0)
    axes.plot(steps, value, ".-", color=_INK)
    axes.set(xlabel="steps played", ylabel="legal steps", ylim=(0, None))
    return _address(figure)


def heat(pieces: Sequence[Json]) -> str:
    """A dot marks each square whose interval does not hold zero."""
    down = -(-len(pieces) // _MAPS_ACROSS)
    figure = Figure((10.4, 2.5 * down), layout="constrained")
    colours = matplotlib.colormaps["RdBu"].with_extremes(bad="#ccc")
    for index, piece in enumerate(pieces, 1):
        axes, cells = figure.add_subplot(down, _MAPS_ACROSS, index), piece["heat"]
        shades = [[100 * cell["value"] if cell else np.nan for cell in row] for row in cells]
        image = axes.imshow(shades, colours, vmin=-100 * _HEAT, vmax=100 * _HEAT, origin="lower", interpolation="none")
        sure = [
            (x, y)
            for y, row in enumerate(cells)
            for x, cell in enumerate(row)
            if cell and cell["low"] * cell["high"] > 0
        ]
        axes.plot([x for x, _ in sure], [y for _, y in sure], ".", color="#000", markersize=3)
        axes.set_xticks(range(len(cells[0])), list("abcdefghij"[: len(cells[0])]))
        axes.set_yticks(range(len(cells)), [str(rank + 1) for rank in range(len(cells))])
        axes.tick_params(length=0, labelsize=8)
        axes.set_title(piece["name"], fontsize=10)
    figure.colorbar(image, ax=figure.axes, shrink=0.8 / down, label="points per 100 games")
    return _address(figure)
