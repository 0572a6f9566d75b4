"""One phone's WebSocket, from its first message to its last."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from digitpad.phones import limits, refusals
from digitpad.phones.protocol import id_in
from digitpad.phones.refusals import Refused
from digitpad.phones.room import Room
from digitpad.phones.roster import Phone, refuse

# Up to this size a message is read, so that its refusal can say which one was too large.
_MOST_BYTES_READ = 4 * limits.MESSAGE_BYTES
_SECONDS_TO_CLOSE = 2


class PhoneSocket:
    """What is sent waits in a queue, so a phone that does not read holds up no other."""

    def __init__(self, request: web.BaseRequest, room: Room, on_join: Callable[[], None]) -> None:
        self._request, self._room, self._on_join = request, room, on_join
        self.response = web.WebSocketResponse(
            compress=False, max_msg_size=_MOST_BYTES_READ, timeout=_SECONDS_TO_CLOSE
        )
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()
        self._phone: Phone | None = None
        self._is_closing = False

    def send(self, **message: object) -> None:
        if self._unsent.qsize() >= limits.UNREAD_MESSAGES:
            self._abort()
        elif not self._is_closing:
            self._unsent.put_nowait(json.dumps(message, separators=(",", ":")))

    def close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self._unsent.put_nowait(None)
            asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self._abort)

    def _abort(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    async def run(self) -> None:
        await self.response.prepare(self._request)
        writing = asyncio.create_task(self._write())
        try:
            with suppress(TimeoutError, ConnectionError):
                await self._read()
        finally:
            if self._phone:
                self._room.leave(self._phone, self)
            self.close()
            await writing

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (text := await self._unsent.get()) is not None:
                await self.response.send_str(text)
            await self.response.close()

    async def _read(self) -> None:
        while not self._is_closing:
            async with asyncio.timeout(limits.SILENT_SECONDS):
                frame = await self.response.receive()
            if self._is_closing or frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            text = frame.data if frame.type is WSMsgType.TEXT else ""
            pause = 0.0  # even this lets the other phones take their turns
            try:
                self._take(text)
            except Refused as refused:
                refusal = refused.refusal
                if self._phone is None:  # each connection gets one try at joining
                    refusal = refusal._replace(disconnects=True)
                refuse(self, refusal, id_in(text))
                if refusal is refusals.TOO_FAST:
                    pause = 0.5 / limits.MESSAGES_PER_SECOND
            await asyncio.sleep(pause)

    def _take(self, text: str) -> None:
        if self._phone:
            self._room.receive(self._phone, text)
        else:
            self._phone = self._room.join(self, text)
            self._on_join()
