"""What passes between the window and the server's process. No address of a phone is among it."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from digitpad.data.classes import DIGITS, Classes
from digitpad.ink import Pixels

Activity = Literal["collect", "try", "question", "wait"]


@dataclass(frozen=True)
class Invitation:
    """A server that is started again with the same one goes on where the last left off."""

    host: str
    port: int  # 0 takes the usual one if it is free, and else any
    code: str  # the whole of it, as in the QR code
    journal: Path  # the drawings file that every drawing is appended to
    first_number: int = 1  # of the writers' tags: "Phone 1", "Phone 2" and so on
    known: dict[str, str] = field(default_factory=dict)  # as an earlier Attendance gave `tags`
    # No phone knows it. With it, a restarted server recognises phones that sent no drawing.
    signing_key: bytes = field(default_factory=secrets.token_bytes, repr=False, compare=False)


@dataclass(frozen=True)
class Poll:
    id: str
    text: str
    choices: tuple[str, ...]
    is_closed: bool = False  # its answer is on show
    right: tuple[int, ...] = ()  # empty until it is closed


# From the window.


@dataclass(frozen=True)
class Instructions:
    """All that the teacher has chosen. Each replaces the one before."""

    activity: Activity = "collect"
    classes: Classes = DIGITS
    poll: Poll | None = None
    is_locked: bool = False  # no new phone may join
    shut_out: frozenset[str] = frozenset()  # writers' tags


class ModelAnswer(NamedTuple):
    title: str  # the model's
    name: str  # of the class
    support: str  # such as "99.1%"
    colour: str  # #rrggbb, for a light background


@dataclass(frozen=True)
class Answered:
    ticket: int
    answers: tuple[ModelAnswer, ...]


Command = Instructions | Answered

# From the server.


@dataclass(frozen=True)
class Listening:
    port: int


@dataclass(frozen=True)
class Failed:
    """It could not listen and has ended, or it cannot write to the journal just now."""

    message: str
    has_ended: bool


@dataclass(frozen=True)
class Attendance:
    names: dict[str, str]  # for the tag of everyone who has joined: the name given, or ""
    connected: int
    tags: dict[str, str] = field(default_factory=dict, compare=False)  # by a hash of a phone's id


@dataclass(frozen=True, eq=False)
class Arrived:
    """A drawing that is on the disk."""

    index: int  # among the journal's drawings, counted from 0
    label: str  # the name of its class
    writer: str  # a tag
    strokes: str  # as drawings.as_json gives them
    image: Pixels  # what the models see: 784 values


@dataclass(frozen=True, eq=False)
class Asked:
    """A drawing for the models to answer. It is not kept."""

    ticket: int
    image: Pixels


@dataclass(frozen=True)
class Votes:
    poll: str  # its id
    counts: tuple[int, ...]


Event = Listening | Failed | Attendance | Arrived | Asked | Votes
