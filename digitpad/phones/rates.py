"""Limits on how often something may happen: messages from a phone, and guesses at the code."""

import hmac
import time

from digitpad.phones import limits, refusals
from digitpad.phones.codes import SHORT_LENGTH, short_code


class Rate:
    """A token bucket."""

    def __init__(self, per_second: float, at_once: int) -> None:
        self._per_second, self._most = per_second, at_once
        self._left, self._updated = float(at_once), time.monotonic()

    def has_room(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._updated) * self._per_second)
        self._updated = now
        return self._left >= 1

    def take(self) -> bool:
        """Count one more, unless that would be over the limit."""
        if not self.has_room():
            return False
        self._left -= 1
        return True


class CodeCheck:
    """A class may share one address, so wrong guesses are counted for everyone together."""

    def __init__(self, code: str) -> None:
        self._whole, self._short = code.encode(), short_code(code).upper().encode()
        self._wrong = Rate(limits.WRONG_CODES_PER_SECOND, limits.WRONG_CODES_AT_ONCE)

    def check(self, code: str) -> None:
        if hmac.compare_digest(code.encode(), self._whole):
            return
        if len(code) == SHORT_LENGTH:
            # Even the right short code must wait, or a refusal would still tell a guess apart.
            if not self._wrong.has_room():
                raise refusals.Refused(refusals.TOO_MANY_GUESSES)
            if hmac.compare_digest(code.upper().encode(), self._short):
                return
        self._wrong.take()
        raise refusals.Refused(refusals.WRONG_CODE)
