"""What every model has. What only some can show or do is in abilities.py."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from digitpad.data.examples import CLASSES, Examples, Floats, Integers, as_vectors
from digitpad.errors import InputError, excerpt
from digitpad.ink import PIXELS, Pixels
from digitpad.models.arrays import Arrays, are_finite
from digitpad.models.formulas import softmax
from digitpad.models.settings import Settings
from digitpad.models.steps import Step

S = TypeVar("S", bound=Settings)

DEFAULT_PRESET = "quick"
PRESET_HELP = {
    "lecture": "The textbook algorithm, on raw pixels.",
    "quick": "A good result in seconds, on raw pixels.",
    "best": "The settings that work best on real handwriting. Training can take minutes.",
}


@dataclass(frozen=True, eq=False)
class Pictures:
    """Square pictures, such as of what a model has learnt."""

    caption: str
    images: np.ndarray | Sequence[np.ndarray]  # a row each: signed weights, or uint8 digits
    names: list[str]  # a model's own are labels, or empty
    framed: dict[int, str] = field(default_factory=dict)  # places, and the colours of their frames
    columns: int | None = None  # None is whatever makes them largest


class Model(ABC, Generic[S]):
    """Settings and named arrays. A model never changes: learning makes new ones."""

    kind: ClassVar[str]  # its id, in commands and files
    title: ClassVar[str]
    summary: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    presets: ClassVar[dict[str, dict[str, Any]]]

    def __init_subclass__(cls) -> None:
        """A subclass is a kind of its own. Unless it says otherwise, it goes by its class name."""
        super().__init_subclass__()
        cls.kind = vars(cls).get("kind", cls.__name__.lower())
        cls.title = vars(cls).get("title", cls.__name__)

    def __init__(self, settings: S, arrays: Arrays) -> None:
        self.settings = settings
        self.arrays = arrays

    def __reduce__(self) -> tuple[type[Self], tuple[S, Arrays]]:
        # Caches, such as a search index, stay behind when a model goes to or from the worker.
        return type(self), (self.settings, self.arrays)

    @classmethod
    def preset(cls, name: str, changes: dict[str, Any] | None = None) -> Settings:
        if name not in cls.presets:
            raise InputError(
                f"The preset cannot be '{excerpt(name)}': use {', '.join(cls.presets)}."
            )
        return cls.settings_type.of(cls.presets[name] | (changes or {}))

    @classmethod
    def learner(cls, settings: S, examples: Examples, rng: np.random.Generator) -> "Learner | None":
        """A fresh learner, or None if it needs torch and so lives in training/<kind>.py."""
        return None

    @property
    def class_count(self) -> int:
        """Ten, unless the model has `AnyClassCount`."""
        return CLASSES

    def inputs(self, images: Pixels) -> Floats:
        """The x of the formulas: a row of 784 values from 0 to 1 for each image."""
        return as_vectors(self.settings.preprocess(images.reshape(-1, PIXELS)))

    @abstractmethod
    def scores(self, images: Pixels) -> Floats:
        """A row for each image, with a score for each class. The first largest is the answer."""

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(scores)

    @abstractmethod
    def check(self) -> None:
        """Raise ValueError, with the cause, unless the arrays suit the settings."""

    def _expect(self, **expected: tuple[type, tuple[int, ...]]) -> None:
        """Check that the arrays are just these, each of its type and shape."""
        found = {name: (array.dtype.type, array.shape) for name, array in self.arrays.items()}
        if found != expected:
            raise ValueError("its arrays do not fit its settings")
        if not are_finite(self.arrays):
            raise ValueError("some of its weights are not finite numbers")


class Teachable(Model[S]):
    """A model that can take one learning step of its own, in numpy."""

    step_size: ClassVar[float | None] = None  # a fair η for one step, if its rule has an η

    @classmethod
    @abstractmethod
    def untrained(cls, settings: S, rng: np.random.Generator, class_count: int = CLASSES) -> Arrays:
        """Only a model with `AnyClassCount` is given a `class_count`."""

    @abstractmethod
    def step(self, image: Pixels, label: int, eta: float) -> Step: ...

    def after(self, step: Step) -> Self:
        return type(self)(self.settings, step.arrays)

    def first_weights(self) -> Floats | None:
        """The weights that touch the pixels, a square picture a row, if there are any."""
        return None


AnyModel = Model[Any]


class Learner(ABC):
    """The changing state behind a model in training."""

    updates = 0  # how many times it has changed the model
    learning_rate = 0.0  # if its rule has one; the loop sets it

    @abstractmethod
    def learn(self, rows: Integers, images: Pixels) -> None:
        """Learn from these training examples. `images` are theirs, augmented and preprocessed."""

    @abstractmethod
    def model(self) -> AnyModel:
        """A copy of what has been learnt so far."""

    def resume(self, arrays: Arrays) -> None:
        """Begin from these weights. Only a model with epochs is asked to."""
        raise NotImplementedError

    @property
    def converged(self) -> bool:
        """Asked after each epoch: would more training change nothing?"""
        return False

    def gradient_sizes(self) -> list[float]:
        """‖∂L/∂W‖ of each layer in the last step, from the input's side."""
        return []
