"""A student's model, as digitpad sees it. Its answers come from the student's process."""

import time

import numpy as np

from digitpad.data.collection import Collection
from digitpad.data.examples import Floats, Integers
from digitpad.homework.outside import OutsideModel, with_answers_raised
from digitpad.homework.process import READING_SECONDS, StudentProcess
from digitpad.ink import PIXELS, Pixels
from digitpad.models.abilities import Chunked
from digitpad.models.settings import Settings

FIRST_BATCH, LARGEST_BATCH = 4, 512
BATCH_SECONDS = 0.1  # a batch doubles until it takes longer; the pad waits for one batch at most


class StudentModel(OutsideModel, Chunked):
    summary = "A model in your own code."
    recipe = "its own code"

    def __init__(
        self,
        process: StudentProcess,
        kind: str,
        title: str,
        settings: Settings,
        class_count: int,
        bars: str,
    ) -> None:
        super().__init__(kind, title, settings, class_count, bars)
        self._process = process
        self._batch, self._quickest = FIRST_BATCH, float("inf")

    @property
    def chunk_size(self) -> int:
        return 2 * self._batch

    def start_small(self) -> None:
        """For a model that may have become slower."""
        self._batch, self._quickest = FIRST_BATCH, float("inf")

    def scores(self, images: Pixels) -> Floats:
        images = images.reshape(-1, PIXELS)
        parts: list[Floats] = [np.empty((0, self.class_count))]
        while len(images):
            parts.append(self._read(images[: self._batch]))
            images = images[len(parts[-1]) :]
        return np.concatenate(parts)

    def scores_at(self, collection: Collection, rows: Integers) -> Floats:
        return self.scores(collection.images[rows])

    def _read(self, images: Pixels) -> Floats:
        started = time.monotonic()
        reply = self._process.ask("read", "answering", READING_SECONDS, images=images)
        seconds = time.monotonic() - started
        self._quickest = min(self._quickest, seconds)  # some models take as long for one as for 100
        if len(images) == self._batch and seconds < max(BATCH_SECONDS, 1.5 * self._quickest):
            self._batch = min(2 * self._batch, LARGEST_BATCH)
        return with_answers_raised(reply["bars"], reply["answers"])
