"""Each reason for which the server refuses a message, in the words that the page shows."""

from typing import NamedTuple

from digitpad.phones import limits


class Refusal(NamedTuple):
    reason: str
    message: str
    retry: bool = False  # the page keeps what it sent, and sends it again later
    disconnects: bool = False


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


WRONG_CODE = Refusal(
    "code", "That code is wrong or out of date. Check the one on the screen.", disconnects=True
)
TOO_MANY_GUESSES = Refusal(
    "guesses",
    "Too many wrong codes have been tried. Wait a moment, or scan the QR code.",
    disconnects=True,
)
LOCKED = Refusal(
    "locked", "The teacher has locked the room, so no new phone can join.", disconnects=True
)
FULL = Refusal("full", f"The room is full: {limits.PHONES} phones have joined.", disconnects=True)
REPLACED = Refusal("replaced", "This page is now open in another tab.", disconnects=True)
ENDED = Refusal(
    "ended", "Thank you. If the screen shows a new code, scan it to go on.", disconnects=True
)
SHUT_OUT = Refusal("shut-out", "The teacher is not taking anything from this phone.")

TOO_LARGE = Refusal("size", f"That message is over the limit of {limits.MESSAGE_BYTES:,} bytes.")
UNREADABLE = Refusal("unreadable", "That message could not be read. Try reloading the page.")
TOO_FAST = Refusal(
    "rate",
    f"A phone can send {limits.MESSAGES_PER_SECOND} messages a second, so the rest must wait.",
    retry=True,
)
LONG_NAME = Refusal("name", f"A name can have at most {limits.NAME_LENGTH} characters.")

NO_INK = Refusal("ink", "There is nothing on the pad. Draw something first.")
TOO_MANY_POINTS = Refusal("points", f"A drawing can have at most {limits.POINTS:,} points.")
TOO_MANY_STROKES = Refusal("strokes", f"A drawing can have at most {limits.STROKES} strokes.")
TOO_MUCH_INK = Refusal("length", "That drawing has too much ink. Draw it with fewer lines.")
UNKNOWN_LABEL = Refusal("label", "That drawing is of a class that the teacher did not ask for.")
PHONE_HAS_SENT_ALL = Refusal(
    "drawings", f"This phone has reached the limit of {limits.DRAWINGS_PER_PHONE:,} drawings."
)
ROOM_HAS_SENT_ALL = Refusal(
    "total", f"The class has reached the limit of {limits.DRAWINGS:,} drawings."
)
NOT_SAVED = Refusal(
    "disk",
    "The teacher's computer cannot save just now. This phone keeps the drawing and will try again.",
    retry=True,
)

NOT_ANSWERING = Refusal("activity", "The models are not answering drawings just now.")
NO_ANSWER = Refusal("timeout", "The models did not answer in time. Tap Send to try again.")
VOTING_CLOSED = Refusal("closed", "That question has closed, so your vote was not counted.")
