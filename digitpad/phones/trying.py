"""Try it: a drawing goes to the window's models, and their answers go back to that phone."""

import asyncio
import itertools
from collections.abc import Callable

from digitpad.ink.normalise import seen_by_models
from digitpad.phones import limits, refusals
from digitpad.phones.messages import Answered, Asked, Event
from digitpad.phones.protocol import Try, checked_drawing
from digitpad.phones.roster import Phone


class Relay:
    def __init__(self, report: Callable[[Event], None]) -> None:
        self._report = report
        self._tickets = itertools.count()
        self._waiting: dict[int, tuple[Phone, str]] = {}

    def ask(self, phone: Phone, message: Try) -> None:
        image = seen_by_models(checked_drawing(message.strokes)).ravel()
        ticket = next(self._tickets)
        self._waiting[ticket] = phone, message.id
        asyncio.get_running_loop().call_later(limits.SECONDS_TO_ANSWER, self._give_up, ticket)
        self._report(Asked(ticket, image))

    def answer(self, answered: Answered) -> None:
        if asker := self._waiting.pop(answered.ticket, None):
            phone, id = asker
            phone.send(type="answers", id=id, answers=[each._asdict() for each in answered.answers])

    def _give_up(self, ticket: int) -> None:
        if asker := self._waiting.pop(ticket, None):
            phone, id = asker
            phone.refuse(refusals.NO_ANSWER, id)
