"""Reading the arguments of UCI's `go`."""

from dataclasses import dataclass

from tenfold import WHITE, Board, Limit
from tenfold.protocol.arguments import HUGE, CommandError, whole_number
from tenfold.protocol.uci_choices import Choices
from tenfold.search.limits import MAX_DEPTH

# The least value of each number. GUIs do send a clock that has run below zero, and 0 for "as little as you can".
_NUMBERS = {
    "wtime": -HUGE,
    "btime": -HUGE,
    "winc": 0,
    "binc": 0,
    "movestogo": 0,
    "movetime": 0,
    "depth": 0,
    "nodes": 0,
    "mate": 1,
}
_KEYWORDS = {*_NUMBERS, "searchmoves", "ponder", "infinite"}


@dataclass(frozen=True)
class Go:
    """What a `go` asks for."""

    limit: Limit
    endless: bool
    ponder: bool
    choices: Choices


def read_go(board: Board, text: str) -> Go:
    """Read what follows `go`. Raises a `TenfoldError` for a bad word, number or move."""
    clauses = _clauses(text)
    numbers = {
        name: whole_number(name, " ".join(clauses[name]), least) for name, least in _NUMBERS.items() if name in clauses
    }
    own_clock = "wtime" if board.turn == WHITE else "btime"
    endless = "infinite" in clauses or numbers.keys().isdisjoint({own_clock, "movetime", "depth", "nodes", "mate"})
    choices = Choices(board, clauses.get("searchmoves", []))
    return Go(Limit() if endless else _limit(numbers), endless, "ponder" in clauses, choices)


def _clauses(text: str) -> dict[str, list[str]]:
    """Return the words that follow each keyword."""
    clauses: dict[str, list[str]] = {}
    keyword = ""
    for word in text.split():
        if word in _KEYWORDS:
            keyword = word
            clauses[keyword] = []
        elif keyword == "searchmoves" or (keyword in _NUMBERS and not clauses[keyword]):
            clauses[keyword].append(word)
        else:
            raise CommandError(f"unknown argument '{word}'")
    return clauses


def _limit(numbers: dict[str, int]) -> Limit:
    def seconds(name: str) -> float | None:
        return max(numbers[name], 1) / 1000 if name in numbers else None

    def count(name: str, most: int) -> int | None:
        return max(1, min(numbers[name], most)) if name in numbers else None

    return Limit(
        time=seconds("movetime"),
        depth=count("depth", MAX_DEPTH),
        nodes=count("nodes", HUGE),
        mate=count("mate", MAX_DEPTH),
        white_clock=seconds("wtime"),
        black_clock=seconds("btime"),
        white_inc=numbers.get("winc", 0) / 1000,
        black_inc=numbers.get("binc", 0) / 1000,
        remaining_moves=numbers.get("movestogo") or None,
    )
