"""All that a page may send, and the form in which a game is saved."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from tenfold.movegen.notation.fen import MAX_LENGTH

MAX_LEVEL = 8
MAX_LINES = 5
MAX_STEPS = 3000  # of one game, with its variations

Name = Annotated[str, Field(max_length=80)]
Fen = Annotated[str, Field(max_length=MAX_LENGTH)]
Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


# Over HTTP


class Seat(Message):
    name: Name = ""
    level: Annotated[int, Field(ge=0, le=MAX_LEVEL)] = 0  # the engine's; 0 for a person


class Control(Message):
    seconds: Annotated[float, Field(ge=1, le=86_400)]
    increment: Annotated[float, Field(ge=0, le=3600)] = 0


class NewGame(Message):
    """With no seats it is a board for analysis."""

    variant: Name
    fen: Fen | None = None
    seats: Annotated[list[Seat], Field(max_length=4)] = []
    control: Control | None = None


class Edit(Message):
    """A FEN, and what the position editor changes in it."""

    fen: Fen
    men: Annotated[dict[Name, Name], Field(max_length=100)] | None = None
    white: bool | None = None
    castling: Annotated[str, Field(pattern="^[KQkq]{0,4}$")] | None = None


# Over a game's socket


class Step(Message):
    type: Literal["step"]
    node: int
    text: Name  # in coordinates or SAN
    live: bool = False  # the page took it for a step of the game, and not for analysis


class View(Message):
    type: Literal["view"]
    node: int


class Change(Message):
    type: Literal["comment", "promote", "delete"]
    node: int
    text: str = ""


class Analyse(Message):
    type: Literal["analyse"]
    lines: Annotated[int, Field(ge=0, le=MAX_LINES)]


class TimeOut(Message):
    type: Literal["timeout"]
    seconds: int


class Action(Message):
    type: Literal["takeback", "undo", "hint", "resign", "draw", "pause", "resume", "delegate", "confer", "review"]


Command = Step | View | Change | Analyse | TimeOut | Action
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


# On disk


class SavedNode(Message):
    """A position. The first is the start, and each other follows the earlier one whose index is `parent`."""

    parent: Annotated[int, Field(ge=0)] = 0
    move: str = ""
    comment: str = ""
    starting_comment: str = ""
    nags: list[int] = []
    clocks: tuple[Seconds, Seconds] | None = None
    score: int | None = None
    best: str = ""


class SavedGame(Message):
    """Format 1 of docs/board.md."""

    format: Literal[1]
    variant: str
    definition: str = ""  # of a user's own game
    tags: dict[str, str]
    fen: str  # of the last position, so that a list of games need replay none
    nodes: Annotated[list[SavedNode], Field(min_length=1, max_length=MAX_STEPS + 1)]
    seats: list[Seat] = []
    control: Control | None = None
    clocks: tuple[Seconds, Seconds] | None = None
    timeouts: list[int] = []
    time_out: Seconds = 0  # what is left of one that has been called
    paused: bool = False
    reason: str = ""  # for a result that the board does not show
