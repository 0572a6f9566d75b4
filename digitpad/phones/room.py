"""What the server does with each message from a phone, and with each command from the teacher."""

from collections.abc import Callable

from digitpad.phones import refusals
from digitpad.phones.collecting import Collector
from digitpad.phones.journal import Journal
from digitpad.phones.messages import Answered, Attendance, Command, Event, Instructions, Invitation
from digitpad.phones.prompts import choose_prompts
from digitpad.phones.protocol import (
    Hello,
    Message,
    Ping,
    Rename,
    Submit,
    Try,
    Vote,
    checked_name,
    parse,
)
from digitpad.phones.rates import CodeCheck
from digitpad.phones.refusals import Refused
from digitpad.phones.roster import Connection, Phone, Roster, hashed
from digitpad.phones.trying import Relay
from digitpad.phones.voting import Ballots


class Room:
    """Its methods raise Refused for whatever a phone may not do."""

    def __init__(
        self, invitation: Invitation, instructions: Instructions, report: Callable[[Event], None]
    ) -> None:
        self._code, self._instructions, self._report = invitation.code, instructions, report
        self._code_check = CodeCheck(invitation.code)
        invitation_id = hashed(invitation.code)
        self._journal = Journal(invitation.journal, instructions.classes, invitation_id)
        self._roster = Roster(invitation, self._journal.earlier)
        self._collector = Collector(self._journal, invitation_id, instructions.classes, report)
        self._relay, self._ballots = Relay(report), Ballots()
        self._attendance = Attendance({}, 0)  # as last reported
        self._totals: set[Event] = set()
        self._has_ended = False

    def join(self, connection: Connection, text: str) -> Phone:
        hello = self._checked(text)
        if not isinstance(hello, Hello):
            raise Refused(refusals.UNREADABLE)
        name = checked_name(hello.name)
        phone = self._roster.admit(hello.phone, hello.proof, self._instructions)
        if not phone.rate.take():
            raise Refused(refusals.TOO_FAST)
        phone.refuse(refusals.REPLACED)  # its earlier connection, if it still has one
        phone.connection, phone.name, phone.prompt = connection, name, hello.prompt
        phone.send(
            type="welcome",
            code=self._code,
            writer=phone.tag,
            proof=self._roster.proof(phone.key, phone.tag),
            saved=self._collector.saved_by(phone),
        )
        self._send_state(phone)
        return phone

    def leave(self, phone: Phone, connection: Connection) -> None:
        if phone.connection is connection:
            phone.connection = None

    def receive(self, phone: Phone, text: str) -> None:
        if not phone.rate.take():
            raise Refused(refusals.TOO_FAST)
        match message := self._checked(text):
            case Ping():
                phone.send(type="pong")
            case _ if phone.tag in self._instructions.shut_out:
                raise Refused(refusals.SHUT_OUT)
            case Submit():
                self._collector.take(phone, message)
                phone.prompt = message.prompt
                self._choose_prompts(phone)
            case Try() if self._instructions.activity == "try":
                self._relay.ask(phone, message)
            case Try():
                raise Refused(refusals.NOT_ANSWERING)
            case Vote():
                self._ballots.cast(phone.tag, message, self._instructions.poll)
                phone.send(type="voted", poll=message.poll, choice=message.choice)
            case Rename():
                phone.name = checked_name(message.name)
            case _:
                raise Refused(refusals.UNREADABLE)

    def obey(self, command: Command) -> None:
        if isinstance(command, Answered):
            self._relay.answer(command)
        elif command != self._instructions:
            self._instructions = command
            self._collector.ask_for(command.classes)
            for phone in self._roster.connected():
                self._send_state(phone)

    def report_changes(self) -> None:
        """It is called a few times a second, however often phones join and vote."""
        if (attendance := self._roster.attendance()) != self._attendance:
            self._attendance = attendance
            self._report(attendance)
        totals = self._ballots.totals(self._instructions.shut_out)
        for votes in totals:
            if votes not in self._totals:
                self._report(votes)
        self._totals = set(totals)

    async def end(self) -> None:
        self._has_ended = True
        await self._collector.finish()
        self._journal.close()
        self.report_changes()
        for phone in self._roster.connected():
            phone.refuse(refusals.ENDED)

    def _checked(self, text: str) -> Message:
        if self._has_ended:
            raise Refused(refusals.ENDED)
        message = parse(text)
        self._code_check.check(message.code)
        return message

    def _choose_prompts(self, phone: Phone) -> None:
        names = self._instructions.classes.names
        choose_prompts(phone, names, self._collector.counts, self._roster.connected())

    def _send_state(self, phone: Phone) -> None:
        chosen = self._instructions
        if phone.tag in chosen.shut_out:
            phone.prompt = phone.next_prompt = None
            phone.send(type="state", activity="shut-out", message=refusals.SHUT_OUT.message)
            return
        if phone.prompt not in chosen.classes.names or not phone.next_prompt:
            self._choose_prompts(phone)
        poll = chosen.poll if chosen.activity == "question" else None
        phone.send(
            type="state",
            activity=chosen.activity,
            classes=chosen.classes.names,
            prompt=phone.prompt,
            next=phone.next_prompt,
            poll=poll and self._ballots.as_shown(poll, phone.tag),
        )
