"""Running a function in `algorithms/`, and recording what each of its lines computes."""

import copy
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

from digitpad.lessons.lesson import Slider
from digitpad.lessons.listing import Function, SourceLine, listing
from digitpad.lessons.scene import Code


@dataclass(frozen=True, eq=False)
class Executed:
    """A line that has just run."""

    function: Function
    line: SourceLine
    variables: dict[str, Any]  # as the line left them, with any result under "return"

    @property
    def name(self) -> str:
        """Such as "predict: scores" or "predict: return"."""
        return f"{self.function.__name__}: {self.line.role}"

    def marked_in(self, *functions: Function) -> Code:
        lines = [(function, line) for function in functions for line in listing(function)]
        return Code([line.text for _, line in lines], lines.index((self.function, self.line)))


def trace(function: Function, *arguments: Any, inside: Sequence[Function] = ()) -> list[Executed]:
    """The lines of a call, in the order in which they finish. Calls to `inside` are followed."""
    followed = {each.__code__: each for each in (function, *inside)}
    lines = {code: {line.number: line for line in listing(followed[code])} for code in followed}
    running: dict[FrameType, int] = {}
    executed: list[Executed] = []

    def follow(frame: FrameType, event: str, result: Any) -> Any:
        if frame.f_code not in followed:
            return None
        number = running.get(frame)
        # Python announces a line before it runs, so the one before it has now finished.
        if number and (event == "return" or number != frame.f_lineno):
            variables = {name: copy.copy(value) for name, value in frame.f_locals.items()}
            line = lines[frame.f_code][number]
            executed.append(Executed(followed[frame.f_code], line, variables | {"return": result}))
        running[frame] = frame.f_lineno
        return follow

    earlier = sys.gettrace()  # a debugger's, perhaps
    sys.settrace(follow)
    try:
        function(*arguments)
    finally:
        sys.settrace(earlier)
    return executed


def first_runs(executed: list[Executed], names: Collection[str]) -> dict[str, Executed]:
    """The first run of each of the named lines, in the order in which they ran."""
    found: dict[str, Executed] = {}
    for each in executed:
        if each.name in names:
            found.setdefault(each.name, each)
    return found


def line_slider(count: int) -> Slider:
    return Slider("Step {}", range(1, count + 1), 1, "Run the code line by line.")
