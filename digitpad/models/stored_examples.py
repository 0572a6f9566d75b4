"""The examples that a k-NN has stored: rows of MNIST, only referred to, and then its own."""

import hashlib
import threading
from functools import cached_property

import numpy as np

from digitpad.data import mnist
from digitpad.data.examples import CLASSES, Examples, Integers, as_vectors
from digitpad.ink import PIXELS, Pixels
from digitpad.models.arrays import Arrays
from digitpad.models.flat_map import FlatMap
from digitpad.models.search import saved_sketches
from digitpad.models.search.index import Index, Neighbours
from digitpad.models.search.saved_sketches import SketchSearch
from digitpad.models.search.selected_rows import Points, SelectedRows
from digitpad.models.settings import Settings

_ON_THE_MAP = 2500
_FEW_QUERIES = 16  # for more at once, building the index pays
_SKETCHED = range(50_000, 100_000)  # only a model of about the ready-made one's size is looked up


def class_count_array(class_count: int) -> Arrays:
    """The labels cannot tell it, as a class may have no example. Without it, there are ten."""
    return {} if class_count == CLASSES else {"class_count": np.array([class_count], np.uint8)}


def as_arrays(examples: Examples, stored: np.ndarray) -> Arrays:
    """`stored` is True for each example to keep."""
    rows = examples.rows_in_mnist
    referred = stored & (rows >= 0)
    own = stored & (rows < 0)
    arrays = class_count_array(examples.class_count)
    if referred.any():
        arrays |= {"mnist_rows": rows[referred], "mnist_sha256": np.frombuffer(mnist.SHA256, "B")}
        if (examples.labels[referred] != mnist.train_part().labels[rows[referred]]).any():
            arrays["mnist_labels"] = examples.labels[referred].astype("B")
    if own.any():
        images = examples.images if own.all() else examples.images[own]
        arrays |= {"images": images, "labels": examples.labels[own].astype("B")}
    return arrays


class StoredExamples:
    def __init__(self, arrays: Arrays, settings: Settings) -> None:
        self._arrays = arrays
        self._settings = settings
        self._referred = arrays.get("mnist_rows", np.empty(0, np.int32))
        self._own_labels = arrays.get("labels", np.empty(0, np.uint8))
        self._own_images = arrays.get("images", np.empty((0, PIXELS), np.uint8))
        self.class_count = int(arrays["class_count"].sum()) if "class_count" in arrays else CLASSES
        self._index: Index | None = None
        self._earlier: StoredExamples | None = None  # holds the first examples, and their index
        self._building = threading.Lock()

    def __len__(self) -> int:
        return len(self._referred) + len(self._own_labels)

    def examples(self, rows: Integers) -> Examples:
        images = np.empty((len(rows), PIXELS), np.uint8)
        own = rows >= len(self._referred)
        images[own] = self._own_images[rows[own] - len(self._referred)]
        if not own.all():
            images[~own] = mnist.train_part().images[self._referred[rows[~own]]]
        return Examples(images, self.labels[rows], class_count=self.class_count)

    @cached_property
    def labels(self) -> Integers:
        if not len(self._referred):
            return self._own_labels
        theirs = self._arrays.get("mnist_labels", mnist.train_part().labels[self._referred])
        return np.append(theirs.astype("B"), self._own_labels)

    def plus(self, image: Pixels, label: int) -> Arrays:
        images = np.vstack([self._own_images, image.reshape(1, PIXELS)])
        return self._arrays | {
            "images": images,
            "labels": np.append(self._own_labels, np.uint8(label)),
        }

    def follow(self, earlier: "StoredExamples") -> None:
        """Search the examples that came from `earlier` with its index, and only the rest anew."""
        self._earlier = earlier._earlier or earlier or None

    def search(self, queries: Pixels, count: int, p: float) -> Neighbours:
        if p == 2 and len(queries) <= _FEW_QUERIES and not self._index and self._sketch_search:
            return self._sketch_search.search(queries, count)
        index = self.index()
        first = len(self._earlier or ())
        rows, distances = index.search(queries, min(count, len(index.points)), p)
        if not self._earlier:
            return rows, distances
        old_rows, old_distances = self._earlier.search(queries, count, p)
        rows = np.hstack([old_rows, first + rows])
        distances = np.hstack([old_distances, distances])
        order = distances.argsort(kind="stable")[:, :count]
        return np.take_along_axis(rows, order, 1), np.take_along_axis(distances, order, 1)

    @cached_property
    def sample(self) -> tuple[FlatMap, Integers]:
        """Some of the examples on a map, and their labels."""
        examples = self.examples(np.arange(0, len(self), 1 + len(self) // _ON_THE_MAP))
        return FlatMap(as_vectors(self._settings.preprocess(examples.images))), examples.labels

    def prepare(self, p: float) -> None:
        if p == 2 and self._sketch_search:
            self.examples(np.zeros(1, int))  # which reads MNIST
        else:
            self.index()

    @cached_property
    def _sketch_search(self) -> SketchSearch | None:
        saved = saved_sketches.load(self._digest()) if len(self) in _SKETCHED else None
        return SketchSearch(saved, self._points_at) if saved else None

    def _points_at(self, rows: Integers) -> Pixels:
        return self._settings.preprocess(self.examples(rows).images)

    def _digest(self) -> bytes:
        """Of the examples, and of how they are preprocessed."""
        settings = self._settings
        digest = hashlib.sha256(bytes([settings.deskew, settings.even_width, settings.blur]))
        for array in (self._referred, self._own_images):
            digest.update(np.ascontiguousarray(array).ravel().data)
        return digest.digest()

    def save_sketches(self) -> None:
        saved_sketches.save(self._preprocessed(), self._digest())

    def index(self) -> Index:
        with self._building:
            index = self._index = self._index or Index(self._points())
        return index

    def drop_index(self) -> None:
        self._index = None
        vars(self).pop("_sketch_search", None)
        if self._earlier:
            self._earlier.drop_index()

    def _points(self) -> Points:
        settings = self._settings
        is_changed = settings.deskew or settings.even_width or settings.blur
        if is_changed or self._earlier or len(self._own_labels):
            return self._preprocessed()
        return SelectedRows(mnist.train_part().images, self._referred)

    def _preprocessed(self) -> Pixels:
        if self._earlier:
            return self._points_at(np.arange(len(self._earlier), len(self)))
        if not len(self._referred):
            return self._settings.preprocess(self._own_images)
        points = np.empty((len(self), PIXELS), np.uint8)
        for rows in np.array_split(np.arange(len(self)), len(self) // 2000 + 1):
            points[rows] = self._points_at(rows)
        return points

    def expected_arrays(self) -> dict[str, tuple[type, tuple[int, ...]]]:
        referred = self._referred.size
        own = self._own_labels.size
        expected: dict[str, tuple[type, tuple[int, ...]]] = {}
        if "class_count" in self._arrays:
            expected["class_count"] = np.uint8, (1,)
        if referred:
            expected |= {"mnist_rows": (np.int32, (referred,)), "mnist_sha256": (np.uint8, (32,))}
            if "mnist_labels" in self._arrays:
                expected["mnist_labels"] = np.uint8, (referred,)
        if own:
            expected |= {"images": (np.uint8, (own, PIXELS)), "labels": (np.uint8, (own,))}
        return expected

    def check(self) -> None:
        rows = self._referred
        if rows.size and self._arrays["mnist_sha256"].tobytes() != mnist.SHA256:
            raise ValueError("it refers to a different copy of MNIST")
        outside = ((rows < 0) | (rows >= mnist.TRAIN_COUNT)).any()
        labels = np.append(self._own_labels, self._arrays.get("mnist_labels", 0))
        if not len(self) or outside or (labels >= self.class_count).any():
            raise ValueError("its examples are missing or out of range")
