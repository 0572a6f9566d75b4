"""The window's handle on the phones' server. A server that dies is started again."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from digitpad.phones.messages import Answered, Event, Failed, Instructions, Invitation, Listening

if TYPE_CHECKING:
    from digitpad.phones.process import ServerProcess

MOST_RESTARTS, RESTART_SECONDS = 3, 30  # so many in so long mean that it cannot run
GAVE_UP = "The phones' server keeps ending unexpectedly, so the invitation has been stopped."


class Server:
    def __init__(self, invitation: Invitation, instructions: Instructions) -> None:
        self.invitation, self._instructions = invitation, instructions
        self.is_listening = False
        self._restarts: list[float] = []
        self.process = self._start()

    def _start(self) -> "ServerProcess":
        from digitpad.phones.process import ServerProcess  # most launches invite nobody

        return ServerProcess(self.invitation, self._instructions)

    def instruct(self, instructions: Instructions) -> None:
        if instructions != self._instructions:
            self._instructions = instructions
            self.process.send(instructions)

    def answer(self, answered: Answered) -> None:
        self.process.send(answered)

    def events(self) -> Iterator[Event]:
        has_ended = self.process.has_ended  # read first, so that its last events are not missed
        for event in self.process.take_events():
            if isinstance(event, Listening):  # the phones know this port, so it must be kept
                self.invitation, self.is_listening = replace(self.invitation, port=event.port), True
            yield event
            if isinstance(event, Failed) and event.has_ended:
                return
        if has_ended:
            now = time.monotonic()
            self._restarts = [now, *(at for at in self._restarts if at > now - RESTART_SECONDS)]
            if len(self._restarts) > MOST_RESTARTS:
                yield Failed(GAVE_UP, has_ended=True)
            else:
                self.process.stop()
                self.process, self.is_listening = self._start(), False

    def stop(self) -> None:
        self.process.stop()
