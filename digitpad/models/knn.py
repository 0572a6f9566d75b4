"""k-nearest neighbours: store the examples, and let the closest ones vote."""

from typing import Any, ClassVar, Literal

import numpy as np

from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Examples, Floats, Integers, concatenate, one_hot
from digitpad.ink import PIXELS, Pixels
from digitpad.models.base import Arrays, Model, Pictures
from digitpad.models.formulas import softmax, squared_error
from digitpad.models.search import Index
from digitpad.models.settings import Settings, setting

EXAMPLES_SHOWN = 14


class KnnSettings(Settings):
    k: int = setting(
        3, "Neighbours k", "How many of the nearest examples vote.",
        number=int, low=1, high=1000, main=True,
    )  # fmt: skip
    p: Literal[1, 2, 3, "inf"] = setting(
        2, "Norm p", "Distance is the Lp norm of the difference between two images.",
        words=("1", "2", "3", "inf"), main=True,
    )  # fmt: skip
    weights: Literal["uniform", "inverse", "softmax"] = setting(
        "uniform", "Vote weights", "Votes count equally, as 1/d, or as the softmax of -d.",
        words=("uniform", "inverse", "softmax"), main=True,
    )  # fmt: skip

    def for_learning(self, images: Pixels, rng: np.random.Generator) -> Pixels:
        return images  # they are stored as they are, and preprocessed for the index

    def remark(self) -> str:
        return (
            "k-NN only stores examples. On the training curve, each is its own nearest neighbour."
        )


def vote(labels: Integers, d: Floats, weights: str) -> Floats:
    """The weighted mean of the neighbours' one-hot labels. Both arrays are (queries, k)."""
    if weights == "inverse":
        exact = d == 0  # such neighbours take all the weight
        w = np.where(exact.any(axis=1, keepdims=True), exact, 1 / np.where(exact, 1, d))
    else:
        w = softmax(-d) if weights == "softmax" else np.ones_like(d)
    return (w[:, :, None] * one_hot(labels)).sum(axis=1) / w.sum(axis=1, keepdims=True)


class Knn(Model[KnnSettings]):
    kind = "knn"
    title = "k-NN"
    summary = "Lets the most similar stored digits vote."
    settings_type = KnnSettings
    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "lecture": {"k": 1},
        "quick": {"k": 3},
        "best": {"k": 5, "weights": "softmax", "deskew": True, "blur": True, "styles": True},
    }
    bars = "shares of the vote"

    _index: Index | None = None
    _labels: Integers

    @classmethod
    def learner(
        cls, settings: KnnSettings, examples: Examples, rng: np.random.Generator
    ) -> "KnnLearner":
        return KnnLearner(settings, examples)

    def _stored(self, most: int) -> Examples:
        """The first examples: those of MNIST, which are only referred to, and then its own."""
        parts = []
        if "mnist_rows" in self.arrays:
            parts.append(mnist.train_part()[self.arrays["mnist_rows"][:most]])
        if "labels" in self.arrays:
            parts.append(Examples(self.arrays["images"], self.arrays["labels"])[:most])
        return concatenate(parts)[:most]

    def __len__(self) -> int:
        return sum(len(self.arrays.get(name, ())) for name in ("mnist_rows", "labels"))

    def prepare(self) -> None:
        if self._index is None:
            examples = self._stored(len(self))
            self._labels, self._index = (
                examples.labels,
                Index(self.settings.preprocess(examples.images)),
            )

    @property
    def _k(self) -> int:
        return min(self.settings.k, len(self))

    def scores(self, images: Pixels) -> Floats:
        self.prepare()
        assert self._index is not None
        rows, distances = self._index.search(
            self.settings.preprocess(images), self._k, float(self.settings.p)
        )
        return vote(self._labels[rows], distances / 255, self.settings.weights)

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
        return super().support(scores)

    @property
    def chunk_size(self) -> int:
        return {1: 100, 2: 250, 3: 20, "inf": 10}[self.settings.p]

    def pictures(self) -> Pictures:
        shown = self._stored(EXAMPLES_SHOWN)
        caption = f"No weights: {len(shown)} of the {len(self):,} stored examples"
        return Pictures(caption, shown.images, [""] * len(shown))

    def check(self) -> None:
        rows, labels = (self.arrays.get(name, np.empty(0)) for name in ("mnist_rows", "labels"))
        expected: dict[str, tuple[type, tuple[int, ...]]] = {}
        if rows.size:
            expected |= {"mnist_rows": (np.int32, (rows.size,)), "mnist_sha256": (np.uint8, (32,))}
        if labels.size:
            expected |= {
                "images": (np.uint8, (labels.size, PIXELS)),
                "labels": (np.uint8, (labels.size,)),
            }
        self._expect(**expected)
        if rows.size and self.arrays["mnist_sha256"].tobytes() != mnist.SHA256:
            raise ValueError("it refers to a different copy of MNIST")
        if (
            not expected
            or ((rows < 0) | (rows >= mnist.TRAIN_COUNT)).any()
            or (labels >= CLASSES).any()
        ):
            raise ValueError("its examples are missing or out of range")


class KnnLearner:
    converged = False

    def __init__(self, settings: KnnSettings, examples: Examples) -> None:
        self.settings = settings
        self.examples = examples
        self.stored = np.zeros(len(examples), bool)

    def learn(self, rows: Integers, images: Pixels) -> None:
        self.stored[rows] = True

    def model(self) -> Knn:
        examples, rows = self.examples, self.examples.rows_in_mnist
        referred, own = self.stored & (rows >= 0), self.stored & (rows < 0)
        arrays: Arrays = {}
        if referred.any():
            arrays |= {
                "mnist_rows": rows[referred],
                "mnist_sha256": np.frombuffer(mnist.SHA256, "B"),
            }
        if own.any():
            arrays |= {"images": examples.images[own], "labels": examples.labels[own].astype("B")}
        return Knn(self.settings, arrays)
