"""What a phone may send. Each message is a JSON object with a `type` and the invitation's code."""

from contextlib import suppress
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from digitpad.ink import SIDE
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.names import fits_in_a_name
from digitpad.phones import limits, refusals
from digitpad.phones.refusals import Refused

_Id = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]
_Coordinate = Annotated[int, Field(ge=0, le=limits.GRID)]
Lines = list[list[tuple[_Coordinate, _Coordinate]]]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)
    code: str


class Hello(_Message):
    type: Literal["hello"]
    phone: Annotated[_Id, Field(min_length=16)]  # random, and known only to that phone
    name: str = ""
    proof: str = ""  # of having joined before, as the welcome gave it
    prompt: str | None = None  # the class that the page is asking for


class Submit(_Message):
    type: Literal["drawing"]
    id: _Id
    label: str
    strokes: Lines
    prompt: str | None = None  # the class that the page has gone on to


class Try(_Message):
    type: Literal["try"]
    id: _Id
    strokes: Lines


class Vote(_Message):
    type: Literal["vote"]
    poll: str
    choice: Annotated[int, Field(ge=0)]


class Rename(_Message):
    type: Literal["name"]
    name: str


class Ping(_Message):
    type: Literal["ping"]


class _WithId(BaseModel):
    id: _Id


Message = Hello | Submit | Try | Vote | Rename | Ping
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse(text: str) -> Message:
    if len(text.encode()) > limits.MESSAGE_BYTES:
        raise Refused(refusals.TOO_LARGE)
    try:
        return _MESSAGES.validate_json(text)
    except ValidationError:
        raise Refused(refusals.UNREADABLE) from None


def id_in(text: str) -> str | None:
    """Even of a message that is refused, so that the page knows which one is meant."""
    with suppress(ValidationError):
        return _WithId.model_validate_json(text).id
    return None


def checked_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refused(refusals.LONG_NAME)
    return "".join(each if fits_in_a_name(each) else " " for each in name).strip()


def checked_drawing(lines: Lines) -> Drawing:
    """In the cells of the window's pad."""
    lines = [points for points in lines if points]
    if not lines:
        raise Refused(refusals.NO_INK)
    if len(lines) > limits.STROKES:
        raise Refused(refusals.TOO_MANY_STROKES)
    if sum(map(len, lines)) > limits.POINTS:
        raise Refused(refusals.TOO_MANY_POINTS)
    strokes = tuple(Stroke(np.array(points) * SIDE / limits.GRID) for points in lines)
    size = np.ptp(np.concatenate([stroke.points for stroke in strokes]), axis=0).max()
    if sum(stroke.length for stroke in strokes) > limits.LINE_LENGTH * size:
        raise Refused(refusals.TOO_MUCH_INK)
    return Drawing(strokes)
