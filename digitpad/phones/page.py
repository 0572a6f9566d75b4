"""The phone's page as one document, and the headers that keep it from loading anything else."""

import base64
import hashlib
import json
from string import Template

from digitpad.files import RESOURCES
from digitpad.phones import limits, refusals
from digitpad.phones.codes import SHORT_LENGTH

FOLDER = RESOURCES / "phone"
_SCRIPTS = ("storage.js", "pad.js", "connection.js", "views.js", "main.js")
_SETTINGS = {
    "grid": limits.GRID,
    "points": limits.POINTS,
    "strokes": limits.STROKES,
    "messageBytes": limits.MESSAGE_BYTES,
    "nameLength": limits.NAME_LENGTH,
    "drawings": limits.DRAWINGS_PER_PHONE,
    "codeLength": SHORT_LENGTH,
    "tooLarge": refusals.TOO_LARGE.message,
    "tooManyStrokes": refusals.TOO_MANY_STROKES.message,
    "tooManyDrawings": refusals.PHONE_HAS_SENT_ALL.message,
}
HEADERS = {  # of every response
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "digitpad",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def _read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


class Page:
    def __init__(self) -> None:
        style = _read("page.css")
        parts = ['"use strict";', f"const LIMITS = {json.dumps(_SETTINGS)};", *map(_read, _SCRIPTS)]
        script = "\n".join(["(function () {", *parts, "})();"])
        self.body = Template(_read("page.html")).substitute(style=style, script=script).encode()
        self._policy = (
            f"default-src 'none'; script-src {_hash_source(script)}; "
            f"style-src {_hash_source(style)}; img-src data:; base-uri 'none'; "
            "form-action 'none'; frame-ancestors 'none'"
        )

    def headers(self, host: str) -> dict[str, str]:
        """Older Safari does not count a WebSocket as 'self', so its origin is spelt out."""
        return HEADERS | {"Content-Security-Policy": f"{self._policy}; connect-src ws://{host}"}
