"""A student with a phone: real Chromium, at a phone's size, with real touch events."""

import runpy
import sys
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.helpers import SEVEN
from tests.phones.helpers import PATIENCE

UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 750, "height": 342}
# Loopback is a secure context and a classroom's network is not, so take away what it would lack.
INSECURE = """
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;
delete PointerEvent.prototype.getCoalescedEvents;
for (const name of ["serviceWorker", "wakeLock", "storage", "locks", "clipboard"])
  delete Navigator.prototype[name];
"""
KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};
"""


def launch(playwright):
    arguments = ["--disable-background-networking", "--no-proxy-server"]
    if sys.platform == "linux":
        setup = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "system_libraries.py"))
        program = setup["browser"]()
        assert program, "These tests need Chromium, which packaging/check.py installs."
        return playwright.chromium.launch(executable_path=program, args=arguments)
    try:
        return playwright.chromium.launch(channel="chrome", args=arguments)
    except Error:
        return playwright.chromium.launch(channel="msedge", args=arguments)


def phone_context(browser, **options):
    context = browser.new_context(viewport=UPRIGHT, has_touch=True, is_mobile=True, **options)
    context.add_init_script(INSECURE + KEEP_SOCKETS)
    return context


class Student:
    def __init__(self, context, url):
        self.page, self.faults = context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_violation)
        self._touch = context.new_cdp_session(self.page)
        self.page.goto(url)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def sees(self, selector, text):
        shown = self.page.locator(selector).filter(visible=True)
        expect(shown).to_contain_text(text, timeout=PATIENCE * 1000)

    def text(self, selector):
        return self.page.text_content(selector)

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def _finger(self, type, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": touches})

    def draw(self, points=SEVEN):
        pad = self.box("#pad")
        for place, (x, y) in enumerate(points):
            at = pad["x"] + x * pad["width"], pad["y"] + y * pad["height"]
            self._finger("touchMove" if place else "touchStart", at)
        self._finger("touchEnd")

    def tap(self, selector, times=1):
        box = self.box(selector)
        for _ in range(times):
            self._finger("touchStart", (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
            self._finger("touchEnd")

    def prompt(self):
        return self.text("#prompt:not(:empty)")

    def send_one(self):
        """Returns the class that was asked for."""
        prompt = self.prompt()
        self.draw(SEVEN[::2])
        self.tap("#send")
        return prompt

    def has_ink(self):
        return self.page.evaluate("""async () => {
            await new Promise(requestAnimationFrame);
            const { width, height } = pad;
            return pad.getContext("2d").getImageData(0, 0, width, height).data.some(Boolean);
        }""")
