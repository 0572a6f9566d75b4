"""Declaring a setting: its name, its help, and the values that it takes."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import Field

HOW_TO_WRITE = "write 1024 or 0.1, with no comma or space inside a number"


class Ambiguous(ValueError):
    """What was typed has two readings. The message says how to write it."""


@dataclass(frozen=True)
class Spec:
    """What a setting is called and which values it takes."""

    label: str
    help: str
    number: type[int] | type[float] | None = None
    low: float = 0
    high: float = 0
    words: tuple[str, ...] = ()  # values that are not numbers
    switch: bool = False
    most: int = 1  # over 1, the value is a list of up to so many
    exactly: bool = False  # the list needs all `most` items, which its settings class checks
    main: bool = False  # shown in the form without unfolding
    per_layer: bool = False  # the form shows it in a row for each layer
    by_hand: bool = False  # it records what was done to a run under way, so the form lacks it
    sweep: str = ""  # the values that a sweep offers, if it can be swept

    @property
    def allowed(self) -> str:
        options = ["true", "false"] if self.switch else list(self.words)
        if self.number:
            low, high = (f"{n:,}" if n == int(n) else f"{n:g}" for n in (self.low, self.high))
            kind = "a whole number" if self.number is int else "a number"
            options.insert(0, f"{kind} from {low} to {high}")
        one = " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
        if self.most == 1:
            return one
        count = self.most if self.exactly else f"up to {self.most}"
        several = f"{one}; {count} of them, separated by commas"
        return f"{several}; or none" if self.by_hand else several

    def parse(self, value: object) -> object:
        """The value meant by what was typed, saved or passed. Raises ValueError."""
        text = as_text(value).lower()
        if self.most == 1:
            return self._parse_one(text.strip())
        if self.by_hand and text.strip() == "none":
            return ()
        items = self.split(text)
        if not 1 <= len(items) <= self.most:
            raise ValueError(text)
        return tuple(self._parse_one(item) for item in items)

    def split(self, text: str) -> list[str]:
        """The items of a list. Raises Ambiguous if a separator may be part of a number."""
        words = [word.strip(",") for word in text.split()]
        # Nobody begins a number as in 1,024 or 0,05; and in "16, 1,500" the spaces separate.
        has_leading_zero = re.search(r"\d[,\s]+0\d", text)
        if has_leading_zero or (len(words) > 1 and any(map(self._may_be_one_number, words))):
            raise Ambiguous(HOW_TO_WRITE)
        return text.replace(",", " ").split()

    def _may_be_one_number(self, word: str) -> bool:
        """Whether its comma could mark thousands or decimals."""
        if self.number is float:
            return bool(re.fullmatch(r"\d+,\d+(e-?\d+)?", word))
        is_grouped = re.fullmatch(r"\d{1,3}(,\d{3})+", word)
        return bool(is_grouped) and int(word.replace(",", "")) <= self.high

    def accepts(self, value: object) -> bool:
        try:
            self.parse(value)
        except ValueError:
            return False
        return True

    def _parse_one(self, text: str) -> object:
        if self.switch and text in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            return text in ("true", "yes", "on", "1")
        if (word := text.replace("_", "-")) in self.words:
            return int(word) if word.isdigit() else word
        has_separator = re.fullmatch(r"\d[\d.]*[, ][\d, .]*\d", text)
        may_be_thousands = self.number is int and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text)
        if self.number and has_separator:
            raise Ambiguous(f"it takes one value; {HOW_TO_WRITE}")
        if may_be_thousands:
            raise Ambiguous("write a whole number with digits only, such as 1000")
        number = float(text)
        if not self.number or not self.low <= number <= self.high or self.number(number) != number:
            raise ValueError(text)
        return self.number(number)


def setting(default: Any, label: str, help: str, **values: Any) -> Any:
    field = Field(default)
    field.metadata.append(Spec(label, help, **values))
    return field


def as_text(value: object) -> str:
    """A value as it is typed."""
    if isinstance(value, tuple | list):
        return ",".join(as_text(item) for item in value) if value else "none"
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")
