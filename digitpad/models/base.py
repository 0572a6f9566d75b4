"""The interface of every model. Views ask a model what it can show, never which kind it is."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from digitpad.data.examples import Examples, Floats, Integers, as_vectors
from digitpad.errors import InputError, excerpt
from digitpad.ink import PIXELS, Pixels
from digitpad.metrics.counts import percent
from digitpad.metrics.results import Results
from digitpad.models.formulas import cross_entropy, softmax
from digitpad.models.insides import Inside
from digitpad.models.settings import Settings
from digitpad.models.steps import Arrays, Step

S = TypeVar("S", bound=Settings)

DEFAULT_PRESET = "quick"
PRESET_HELP = {
    "lecture": "The textbook algorithm, on raw pixels.",
    "quick": "A good result in seconds, on raw pixels.",
    "best": "Everything that helps on real handwriting. It can take minutes.",
}


@dataclass(frozen=True, eq=False)
class Pictures:
    """Square pictures, such as of what a model has learnt."""

    caption: str
    images: np.ndarray | Sequence[np.ndarray]  # a row each: signed weights, or uint8 digits
    names: list[str]  # a model's own are labels, or empty
    framed: dict[int, str] = field(default_factory=dict)  # places, and the colours of their frames
    columns: int | None = None  # None is whatever makes them largest


@dataclass(frozen=True, eq=False)
class Answer:
    digit: int
    scores: Floats
    probabilities: Floats
    support: str  # how strongly the model means it, in a few characters


class Model(ABC, Generic[S]):
    """Settings and named arrays. A model never changes: learning makes new ones."""

    kind: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    settings_type: ClassVar[type[Settings]]
    presets: ClassVar[dict[str, dict[str, Any]]]
    bars: ClassVar[str] = "probabilities"  # what its ten bars show
    shows_scores: ClassVar[bool] = False  # it has no probabilities of its own
    score_name: ClassVar[str] = "score"
    step_size: ClassVar[float | None] = None  # a fair η for one step, if its rule has an η
    # Settings that only change how it answers, with the values to offer.
    adjustable: ClassVar[dict[str, Sequence[object]]] = {}

    def __init__(self, settings: S, arrays: Arrays) -> None:
        self.settings = settings
        self.arrays = arrays

    def __reduce__(self) -> tuple[type[Self], tuple[S, Arrays]]:
        # Caches, such as a search index, stay behind when a model goes to or from the worker.
        return type(self), (self.settings, self.arrays)

    @classmethod
    def preset(cls, name: str, changes: dict[str, Any] | None = None) -> Settings:
        if name not in cls.presets:
            raise InputError(f"--preset cannot be '{excerpt(name)}': use {', '.join(cls.presets)}.")
        return cls.settings_type.of(cls.presets[name] | (changes or {}))

    @classmethod
    def learner(cls, settings: S, examples: Examples, rng: np.random.Generator) -> "Learner | None":
        """A fresh learner, or None if it needs torch and so lives in training/<kind>.py."""
        return None

    @abstractmethod
    def scores(self, images: Pixels) -> Floats:
        """Ten for each row of `images`. The largest wins; a tie goes to the smaller digit."""

    @abstractmethod
    def pictures(self) -> Pictures: ...

    @abstractmethod
    def check(self) -> None:
        """Raise ValueError, with the cause, unless the arrays suit the settings."""

    def input_of(self, image: Pixels) -> Floats:
        """The x that one image becomes."""
        return as_vectors(self.settings.preprocess(image.reshape(1, PIXELS)))[0]

    def inside(self, image: Pixels) -> Inside:
        """A model that can show more than its answer returns a subclass."""
        scores = self.scores(image.reshape(1, PIXELS))[0]
        return Inside(self.input_of(image), self.probabilities(scores), int(scores.argmax()))

    def leads(self, images: Pixels) -> Floats:
        """Like `scores`, and sure to move a little whenever the image does."""
        return self.leads_from(self.findings(images))

    def leads_from(self, findings: np.ndarray) -> Floats:
        return self.scores_from(findings)

    def adjusted(self, changes: dict[str, object]) -> Self:
        """With other `adjustable` settings. The arrays and any index are shared."""
        twin = object.__new__(type(self))
        twin.__dict__ |= self.__dict__
        twin.settings = self.settings.changed(**changes)
        return twin

    def findings(self, images: Pixels) -> np.ndarray:
        """The slow part of scoring. It serves every adjusted model with the same `findings_key`."""
        return self.scores(images)

    def scores_from(self, findings: np.ndarray) -> Floats:
        return findings

    def without_themselves(self, findings: np.ndarray, labels: Integers) -> np.ndarray | None:
        """The findings for training examples as if each had been left out, if that is known."""
        return None

    @property
    def findings_key(self) -> object:
        return self.settings

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(scores)

    def results(self, scores: Floats, labels: Integers) -> Results:
        # In float32, every probability over 0.99999994 would tie at 1.
        return Results(labels, scores.argmax(axis=1), self.probabilities(scores.astype(float)))

    @property
    def loss_name(self) -> str:
        return "cross-entropy"

    def loss(self, scores: Floats, labels: Integers) -> float:
        """The mean over the examples, without any penalty."""
        return cross_entropy(scores, labels)

    def calibrated(self, examples: Examples) -> Self:
        """The model with its probabilities fitted to `examples`, if they need fitting."""
        return self

    def prepare(self) -> None:
        """Do now any slow work that the first answer would otherwise wait for."""

    def rest(self) -> None:
        """Give back the memory that `prepare` took."""

    def support(self, scores: Floats) -> str:
        return percent(self.probabilities(scores).max())

    @property
    def chunk_size(self) -> int:
        """How many images it scores in a moment."""
        return 2500

    def scores_in_chunks(self, images: Pixels) -> Iterator[Floats]:
        for start in range(0, len(images), self.chunk_size):
            yield self.scores(images[start : start + self.chunk_size])

    def answer(self, image: Pixels) -> Answer | None:
        """None for a blank image."""
        return self.answer_from(self.scores(image.reshape(1, -1))[0]) if image.any() else None

    def answer_from(self, scores: Floats) -> Answer:
        return Answer(
            int(scores.argmax()), scores, self.probabilities(scores), self.support(scores)
        )

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    @property
    def weight_norm(self) -> float | None:
        """‖W‖ over all the layers, biases left out."""
        norms = [float(np.linalg.norm(a)) for name, a in self.arrays.items() if name[0] == "W"]
        return math.hypot(*norms) if norms else None

    def hidden_outputs(self, images: Pixels) -> list[Floats]:
        """For each hidden layer, if there are any: (images, …, units)."""
        return []

    @property
    def is_finite(self) -> bool:
        return all(np.isfinite(a).all() for a in self.arrays.values() if a.dtype.kind == "f")

    def _expect_layers(self, shapes: Sequence[tuple[int, ...]]) -> None:
        expected: dict[str, tuple[type, tuple[int, ...]]] = {}
        for layer, shape in enumerate(shapes, start=1):
            expected |= {f"W{layer}": (np.float32, shape), f"b{layer}": (np.float32, shape[:1])}
        self._expect(**expected)

    def _expect(self, **expected: tuple[type, tuple[int, ...]]) -> None:
        """Check that the arrays are just these, each of its type and shape."""
        found = {name: (array.dtype.type, array.shape) for name, array in self.arrays.items()}
        if found != expected:
            raise ValueError("its arrays do not fit its settings")
        if not self.is_finite:
            raise ValueError("some of its weights are not numbers")


class Teachable(Model[S]):
    """A model that can take one learning step of its own, in numpy."""

    @classmethod
    @abstractmethod
    def untrained(cls, settings: S, rng: np.random.Generator) -> Arrays: ...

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
