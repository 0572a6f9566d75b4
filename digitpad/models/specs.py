"""Declaring a setting: its name, its help, and the values that it takes."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field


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
        several = f"{one}; up to {self.most} of them, with commas between"
        return f"{several}; or none" if self.by_hand else several

    def parse(self, value: object) -> object:
        """The value meant by what was typed, saved or passed. Raises ValueError."""
        text = as_text(value).lower()
        if self.most == 1:
            return self._parse_one(text.strip())
        if self.by_hand and text.strip() == "none":
            return ()
        items = text.replace(",", " ").split()
        if not 1 <= len(items) <= self.most:
            raise ValueError(text)
        return tuple(self._parse_one(item) for item in items)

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
