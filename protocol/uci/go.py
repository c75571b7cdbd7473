"""Reading the arguments of UCI's `go`. Whatever they are, they ask for some search."""

from dataclasses import dataclass

from tenfold import Limit
from tenfold.protocol.arguments import HUGE, decimal, is_number
from tenfold.protocol.uci.position import is_meant_as_move
from tenfold.search.limits import MAX_DEPTH

FALLBACK = Limit(time=1)  # For a `go` that means to set a limit, but gives none that can be read.

_CLOCKS = {"wtime", "btime"}
_CAPS = {"movetime", "depth", "nodes", "mate"}
_NUMBERS = {*_CLOCKS, *_CAPS, "winc", "binc", "movestogo"}
_KEYWORDS = {*_NUMBERS, "searchmoves", "ponder", "infinite"}


@dataclass(frozen=True)
class Go:
    """What a `go` asks for, and the `faults` in it that the GUI should hear of."""

    limit: Limit
    ponder: bool
    searchmoves: list[str]
    faults: list[str]

    @property
    def endless(self) -> bool:
        return self.limit == Limit()


def read_go(text: str) -> Go:
    """Read what follows `go`, passing over unknown words."""
    clauses = _clauses(text)
    named = [name for name in clauses if name in _NUMBERS]
    numbers = {name: decimal(name, word) for name in named if (word := next(filter(is_number, clauses[name]), None))}
    return Go(
        _limit(numbers) if named and "infinite" not in clauses else Limit(),
        "ponder" in clauses,
        list(filter(is_meant_as_move, clauses.get("searchmoves", []))),
        [f"{name} needs a number" for name in named if name not in numbers],
    )


def _clauses(text: str) -> dict[str, list[str]]:
    """Return the words that follow each keyword."""
    clauses: dict[str, list[str]] = {}
    clause: list[str] = []
    for word in text.split():
        if word in _KEYWORDS:
            clause = clauses[word] = []
        else:
            clause.append(word)
    return clauses


def _limit(given: dict[str, float]) -> Limit:
    """A cap of 0 or less means "none" beside a real limit, and alone "as little as you can". A clock may be overrun."""
    numbers = {name: value for name, value in given.items() if value > 0 or name in _CLOCKS}
    if numbers.keys().isdisjoint(_CLOCKS | _CAPS):
        return FALLBACK if given.keys().isdisjoint(_CAPS) else Limit(depth=1)

    def seconds(name: str) -> float | None:
        return max(numbers[name], 1) / 1000 if name in numbers else None

    def count(name: str, most: int) -> int | None:
        return max(1, min(int(numbers[name]), most)) if name in numbers else None

    return Limit(
        time=seconds("movetime"),
        depth=count("depth", MAX_DEPTH),
        nodes=count("nodes", HUGE),
        mate=count("mate", MAX_DEPTH),
        white_clock=seconds("wtime"),
        black_clock=seconds("btime"),
        white_inc=numbers.get("winc", 0) / 1000,
        black_inc=numbers.get("binc", 0) / 1000,
        remaining_moves=count("movestogo", HUGE),
    )
