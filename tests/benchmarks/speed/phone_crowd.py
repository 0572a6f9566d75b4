"""A crowd of phones, each sending a drawing every 2 s. It prints one line of JSON.

    python -m tests.benchmarks.speed.phone_crowd URL PHONES SECONDS collect|try

`answered` counts acknowledgements in Collect, and the models' answers in Try it. The percentiles
are the seconds to the answer, over the drawings that got one.
"""

import asyncio
import json
import secrets
import sys
import time
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import aiohttp
import numpy as np

from digitpad.data.templates import TEMPLATES
from digitpad.ink.drawing import joined
from digitpad.phones.server import SOCKET_PATH

PERIOD = 2  # seconds
PATIENCE = 10  # seconds, for the last answers


def written(digit, rng):
    """About as many points as a finger gives in a second."""
    template = rng.choice(list(TEMPLATES[digit].values()))
    size, slant = rng.uniform(3, 4.5), rng.normal(0, 0.12)
    strokes = []
    for curve in template.split("|"):
        points = np.array([pair.split(",") for pair in curve.split()], float)
        points = joined(points + rng.normal(0, 2, points.shape), 8 * len(points))
        points = points @ [[size, 0], [-slant * size, size]] + (200, 120)
        strokes.append(points.clip(0, 700).round().astype(int).tolist())
    return strokes


class Crowd:
    def __init__(self, url, activity):
        parts = urlsplit(url)
        self.origin, self.code = f"http://{parts.netloc}", parse_qs(parts.query)["code"][0]
        self.activity, self.rng = activity, np.random.default_rng(0)
        self.sent, self.seconds, self.refusals = 0, [], []

    async def run(self, count, seconds):
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            phones = [Phone(self) for _ in range(count)]
            await asyncio.gather(*(phone.join(session) for phone in phones))
            start = time.perf_counter()
            await asyncio.gather(*(phone.run(start, start + seconds) for phone in phones))
        shares = np.percentile(self.seconds, (50, 95, 99)).tolist() if self.seconds else [None] * 3
        return {
            "sent": self.sent,
            "answered": len(self.seconds),
            **dict(zip(("p50", "p95", "p99"), shares, strict=True)),
            "refusals": {reason: self.refusals.count(reason) for reason in set(self.refusals)},
        }


class Phone:
    def __init__(self, crowd):
        self.crowd, self.sent_at = crowd, {}

    async def join(self, session):
        origin = self.crowd.origin
        async with session.get(origin) as page:
            await page.read()
        self.socket = await session.ws_connect(origin + SOCKET_PATH, origin=origin)
        await self.send(type="hello", phone=secrets.token_hex(16))
        welcome = await self.socket.receive_json()
        if welcome["type"] != "welcome":
            sys.exit(welcome["message"])
        state = await self.socket.receive_json()
        self.prompt, self.next = state["prompt"], state["next"]

    async def send(self, **message):
        await self.socket.send_json(message | {"code": self.crowd.code})

    async def run(self, start, end):
        listening = asyncio.create_task(self.listen())
        with suppress(ConnectionError):
            for due in np.arange(start + self.crowd.rng.uniform(0, PERIOD), end, PERIOD):
                await asyncio.sleep(due - time.perf_counter())
                await self.draw()
        while self.sent_at and not listening.done() and time.perf_counter() < end + PATIENCE:
            await asyncio.sleep(0.05)
        await self.socket.close()
        await listening

    async def draw(self):
        crowd, id = self.crowd, secrets.token_hex(16)
        label, self.prompt = self.prompt, self.next
        digit = int(label) % 10 if label.isdecimal() else crowd.rng.integers(10)
        strokes = written(digit, crowd.rng)
        crowd.sent += 1
        self.sent_at[id] = time.perf_counter()
        if crowd.activity == "try":
            await self.send(type="try", id=id, strokes=strokes)
        else:
            await self.send(type="drawing", id=id, strokes=strokes, label=label, prompt=self.prompt)

    async def listen(self):
        async for frame in self.socket:
            message = frame.json() if frame.type is aiohttp.WSMsgType.TEXT else {}
            self.next = message.get("next") or self.next
            sent_at = self.sent_at.pop(message.get("id"), None)
            if message.get("type") == "refused":
                self.crowd.refusals.append(message["reason"])
            elif sent_at is not None:
                self.crowd.seconds.append(time.perf_counter() - sent_at)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [url, count, seconds, "collect" | "try" as activity]:
            print(json.dumps(asyncio.run(Crowd(url, activity).run(int(count), float(seconds)))))
        case _:
            sys.exit(__doc__)
