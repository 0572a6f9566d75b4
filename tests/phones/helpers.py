"""The real server on loopback, and a phone that speaks its protocol with no browser."""

import asyncio
import json
import secrets
import socket
import threading
import time
from dataclasses import replace
from queue import SimpleQueue

import aiohttp

from digitpad.phones.codes import new_code, url_for
from digitpad.phones.messages import Failed, Instructions, Invitation, Listening
from digitpad.phones.process import ServerProcess
from digitpad.phones.server import SOCKET_PATH, serve

HOST = "127.0.0.1"
SEVEN = [[[170, 140], [350, 130], [520, 140], [420, 350], [310, 600]]]
PATIENCE = 20  # seconds


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.005)
    return result


class ServerThread:
    """As ServerProcess, but it starts at once, and a test can patch it."""

    def __init__(self, invitation, instructions):
        commands, self._events = SimpleQueue(), SimpleQueue()
        self.send = commands.put
        arguments = invitation, instructions, commands.get, self._events.put
        self._thread = threading.Thread(target=serve, args=arguments, daemon=True)
        self._thread.start()

    def take_events(self):
        return [self._events.get() for _ in range(self._events.qsize())]

    def stop(self):
        self.send(None)
        self._thread.join(PATIENCE)


class Teacher:
    """It stands for the window."""

    def __init__(self, journal, in_a_process=False, port=0, first_number=1, **chosen):
        self.invitation = Invitation(HOST, port, new_code(), journal, first_number)
        self.instructions = Instructions(**chosen)
        self.code = self.invitation.code
        self.start(in_a_process)

    def start(self, in_a_process=False):
        kind = ServerProcess if in_a_process else ServerThread
        self.server, self._events = kind(self.invitation, self.instructions), []
        self.first = self.wait_for(Listening | Failed)
        if isinstance(self.first, Listening):
            self.port = self.first.port
            self.invitation = replace(self.invitation, port=self.port)
            self.origin, self.url = (
                f"http://{HOST}:{self.port}",
                url_for(HOST, self.port, self.code),
            )

    def choose(self, **changes):
        self.instructions = replace(self.instructions, **changes)
        self.server.send(self.instructions)

    def events(self, kind):
        self._events += self.server.take_events()
        return [event for event in self._events if isinstance(event, kind)]

    def wait_for(self, kind, fits=lambda event: True):
        """The latest event of that kind, once it fits."""
        return wait_until(lambda: [each for each in self.events(kind)[-1:] if fits(each)])[0]

    def lines(self):
        return [json.loads(line) for line in self.invitation.journal.read_bytes().splitlines()]


class Phones:
    """Makes phones whose methods block, so that a test reads from top to bottom."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.session = self.run(self._new_session())

    async def _new_session(self):
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    def run(self, awaitable):
        async def waited():
            return await awaitable

        return asyncio.run_coroutine_threadsafe(waited(), self._loop).result(PATIENCE)

    def connect(self, origin, code, id=None):
        opened = self.run(self.session.ws_connect(origin + SOCKET_PATH, origin=origin))
        return Phone(self.run, opened, code, id or secrets.token_hex(16))

    def join(self, teacher, id=None, **hello):
        phone = self.connect(teacher.origin, teacher.code, id)
        phone.welcome = phone.hello(**hello)
        assert phone.welcome["type"] == "welcome", phone.welcome
        phone.state = phone.receive()
        return phone

    def close(self):
        self.run(self.session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Phone:
    def __init__(self, run, socket, code, id):
        self.run, self.socket, self.code, self.id = run, socket, code, id

    def send(self, type, **fields):
        self.send_text(json.dumps({"type": type, "code": self.code} | fields))

    def send_text(self, text):
        self.run(self.socket.send_str(text))

    def receive(self):
        """None if the connection has closed."""
        frame = self.run(self.socket.receive())
        return frame.json() if frame.type is aiohttp.WSMsgType.TEXT else None

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.receive()

    def hello(self, **fields):
        return self.ask("hello", phone=self.id, **fields)

    def draw(self, label="7", **fields):
        usual = {"id": secrets.token_hex(8), "label": label, "strokes": SEVEN}
        return self.ask("drawing", **usual | fields)
