"""What each line of a results file may hold."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from tenfold.arena.settings import Settings
from tenfold.arena.statistics import MAX_ELO, Sprt
from tenfold.support.validation import complaint

_Number = Annotated[int, Field(ge=1)]
_Reported = Annotated[int, Field(gt=-(10**100), lt=10**100)]  # by an engine, which may say anything that a float holds


class _Line(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _Header(_Line):
    version: int
    id: str
    settings: Settings

    @model_validator(mode="after")
    def _is_a_match(self) -> _Header:
        if len(self.settings.players) != 2 or not self.settings.variants:
            raise ValueError("a match has two players, and a variant")
        return self


class _Test(_Line):
    type: Literal["sprt"]
    test: Sprt | None

    @model_validator(mode="after")
    def _is_in_range(self) -> _Test:
        if (test := self.test) and not (
            -MAX_ELO <= test.elo0 < test.elo1 <= MAX_ELO and 0 < test.alpha < 0.5 and 0 < test.beta < 0.5
        ):
            raise ValueError("the test's numbers are out of range")
        return self


class _Opening(_Line):
    type: Literal["opening"]
    pair: _Number
    variant: str
    fen: str
    moves: list[str]


class _Game(_Line):
    type: Literal["game"]
    number: _Number
    date: str
    result: Literal["1-0", "0-1", "1/2-1/2"]
    reason: str
    forfeit: bool
    detail: str
    work: tuple[tuple[_Reported, float], tuple[_Reported, float]]
    moves: list[tuple[str, _Reported | None, _Reported | None, float]]
    flagged: Literal["white", "black"] | None = None


HEADER: TypeAdapter[Any] = TypeAdapter(_Header)
ENTRY: TypeAdapter[Any] = TypeAdapter(Annotated[_Test | _Opening | _Game, Field(discriminator="type")])


def check(schema: TypeAdapter[Any], line: object) -> None:
    """Raises ValueError, which names the value at fault."""
    try:
        # A path that is not UTF-8 is stored with lone surrogates, which pydantic's JSON does not have.
        schema.validate_json(json.dumps(line, ensure_ascii=False).encode(errors="replace"), strict=True)
    except ValidationError as error:
        raise ValueError(complaint(error)) from None
