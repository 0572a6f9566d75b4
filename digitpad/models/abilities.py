"""What a model can opt into. Views ask whether a model has an ability, never which kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, runtime_checkable

import numpy as np

from digitpad.data.collection import Collection
from digitpad.data.examples import Examples, Floats, Integers
from digitpad.ink import Pixels
from digitpad.models.base import Pictures
from digitpad.models.insides import Inside


@runtime_checkable
class Pictured(Protocol):
    """A model has this ability just by defining the method."""

    def pictures(self) -> Pictures:
        """What it has learnt, for the Train tab."""


@runtime_checkable
class Inspectable(Protocol):
    """A model has this ability just by defining the method."""

    def inside(self, image: Pixels) -> Inside:
        """How it reads one image. The type of the result chooses the view in Explain."""


class AnyClassCount(ABC):
    """It learns as many classes as its examples have. Other models learn exactly ten."""

    @property
    @abstractmethod
    def class_count(self) -> int: ...


class SmallSetPlan(NamedTuple):
    changes: dict[str, Any]  # to `quick` and `best`
    for_few_drawings: dict[str, Any]  # further changes, for a tiny set that is drawn
    examples_seen: int = 0  # in all the epochs of `quick`, with few classes; 0 if it has no epochs
    most_epochs: int = 1000  # of `quick`; with very few examples, each is a step of its own


class FitsSmallSets(ABC):
    """See small_sets.py. Other models learn from a small set as they do from a large one."""

    small_set_plan: ClassVar[SmallSetPlan]


class Layered(ABC):
    @abstractmethod
    def hidden_outputs(self, images: Pixels) -> list[Floats]:
        """For each hidden layer: (images, …, units)."""


class OwnLoss(ABC):
    """Other models are measured by cross-entropy."""

    @property
    @abstractmethod
    def loss_name(self) -> str: ...

    @abstractmethod
    def loss(self, scores: Floats, labels: Integers) -> float:
        """The mean over the examples, without any penalty."""


class Display(NamedTuple):
    bars: str = "probabilities"  # the caption of its bars
    score_name: str = "score"
    shows_scores: bool = False  # it has no probabilities of its own


class OwnDisplay(ABC):
    """Other models are shown by their probabilities."""

    display: ClassVar[Display]

    @abstractmethod
    def support(self, scores: Floats) -> str:
        """How strongly it means its answer, in a few characters."""


class Calibrated(ABC):
    @abstractmethod
    def calibrated(self, examples: Examples) -> Self:
        """The same model, with its probabilities fitted to `examples`."""


class Chunked(ABC):
    """It is slow, or needs much memory, so it is given fewer images at a time."""

    @property
    @abstractmethod
    def chunk_size(self) -> int:
        """How many images it scores in a moment."""


class External(ABC):
    """Its answers come from a student's process, or from a file. It never goes to the worker.

    Asking it can take long, and can raise InputError.
    """

    recipe: ClassVar[str]  # digitpad cannot know how it was trained

    @abstractmethod
    def shown_scores(self, scores: Floats) -> Floats:
        """Its own numbers. The largest of them need not be its answer."""

    @abstractmethod
    def scores_at(self, collection: Collection, rows: Integers) -> Floats: ...


class Indexed(ABC):
    @abstractmethod
    def prepare(self) -> None:
        """Do now the slow work that the first answer would otherwise wait for."""

    def prepare_for_batches(self) -> None:
        """Likewise, for a steady stream of images."""
        self.prepare()

    @abstractmethod
    def release(self) -> None:
        """Give back the memory that `prepare` took."""


class Adjustable(ABC):
    """Some settings change its answers without training.

    Scoring then has two parts: slow findings, such as the nearest neighbours, and quick scores.
    """

    adjustable: ClassVar[dict[str, Sequence[object]]]  # each setting, with the values to offer

    @abstractmethod
    def adjusted(self, changes: dict[str, object]) -> Self: ...

    @abstractmethod
    def findings(self, images: Pixels) -> np.ndarray: ...

    @property
    @abstractmethod
    def findings_key(self) -> object:
        """Adjusted models with the same key can share their findings."""

    @abstractmethod
    def scores_from(self, findings: np.ndarray) -> Floats: ...

    @abstractmethod
    def leads_from(self, findings: np.ndarray) -> Floats:
        """Like the scores, and sure to change a little whenever the image does."""

    @abstractmethod
    def without_themselves(self, findings: np.ndarray, labels: Integers) -> np.ndarray:
        """The findings for training examples, as if each had been left out."""
