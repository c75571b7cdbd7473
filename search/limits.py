"""What may be asked of a search."""

from dataclasses import dataclass

from tenfold.movegen.jit.memory import MAX_HASH_MB, MAX_THREADS
from tenfold.support.errors import require_range

__all__ = ["MAX_DEPTH", "MAX_HASH_MB", "MAX_MULTIPV", "MAX_NODES", "MAX_SECONDS", "MAX_SKILL", "MAX_THREADS", "Limit"]

MAX_DEPTH = 100
MAX_MULTIPV = 500
MAX_SKILL = 20
MAX_NODES = 1 << 62
MAX_SECONDS = 1e12


@dataclass(frozen=True, kw_only=True)
class Limit:
    """When a search ends: at the first of these that is reached, or never if none is given. Raises LimitError.

    Times are in seconds, and a clock may have run below zero. `mate` asks for a mate within so many moves.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float = 0
    black_inc: float = 0
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        ranges: dict[str, tuple[float, float]] = {
            **dict.fromkeys(("time", "white_inc", "black_inc"), (0, MAX_SECONDS)),
            **dict.fromkeys(("white_clock", "black_clock"), (-MAX_SECONDS, MAX_SECONDS)),
            **dict.fromkeys(("depth", "mate"), (1, MAX_DEPTH)),
            **dict.fromkeys(("nodes", "remaining_moves"), (1, MAX_NODES)),
        }
        for name, (low, high) in ranges.items():
            if (value := getattr(self, name)) is not None:
                require_range(name, value, low, high)
