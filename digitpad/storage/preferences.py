"""What belongs to the user, and not to a project."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from digitpad.files import home, write_atomically

VERSION = 1
_NAME = "preferences.json"


def as_id(key: str) -> str:
    """The first release saved English labels, such as "High contrast", where ids now are."""
    return key.lower().replace(" ", "-")


class Preferences(BaseModel):
    model_config = ConfigDict(extra="allow")  # what a newer release wrote is kept

    version: int = VERSION
    recent: list[str] = []
    theme: str = ""  # its id; with none, the system's is followed
    zoom: float = Field(default=1, ge=0.5, le=4)
    geometry: str = ""  # the window's place, as Qt saves it, in hexadecimal

    @field_validator("theme")
    @classmethod
    def _theme_as_id(cls, theme: str) -> str:
        return as_id(theme)


def read() -> Preferences:
    try:
        return Preferences.model_validate_json((home() / _NAME).read_bytes())
    except (OSError, ValueError):
        return Preferences()


def change(**changes: Any) -> None:
    """They are read first, as another window may have changed others. A failure is ignored."""
    with suppress(OSError, ValueError):
        home().mkdir(parents=True, exist_ok=True)
        text = read().model_copy(update=changes).model_dump_json(indent=1)
        write_atomically(home() / _NAME, text.encode())
