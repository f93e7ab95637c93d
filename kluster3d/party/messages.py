"""All that a phone can say. No message names a seat, since a phone has only its own."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from kluster3d.formats.scene import Name, StoneId
from kluster3d.model.events import Ruling

Call = Literal["snap", "safe"]
_Coordinate = Annotated[float, Field(ge=-5000, le=5000)]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)


class Hello(_Message):
    do: Literal["hello"]
    languages: tuple[Annotated[str, Field(max_length=35)], ...] = Field((), max_length=5)
    key: str | None = Field(None, max_length=64)  # that it was given before, if the code is scanned again


class Join(_Message):
    do: Literal["join"]
    name: Name


class Ping(_Message):
    do: Literal["ping"]


class TurnMessage(_Message):
    """It is dropped if that turn is over, so that a late touch never plays the next one."""

    turn: int = Field(ge=0, lt=2**31)


class Steer(TurnMessage):
    do: Literal["aim", "lower", "pinch"]
    at_mm: tuple[_Coordinate, _Coordinate]


class Handle(TurnMessage):
    do: Literal["release", "lift", "flip", "stand", "feel"]


class Choose(TurnMessage):
    do: Literal["choose"]
    stone: StoneId


class Twist(TurnMessage):
    do: Literal["twist"]
    degrees: float = Field(ge=-180, le=180)


class MakeCall(TurnMessage):
    do: Literal["call"]
    call: Call


class Dispute(TurnMessage):
    do: Literal["dispute"]


class Vote(_Message):
    do: Literal["vote"]
    ruling: Ruling


Message = Hello | Join | Ping | Steer | Handle | Choose | Twist | MakeCall | Dispute | Vote
