"""What a match leaves behind: openings and finished games."""

from dataclasses import dataclass
from typing import NamedTuple

from tenfold import Board

MATE = 100_000  # A mate in N moves is scored as this plus N.
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def pair_of(game: int) -> int:
    """Games 1 and 2 are pair 1."""
    return (game + 1) // 2


def seats_of(game: int) -> tuple[int, int]:
    """The indices of the players who have White and Black."""
    return (0, 1) if game % 2 else (1, 0)


@dataclass(frozen=True)
class Opening:
    variant: str
    fen: str
    moves: list[str]  # turns, in coordinates

    def board(self) -> Board:
        board = Board(self.variant, self.fen)
        for turn in self.moves:
            board.push_uci(turn)
        return board


class Played(NamedTuple):
    """A turn, or as much of one as the engine gave at once. The score is in centipawns, for the mover."""

    move: str
    score: int | None
    depth: int | None
    seconds: float


class Work(NamedTuple):
    """What an engine says that it has searched."""

    nodes: int = 0
    seconds: float = 0.0

    def plus(self, other: Work) -> Work:
        return Work(self.nodes + other.nodes, self.seconds + other.seconds)


@dataclass(frozen=True)
class GameRecord:
    number: int
    date: str
    result: str
    reason: str
    forfeit: bool  # The loser, or else the side that is `flagged`, was at fault, in the way that `reason` names.
    detail: str
    work: list[Work]  # White's and Black's
    moves: list[Played]  # after the opening
    flagged: str | None = None  # "white" or "black", if its flag fell and the game was drawn

    @property
    def offender(self) -> int | None:
        """The index of the player who was at fault."""
        return seats_of(self.number)[self.result == "1-0" or self.flagged == "black"] if self.forfeit else None

    @property
    def points(self) -> float:
        """For the first player."""
        white = WHITE_POINTS[self.result]
        return white if seats_of(self.number)[0] == 0 else 1 - white
