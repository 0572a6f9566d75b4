"""Named values, for a program to read."""

from typing import Any


class Record(dict[str, Any]):
    """A dict whose keys can also be read as attributes."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no field '{name}'; the fields are {', '.join(self)}.")
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)
