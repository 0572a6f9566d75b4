"""What an exercise consists of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from digitpad.files import RESOURCES

Array = np.ndarray
Arguments = tuple[Any, ...]
Random = np.random.Generator
SEED = 0  # every submission gets the same inputs, so a grade can be repeated


class Mistake(NamedTuple):
    """A solution is taken to have it if it computes the same as `wrong`."""

    hint: str
    wrong: Callable[..., Any]


class Edge(NamedTuple):
    """Unusual inputs, and what to say if a solution is wrong only on them."""

    hint: str
    inputs: Sequence[Arguments]


@dataclass(frozen=True)
class Function:
    right: Callable[..., Any]
    parameters: str  # their names, with spaces between
    random_inputs: Callable[[Random], Iterator[Arguments]]
    mistakes: Sequence[Mistake] = ()
    edges: Sequence[Edge] = ()
    parts: Sequence[str] = field(default=("",))  # the names of its results, if it has several

    @property
    def name(self) -> str:
        return self.right.__name__

    @cached_property
    def usual_inputs(self) -> list[Arguments]:
        """The smallest first."""
        inputs = self.random_inputs(np.random.default_rng(SEED))
        return sorted(inputs, key=lambda arguments: sum(map(np.size, arguments)))


class Course(NamedTuple):
    """How a solution is trained on MNIST."""

    epochs: int
    points: int = 20  # of the curves
    sample: int = 1000  # of the validation digits, for each point


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    functions: Sequence[Function]  # one may call those before it
    course: Course | None = None

    @property
    def starter(self) -> bytes:
        return (RESOURCES / "exercises" / f"{self.name}.py").read_bytes()


def numbers(rng: Random, *shape: int, low: float = -1, high: float = 1) -> Array:
    """Multiples of ¼ in a small array, to be worked by hand; and finer ones in a large one."""
    step = 1 / 4 if np.prod(shape) <= 12 else 1 / 64
    return rng.integers(round(low / step), round(high / step) + 1, shape) * step


def floats(*rows: Any) -> Array:
    return np.array(rows, float)


def labels(*values: int) -> Array:
    return np.array(values, np.int64)


def only_for_ten(right: Callable[..., Any], weights_at: int = 0) -> Mistake:
    def wrong(*arguments: Any) -> Any:
        if len(arguments[weights_at]) != 10:
            raise ValueError("there are not ten classes")
        return right(*arguments)

    return Mistake(
        "Your function works only for ten classes. Take the number of classes from the shape of "
        "the weights.",
        wrong,
    )
