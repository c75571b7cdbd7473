"""The chances of a win, a draw and a loss that a score stands for. `bench/wdl.py` fits the two numbers."""

import math

from tenfold import Line

MARGIN = 100  # Centipawns: the lead that wins half of the games.
SPREAD = 200  # Centipawns: what multiplies the odds of a win by e.


def chances(line: Line) -> tuple[int, int, int]:
    """Return thousandths, for the side to move."""
    if line.mate is not None:
        return (1000, 0, 0) if line.mate > 0 else (0, 0, 1000)
    if not line.pv:
        return 0, 1000, 0
    win, loss = (round(500 + 500 * math.tanh((lead - MARGIN) / (2 * SPREAD))) for lead in (line.score, -line.score))
    return win, 1000 - win - loss, loss
