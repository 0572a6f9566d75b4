"""Collect: a drawing is checked, written with those that came meanwhile, and then acknowledged."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from digitpad.data.classes import Classes
from digitpad.phones import limits, refusals
from digitpad.phones.journal import Entry, Journal, arrival
from digitpad.phones.messages import Arrived, Event, Failed
from digitpad.phones.protocol import Submit, checked_drawing
from digitpad.phones.refusals import Refused
from digitpad.phones.roster import Phone, hashed


class _Unsaved(NamedTuple):
    phone: Phone
    id: str  # as the phone calls it
    entry: Entry
    arrived: Arrived  # its index is not known yet


class Collector:
    def __init__(
        self, journal: Journal, invitation: str, classes: Classes, report: Callable[[Event], None]
    ) -> None:
        self._journal, self._invitation, self._report = journal, invitation, report
        self.counts = Counter(entry.label for entry in journal.earlier)  # with the unsaved
        self._next_index = len(journal.earlier)
        self._saved = {entry.id for entry in journal.earlier}
        self._unsaved: dict[str, _Unsaved] = {}
        self._offered = {name for each in journal.earlier_classes for name in each}
        self._writing: asyncio.Task[None] | None = None
        self._is_failing = False
        self.ask_for(classes)

    def ask_for(self, classes: Classes) -> None:
        """Earlier classes are still taken, since a drawing of one may be on its way."""
        self._classes = classes
        self._offered.update(classes)

    def saved_by(self, phone: Phone) -> int:
        return phone.drawn.total() - sum(each.phone is phone for each in self._unsaved.values())

    def take(self, phone: Phone, message: Submit) -> None:
        key = hashed(f"{phone.key}:{message.id}")
        if key in self._saved:
            self._acknowledge(phone, message.id)
        elif key not in self._unsaved:
            self._check(phone, message.label)
            entry = Entry(message.label, phone.tag, phone.name, phone.key, key, self._invitation)
            arrived = arrival(-1, entry, checked_drawing(message.strokes))
            self._unsaved[key] = _Unsaved(phone, message.id, entry, arrived)
            self._count(phone, entry.label, 1)
            if self._writing is None or self._writing.done():
                self._writing = asyncio.create_task(self._write())

    async def finish(self) -> None:
        if self._writing:
            await self._writing

    def _check(self, phone: Phone, label: str) -> None:
        if label not in self._offered:
            raise Refused(refusals.UNKNOWN_LABEL)
        if phone.drawn.total() >= limits.DRAWINGS_PER_PHONE:
            raise Refused(refusals.PHONE_HAS_SENT_ALL)
        if self._next_index + len(self._unsaved) >= limits.DRAWINGS:
            raise Refused(refusals.ROOM_HAS_SENT_ALL)

    def _count(self, phone: Phone, label: str, change: int) -> None:
        phone.drawn[label] += change
        self.counts[label] += change

    async def _write(self) -> None:
        while batch := list(self._unsaved.values()):
            lines = [(each.entry, each.arrived.strokes) for each in batch]
            try:
                await asyncio.to_thread(self._journal.append, lines, self._classes)
            except OSError as error:
                self._give_back(batch, error)
            else:
                self._confirm(batch)

    def _confirm(self, batch: list[_Unsaved]) -> None:
        self._is_failing = False
        for phone, id, entry, arrived in batch:
            del self._unsaved[entry.id]
            self._saved.add(entry.id)
            self._report(replace(arrived, index=self._next_index))
            self._next_index += 1
            self._acknowledge(phone, id)

    def _acknowledge(self, phone: Phone, id: str) -> None:
        phone.send(type="saved", id=id, saved=self.saved_by(phone), next=phone.next_prompt)

    def _give_back(self, batch: list[_Unsaved], error: OSError) -> None:
        for phone, id, entry, _ in batch:
            del self._unsaved[entry.id]
            self._count(phone, entry.label, -1)
            phone.refuse(refusals.NOT_SAVED, id)
        if not self._is_failing:
            cause = (error.strerror or str(error)).lower()
            message = (
                f"{self._journal.path} cannot be written: {cause}. The phones keep their drawings "
                "and will send them again."
            )
            self._report(Failed(message, has_ended=False))
        self._is_failing = True
