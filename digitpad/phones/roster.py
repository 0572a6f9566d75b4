"""Who has joined. A phone is known by the hash of a random id that it keeps, never by address."""

import hashlib
import hmac
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from digitpad.phones import limits, refusals
from digitpad.phones.journal import Entry
from digitpad.phones.messages import Attendance, Instructions, Invitation
from digitpad.phones.rates import Rate
from digitpad.phones.refusals import Refused

_TAG = re.compile(r"Phone ([0-9]{1,9})")


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:20]


class Connection(Protocol):
    """Neither method waits."""

    def send(self, **message: object) -> None: ...
    def close(self) -> None: ...


@dataclass(eq=False)
class Phone:
    key: str
    tag: str
    name: str = ""
    connection: Connection | None = None
    drawn: Counter[str] = field(default_factory=Counter)  # by label, in this invitation
    prompt: str | None = None
    next_prompt: str | None = None
    rate: Rate = field(
        default_factory=lambda: Rate(limits.MESSAGES_PER_SECOND, limits.MESSAGES_AT_ONCE)
    )

    def send(self, **message: object) -> None:
        if self.connection:
            self.connection.send(**message)

    def refuse(self, refusal: refusals.Refusal, id: str | None = None) -> None:
        if self.connection:
            refuse(self.connection, refusal, id)


def refuse(connection: Connection, refusal: refusals.Refusal, id: str | None = None) -> None:
    reason, message, retry, disconnects = refusal
    connection.send(
        type="refused", id=id, reason=reason, message=message, retry=retry, disconnects=disconnects
    )
    if disconnects:
        connection.close()


class Roster:
    def __init__(self, invitation: Invitation, earlier: Sequence[Entry]) -> None:
        self._invitation = invitation
        self.phones: dict[str, Phone] = {}  # of this invitation, by key
        self._tags = invitation.known | {each.phone: each.writer for each in earlier if each.phone}
        numbers = [int(tag[1]) for entry in earlier if (tag := _TAG.fullmatch(entry.writer))]
        self._next_number = max(invitation.first_number, max(numbers, default=0) + 1)
        this_invitation = hashed(invitation.code)
        for entry in earlier:
            if entry.invitation == this_invitation:
                if entry.phone not in self.phones:
                    self.phones[entry.phone] = Phone(entry.phone, entry.writer)
                self.phones[entry.phone].name = entry.name
                self.phones[entry.phone].drawn[entry.label] += 1

    def connected(self) -> list[Phone]:
        return [phone for phone in self.phones.values() if phone.connection]

    def attendance(self) -> Attendance:
        names = {phone.tag: phone.name for phone in self.phones.values()}
        return Attendance(names, len(self.connected()), dict(self._tags))

    def proof(self, key: str, tag: str) -> str:
        """A phone that has sent no drawing is not in the journal, and returns with this."""
        signed = f"{self._invitation.code}:{key}:{tag}".encode()
        return f"{tag}:{hmac.new(self._invitation.signing_key, signed, 'sha256').hexdigest()[:32]}"

    def admit(self, secret: str, proof: str, instructions: Instructions) -> Phone:
        key = hashed(secret)
        if key in self.phones:
            return self.phones[key]
        old_tag = proof.partition(":")[0]
        has_joined = hmac.compare_digest(proof.encode(), self.proof(key, old_tag).encode())
        if instructions.is_locked and not has_joined:
            raise Refused(refusals.LOCKED)
        if len(self.phones) >= limits.PHONES:
            raise Refused(refusals.FULL)
        if key not in self._tags:
            taken = set(self._tags.values())
            keeps_tag = has_joined and old_tag not in taken
            self._tags[key] = old_tag if keeps_tag else self._new_tag(taken | instructions.shut_out)
        self.phones[key] = Phone(key, self._tags[key])
        return self.phones[key]

    def _new_tag(self, taken: set[str]) -> str:
        while (tag := f"Phone {self._next_number}") in taken:
            self._next_number += 1
        return tag
