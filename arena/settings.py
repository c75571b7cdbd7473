"""What decides how a match's games are played. A results file begins with it."""

from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Control:
    """A clock: `seconds` for every `moves` turns, or for the whole game if that is 0."""

    seconds: float
    increment: float = 0.0
    moves: int = 0

    def __str__(self) -> str:
        """As in PGN's TimeControl tag."""
        session = f"{self.moves}/" if self.moves else ""
        return f"{session}{self.seconds:g}" + (f"+{self.increment:g}" if self.increment else "")


@dataclass(frozen=True)
class Player:
    """An engine, and the terms on which it plays. Times are in seconds."""

    name: str
    command: list[str]
    protocol: str = "uci"
    directory: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    variant_names: dict[str, str] = field(default_factory=dict)  # its own, by ours
    control: Control | None = None
    move_time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    margin: float = 0.0  # by which it may overstep its time
    timeout: float = 60.0  # for an answer that is on no clock


@dataclass(frozen=True)
class Resign:
    """A game is won when both engines have put one side `score` centipawns ahead for `moves` moves each."""

    score: int = 1000
    moves: int = 5


@dataclass(frozen=True)
class Draw:
    """A game is drawn from move `after` on, when both have scored within `score` of level for `moves` quiet moves."""

    score: int = 10
    moves: int = 10
    after: int = 50


@dataclass(frozen=True)
class Settings:
    players: list[Player]
    variants: list[str]
    seed: int
    opening_turns: int | None
    openings: str | None  # a digest of those in the file, if there is one
    resign: Resign | None
    draw: Draw | None
    max_moves: int | None
    definitions: dict[str, str] = field(default_factory=dict)  # of the user's own games among the variants

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        players = [
            Player(**player | {"control": player["control"] and Control(**player["control"])})
            for player in data["players"]
        ]
        resign, draw = data["resign"] and Resign(**data["resign"]), data["draw"] and Draw(**data["draw"])
        parts: dict[str, Any] = {"players": players, "resign": resign, "draw": draw}
        return cls(**data | parts)

    def variant_of(self, pair: int) -> str:
        """Pairs count from 1, and take the variants in turn."""
        return self.variants[(pair - 1) % len(self.variants)]
