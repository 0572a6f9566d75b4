"""k-nearest neighbours: store the examples, and let the closest ones vote."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self

import numpy as np

from digitpad.data.examples import CLASSES, Examples, Floats, Integers
from digitpad.ink import Pixels
from digitpad.metrics.counts import percent
from digitpad.models.abilities import (
    Adjustable,
    AnyClassCount,
    Chunked,
    Display,
    FitsSmallSets,
    Indexed,
    OwnDisplay,
    OwnLoss,
    SmallSetPlan,
)
from digitpad.models.arrays import Arrays
from digitpad.models.base import Learner, Pictures, Teachable
from digitpad.models.formulas import softmax, squared_error
from digitpad.models.insides import Neighbours
from digitpad.models.settings import Settings
from digitpad.models.specs import setting
from digitpad.models.steps import Step, Storing
from digitpad.models.stored_examples import StoredExamples, as_arrays, class_count_array

EXAMPLES_SHOWN = 14
NEIGHBOURS_KEPT = 50  # so that k can change with no new search
_NEIGHBOUR = np.dtype([("label", np.uint8), ("d", float)])


class KnnSettings(Settings):
    k: int = setting(
        3,
        "Neighbours k",
        "The number of nearest training examples that vote.",
        number=int,
        low=1,
        high=1000,
        main=True,
        sweep="1 2 3 5 7 10 15 25 50",
    )
    p: Literal[1, 2, 3, "inf"] = setting(
        2,
        "Norm p",
        "Distance is the Lp norm of the difference between two images.",
        words=("1", "2", "3", "inf"),
        main=True,
    )
    weights: Literal["uniform", "inverse", "softmax"] = setting(
        "uniform",
        "Vote weights",
        "Each neighbour's vote is weighted equally, by 1/d, or by the softmax of −d, where d is "
        "its distance.",
        words=("uniform", "inverse", "softmax"),
        main=True,
    )

    def for_learning(self, images: Pixels, rng: np.random.Generator) -> Pixels:
        return images  # they are stored as they are, and preprocessed for the index

    def remark(self) -> str:
        return (
            "k-NN only stores examples. On the training curve, each is its own nearest neighbour."
        )


def vote_weights(d: Floats, weights: str) -> Floats:
    """The weight of each neighbour, from its distance. Both arrays are (queries, k)."""
    if weights == "inverse":
        exact = d == 0  # such neighbours take all the weight
        return np.where(exact.any(axis=1, keepdims=True), exact, 1 / np.where(exact, 1, d))
    return softmax(-d) if weights == "softmax" else np.ones_like(d)


def vote(labels: Integers, d: Floats, weights: str, class_count: int) -> Floats:
    """The weighted mean of the neighbours' one-hot labels."""
    w = vote_weights(d, weights)
    totals = np.zeros((len(d), class_count))
    cells = np.arange(len(d))[:, None] * class_count + labels
    np.add.at(totals.ravel(), cells.ravel(), w.ravel())
    return totals / w.sum(axis=1, keepdims=True)


class Knn(
    Teachable[KnnSettings],
    AnyClassCount,
    Adjustable,
    FitsSmallSets,
    Indexed,
    Chunked,
    OwnLoss,
    OwnDisplay,
):
    kind = "knn"
    title = "k-NN"
    summary = "Lets the nearest training examples vote."
    settings_type = KnnSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {"k": 1},
        "quick": {"k": 3},
        "best": {
            "k": 4,
            "weights": "softmax",
            "deskew": True,
            "even_width": True,
            "blur": True,
            "styles": True,
        },
    }
    small_set_plan = SmallSetPlan({"k": 1}, {"blur": True})
    display = Display(bars="shares of the vote", score_name="vote share")

    adjustable: ClassVar[dict[str, Sequence[object]]] = {
        "k": range(1, NEIGHBOURS_KEPT + 1),
        "p": KnnSettings.specs()["p"].words,
        "weights": KnnSettings.specs()["weights"].words,
    }

    def __init__(self, settings: KnnSettings, arrays: Arrays) -> None:
        super().__init__(settings, arrays)
        self._stored = StoredExamples(arrays, settings)

    @classmethod
    def learner(
        cls, settings: KnnSettings, examples: Examples, rng: np.random.Generator
    ) -> "KnnLearner":
        return KnnLearner(settings, examples)

    @property
    def class_count(self) -> int:
        return self._stored.class_count

    def adjusted(self, changes: dict[str, object]) -> Self:
        twin = type(self)(self.settings.changed(**changes), self.arrays)
        twin._stored = self._stored  # with its index
        return twin

    def stored_examples(self) -> Examples:
        return self._stored.examples(np.arange(len(self._stored)))

    def prepare(self) -> None:
        self._stored.prepare(float(self.settings.p))

    def prepare_for_batches(self) -> None:
        self._stored.index()

    def release(self) -> None:
        self._stored.drop_index()

    @property
    def _k(self) -> int:
        return min(self.settings.k, len(self._stored))

    def _search(self, images: Pixels, count: int) -> tuple[Integers, Floats]:
        queries = self.settings.preprocess(images)
        rows, distances = self._stored.search(queries, count, float(self.settings.p))
        return rows, distances / 255

    def _nearest(self, images: Pixels, count: int) -> np.ndarray:
        if not len(self._stored):  # before its first example
            return np.zeros((len(images), 0), _NEIGHBOUR)
        rows, d = self._search(images, count)
        return np.rec.fromarrays([self._stored.labels[rows], d], _NEIGHBOUR)

    def scores(self, images: Pixels) -> Floats:
        return self.scores_from(self._nearest(images, self._k))

    def findings(self, images: Pixels) -> np.ndarray:
        return self._nearest(images, max(self._k, NEIGHBOURS_KEPT) + 1)  # one may be itself

    def without_themselves(self, findings: np.ndarray, labels: Integers) -> np.ndarray:
        itself = ((findings["d"] == 0) & (findings["label"] == labels[:, None])).argmax(axis=1)
        others = np.arange(findings.shape[1]) != itself[:, None]
        return findings[others].reshape(len(findings), -1)

    def scores_from(self, findings: np.ndarray) -> Floats:
        if not (voters := findings[:, : self._k]).size:
            return np.full((len(findings), self.class_count), 1 / self.class_count)
        return vote(voters["label"], voters["d"], self.settings.weights, self.class_count)

    @property
    def findings_key(self) -> object:
        return self.settings.p, max(self._k, NEIGHBOURS_KEPT)

    def leads_from(self, findings: np.ndarray) -> Floats:
        """Votes change only in jumps, so the nearness of each class's best example is added."""
        labels = findings["label"][:, :, None]
        d = findings["d"][:, :, None]
        nearest = np.where(labels == np.arange(self.class_count), d, d[:, -1:]).min(axis=1)
        return self.scores_from(findings) - nearest / 10

    def inside(self, image: Pixels) -> Neighbours:
        x = self.inputs(image)[0]
        rows, d = self._search(image.reshape(1, -1), self._k)
        voters = self._stored.examples(rows[0])
        flat_map, map_labels = self._stored.sample
        compared = self.inputs(voters.images)
        shares = vote(voters.labels[None], d, self.settings.weights, self.class_count)[0]
        return Neighbours(
            x,
            shares,
            int(shares.argmax()),
            images=voters.images,
            compared=compared,
            labels=voters.labels,
            distances=d[0],
            weights=vote_weights(d, self.settings.weights)[0],
            weighting=self.settings.weights,
            places=flat_map.place(compared),
            own_place=flat_map.place(x),
            map_places=flat_map.places,
            map_labels=map_labels,
        )

    @classmethod
    def untrained(
        cls, settings: KnnSettings, rng: np.random.Generator, class_count: int = CLASSES
    ) -> Arrays:
        return class_count_array(class_count)

    def step(self, image: Pixels, label: int, eta: float) -> Storing:
        return Storing(self._stored.plus(image, label), len(self._stored) + 1)

    def after(self, step: Step) -> Self:
        taught = super().after(step)
        taught._stored.follow(self._stored)
        return taught

    def probabilities(self, scores: Floats) -> Floats:
        return scores

    @property
    def loss_name(self) -> str:
        return "squared error"  # cross-entropy is infinite once a true class gets no vote

    def loss(self, scores: Floats, labels: Integers) -> float:
        return squared_error(scores, labels)

    def support(self, scores: Floats) -> str:
        if self.settings.weights == "uniform":
            return f"{round(scores.max() * self._k)} of {self._k}"
        return percent(scores.max())

    @property
    def chunk_size(self) -> int:
        return {1: 120, 2: 250, 3: 60, "inf": 20}[self.settings.p]

    def pictures(self) -> Pictures:
        shown = self._stored.examples(np.arange(min(EXAMPLES_SHOWN, len(self._stored))))
        caption = f"{len(shown)} of the {len(self._stored):,} stored examples"
        return Pictures(caption, shown.images, [""] * len(shown))

    def check(self) -> None:
        self._expect(**self._stored.expected_arrays())
        self._stored.check()


class KnnLearner(Learner):
    def __init__(self, settings: KnnSettings, examples: Examples) -> None:
        self.settings = settings
        self.examples = examples
        self.stored = np.zeros(len(examples), bool)

    def learn(self, rows: Integers, images: Pixels) -> None:
        self.stored[rows] = True
        self.updates += len(rows)

    def model(self) -> Knn:
        return Knn(self.settings, as_arrays(self.examples, self.stored))
